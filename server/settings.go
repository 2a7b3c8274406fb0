package server

import (
	"bytes"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"

	"pulumi-k8s-ls/handlers"
	"pulumi-k8s-ls/internal/project"
	"pulumi-k8s-ls/internal/rules"
)

// ownSection finds the server's settings in what a client sends: under its name in any usual spelling, or bare.
// It returns nil if they are not there.
func ownSection(sent json.RawMessage) json.RawMessage {
	var keys map[string]json.RawMessage
	_ = json.Unmarshal(sent, &keys) // anything but an object holds no settings
	for _, name := range []string{handlers.Source, "pulumiK8sLs", "pulumi_k8s_ls"} {
		if keys[name] != nil {
			return keys[name]
		}
	}
	if slices.ContainsFunc(project.EditorKeys, func(key string) bool { return keys[key] != nil }) {
		return sent
	}
	return nil
}

func (s *server) didChangeConfiguration(params struct{ Settings json.RawMessage }) {
	if section := ownSection(params.Settings); section != nil {
		s.mu.Lock()
		s.settings = section
		s.pulled = false
		for _, known := range s.folders {
			known.settings = nil
		}
		s.mu.Unlock()
		s.settingsChanged()
	}
	go s.pullSettings()
}

// pullSettings asks the client for its settings: those of each folder, then those for files outside any.
func (s *server) pullSettings() {
	if !s.can.configuration {
		return
	}
	s.mu.Lock()
	s.pulls++
	pull := s.pulls
	folders := slices.Clone(s.folders)
	s.mu.Unlock()
	var items []map[string]string
	for _, known := range folders {
		items = append(items, map[string]string{"scopeUri": known.uri, "section": handlers.Source})
	}
	items = append(items, map[string]string{"section": handlers.Source})
	var answers []json.RawMessage
	if _, err := s.conn.Call(s.ctx, "workspace/configuration", map[string]any{"items": items}, &answers); err != nil {
		return
	}
	if s.keepPulled(pull, folders, answers) {
		s.settingsChanged()
	}
}

// keepPulled stores the answers to a request for settings, unless a later one has been sent.
func (s *server) keepPulled(pull int, folders []*folder, answers []json.RawMessage) (changed bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if pull != s.pulls {
		return false
	}
	for i := range min(len(folders), len(answers)) {
		if section := ownSection(answers[i]); !bytes.Equal(section, folders[i].settings) {
			folders[i].settings = section
			changed = true
		}
	}
	if len(answers) <= len(folders) {
		return changed
	}
	general := ownSection(answers[len(folders)])
	// An empty answer leaves what the client pushed, but undoes what an earlier answer said.
	leavesPushed := general == nil && !s.pulled
	if leavesPushed || bytes.Equal(general, s.settings) {
		return changed
	}
	s.settings = general
	s.pulled = true
	return true
}

// editorSettings gives a file's workspace folder, and the editor's settings there.
func (s *server) editorSettings(path string) (top string, settings project.Settings) {
	s.mu.Lock()
	raw := s.settings
	if inner := s.folderOf(path); inner != nil {
		top = inner.path
		if inner.settings != nil {
			raw = inner.settings
		}
	}
	s.mu.Unlock()
	if raw == nil {
		return top, settings
	}
	base := top
	if base == "" {
		base = filepath.Dir(path)
	}
	settings, problems := project.EditorSettings(raw, base, rules.Names())
	for _, err := range problems {
		s.showProblems([]error{fmt.Errorf("the editor's settings: %w", err)})
	}
	return top, settings
}

func (s *server) settingsChanged() {
	s.refresh()
	s.notify(handlers.Source+"/settingsChanged", struct{}{})
}
