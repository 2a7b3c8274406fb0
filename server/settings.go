package server

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"

	"pulumi-k8s-ls/handlers"
	"pulumi-k8s-ls/internal/project"
	"pulumi-k8s-ls/internal/rules"
	"pulumi-k8s-ls/internal/walk"
)

type workspaceFolder struct{ URI string }

type folder struct {
	uri, path string
	// settings are the folder's own, if the client has any.
	settings json.RawMessage
}

// addFolders is called with the server's lock held.
func (s *server) addFolders(added []workspaceFolder) {
	for _, one := range added {
		if path := pathOf(one.URI); path != "" {
			s.folders = append(s.folders, &folder{uri: one.URI, path: path})
		}
	}
}

func (s *server) didChangeWorkspaceFolders(params struct {
	Event struct{ Added, Removed []workspaceFolder }
},
) {
	s.mu.Lock()
	s.folders = slices.DeleteFunc(s.folders, func(known *folder) bool {
		return slices.ContainsFunc(params.Event.Removed, func(removed workspaceFolder) bool { return pathOf(removed.URI) == known.path })
	})
	s.addFolders(params.Event.Added)
	s.mu.Unlock()
	s.settingsChanged()
	go s.pullSettings()
}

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
		s.settings, s.pulled = section, false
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
	s.mu.Lock()
	s.pulls++
	folders, able, pull := slices.Clone(s.folders), s.can.configuration, s.pulls
	s.mu.Unlock()
	if !able {
		return
	}
	var items []map[string]string
	for _, known := range folders {
		items = append(items, map[string]string{"scopeUri": known.uri, "section": handlers.Source})
	}
	items = append(items, map[string]string{"section": handlers.Source})
	var answers []json.RawMessage
	if _, err := s.conn.Call(s.ctx, "workspace/configuration", map[string]any{"items": items}, &answers); err != nil {
		return
	}
	changed := false
	s.mu.Lock()
	for i, answer := range answers[:min(len(answers), len(items))] {
		stored := &s.settings
		if i < len(folders) {
			stored = &folders[i].settings
		}
		// An empty answer leaves what the client pushed, but undoes what an earlier answer said.
		section := ownSection(answer)
		if pull == s.pulls && (section != nil || i < len(folders) || s.pulled) && string(section) != string(*stored) {
			*stored, changed = section, true
			s.pulled = s.pulled || i == len(folders)
		}
	}
	s.mu.Unlock()
	if changed {
		s.settingsChanged()
	}
}

// editorSettings finds the innermost workspace folder that holds a file, and the editor's settings there.
func (s *server) editorSettings(path string) (top string, settings project.Settings) {
	s.mu.Lock()
	raw := s.settings
	var inner *folder
	for _, known := range s.folders {
		if path == "" && inner == nil || walk.Contains(known.path, path) && (inner == nil || len(known.path) > len(inner.path)) {
			inner = known
		}
	}
	if inner != nil {
		if top = inner.path; inner.settings != nil {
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
