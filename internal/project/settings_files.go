package project

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"pulumi-k8s-ls/internal/walk"
)

// MaxSettingsSize bounds a settings file.
const MaxSettingsSize = 1 << 20

// misnamedSettings has the other usual extension of YAML.
const misnamedSettings = ".pulumi-k8s-ls.yml"

// namedPath is one that a setting gives.
type namedPath struct {
	key, path string
	line      int
}

// settingsFile is one file alone, without what it extends.
type settingsFile struct {
	Settings
	extends     string
	extendsLine int
	named       []namedPath
	problems    []error
	// doubts describe what is taken as it is written, and was probably meant otherwise.
	doubts []string
}

func (w *Workspace) readSettingsFile(path string) (settingsFile, error) {
	source, err := walk.ReadText(path, MaxSettingsSize)
	if err != nil {
		return settingsFile{}, err
	}
	file := w.parseSettings(path, source)
	for _, doubt := range file.doubts {
		w.notice(path + ": " + doubt)
	}
	if file.extends != "" {
		w.noteExtender(path, file.extends)
	}
	return file, nil
}

func (w *Workspace) noteExtender(path, extended string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if !slices.Contains(w.extenders[extended], path) {
		w.extenders[extended] = append(w.extenders[extended], path)
	}
}

// SettingsFor reads the nearest settings file, with those that it extends. Each setting that is wrong is left out.
func (w *Workspace) SettingsFor(folder string) (Settings, []error) {
	path := walk.Nearest(folder, SettingsName, misnamedSettings)
	if filepath.Base(path) == misnamedSettings {
		w.notice(path + " is not read; name it " + SettingsName)
		path = walk.Nearest(folder, SettingsName)
	}
	if path == "" {
		return Settings{}, nil
	}
	file, err := w.settings.load(path, w.readSettingsFile)
	if err != nil {
		file.problems = []error{err}
	}
	return w.extended(file, []string{path})
}

// SettingsProblems lists what is wrong in a text of a settings file.
func (w *Workspace) SettingsProblems(path, source string) []error {
	file := w.parseSettings(path, source)
	for _, one := range file.named {
		if one.path != "" && !walk.Exists(one.path) {
			file.problems = append(file.problems, &SettingError{one.line, one.key + ": there is nothing at " + one.path})
		}
	}
	_, problems := w.extended(file, []string{path})
	return problems
}

// IsSettingsFile also holds for a file of any name, for as long as a saved one extends it.
func (w *Workspace) IsSettingsFile(path string) bool {
	if filepath.Base(path) == SettingsName {
		return true
	}
	w.mu.Lock()
	extenders := w.extenders[path]
	w.mu.Unlock()
	for _, extender := range extenders {
		file, _ := w.settings.load(extender, w.readSettingsFile) // one that cannot be read extends nothing
		if file.extends == path {
			return true
		}
	}
	return false
}

// extended lays the last file of a chain over those that it extends.
func (w *Workspace) extended(file settingsFile, chain []string) (Settings, []error) {
	path := chain[len(chain)-1]
	settings := file.Settings
	var problems []error
	for _, problem := range file.problems {
		problems = append(problems, &FileError{path, problem})
	}
	settings.files = slices.Clone(chain)
	if settings.Targets != nil {
		settings.targetsFile = path
	}
	if file.extends == "" {
		return settings, problems
	}
	longer := append(slices.Clone(chain), file.extends)
	parent, err := w.settings.load(file.extends, w.readSettingsFile)
	if w.leadsBack(path, file.extends) {
		err = errors.New("it leads back to this file, in a cycle")
	}
	if err != nil {
		shown, _ := filepath.Rel(filepath.Dir(path), file.extends)
		shown = filepath.ToSlash(cmp.Or(shown, file.extends))
		problem := &SettingError{file.extendsLine, fmt.Sprintf("extends: %s: %v", shown, err)}
		settings.files = longer
		return settings, append(problems, &FileError{path, problem})
	}
	inherited, further := w.extended(parent, longer)
	settings.files = inherited.files
	return settings.over(inherited), append(problems, further...)
}

func (w *Workspace) leadsBack(path, next string) bool {
	seen := map[string]bool{}
	for next != "" && !seen[walk.Resolved(next)] {
		seen[walk.Resolved(next)] = true
		if seen[walk.Resolved(path)] {
			return true
		}
		file, _ := w.settings.load(next, w.readSettingsFile) // one that cannot be read leads nowhere
		next = file.extends
	}
	return false
}
