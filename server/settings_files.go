package server

import (
	"errors"
	"maps"
	"slices"

	"go.lsp.dev/protocol"

	"pulumi-k8s-ls/internal/project"
	"pulumi-k8s-ls/internal/walk"
)

// settingsDiagnostics marks the lines of a settings file that are left out.
func (s *server) settingsDiagnostics(path, source string) []protocol.Diagnostic {
	diagnostics := []protocol.Diagnostic{}
	for _, problem := range s.projects.SettingsProblems(path, source) {
		file, _ := errors.AsType[*project.FileError](problem)
		setting, isOfLine := errors.AsType[*project.SettingError](problem)
		if isOfLine && file.Path == path {
			diagnostics = append(diagnostics, s.client.BadSetting(source, setting.Line, setting.Message))
		}
	}
	return diagnostics
}

// markSettingsFiles publishes the diagnostics of those that are not open, if they have been used or still have marks.
func (s *server) markSettingsFiles() {
	s.mu.Lock()
	paths := slices.Collect(maps.Keys(s.stamps))
	paths = slices.AppendSeq(paths, maps.Keys(s.unopened.published))
	s.mu.Unlock()
	slices.Sort(paths)
	for _, path := range slices.Compact(paths) {
		if s.projects.IsSettingsFile(path) {
			source, _ := walk.ReadText(path, project.MaxSettingsSize) // one that is gone has no marks
			s.publishUnopened(path, s.settingsDiagnostics(path, source))
		}
	}
}

// forgetSettingsFiles takes the marks off those in a folder, until they are used again. The caller holds the server's lock.
func (s *server) forgetSettingsFiles(folder string) {
	for path := range s.stamps {
		if walk.Contains(folder, path) && s.projects.IsSettingsFile(path) {
			delete(s.stamps, path)
			s.withdraw(path)
		}
	}
}
