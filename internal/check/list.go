package check

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"pulumi-k8s-ls/internal/lang/languages"
	"pulumi-k8s-ls/internal/project"
	"pulumi-k8s-ls/internal/report"
	"pulumi-k8s-ls/internal/walk"
)

// listing is the files of a run.
type listing struct {
	*Run
	files []string
	// folders holds those that were given, and others the given files that are no programs.
	folders, others []string
	skipped         []report.Skipped
	// closed holds the folders and files that could not be looked into.
	closed   []string
	settings map[string]project.Settings
	err      error
}

func (r *Run) list(paths []string) (*listing, error) {
	l := &listing{Run: r, settings: map[string]project.Settings{}}
	for _, given := range paths {
		path := walk.Absolute(r.Folder, given)
		info, err := os.Stat(path)
		switch {
		case err != nil:
			return nil, fmt.Errorf("%s: %w", given, walk.Cause(err))
		case info.IsDir():
			l.folder(path)
		case languages.ByPath(path) == nil:
			l.others = append(l.others, path)
		case !l.excludes(path) || !r.ForceExclude:
			l.files = append(l.files, path)
		}
	}
	l.addLoaded()
	l.files = r.files.OneNameEach(l.files, r.rootOf)
	l.validate()
	return l, l.err
}

func (l *listing) folder(root string) {
	l.folders = append(l.folders, root)
	overridesExclude := l.settingsOf(root).Excludes(root) && !l.ForceExclude
	walk.Tree(root, walk.Visitor{
		File: func(path string) {
			if languages.ByPath(path) != nil && (!l.excludes(path) || overridesExclude) {
				l.files = append(l.files, path)
			}
		},
		Unread: func(path string, cause error) {
			if !l.excludes(path) {
				l.skip(path, walk.Cause(cause))
				l.closed = append(l.closed, path)
			}
		},
	})
}

func (l *listing) skip(path string, cause error) {
	if skipped := (report.Skipped{Path: l.display(path), Reason: cause.Error()}); !slices.Contains(l.skipped, skipped) {
		l.skipped = append(l.skipped, skipped)
	}
}

func (l *listing) excludes(path string) bool { return l.settingsOf(filepath.Dir(path)).Excludes(path) }

func (l *listing) settingsOf(folder string) project.Settings {
	settings, known := l.settings[folder]
	if !known {
		var problems []error
		settings, problems = l.Workspace.SettingsFor(folder)
		if l.err == nil {
			l.err = l.describe(problems...)
		}
		l.settings[folder] = settings
	}
	return settings
}

// validate loads what each settings file names, so that a broken one is an error even where no file needs it.
func (l *listing) validate() {
	seen := map[string]bool{}
	for _, folder := range slices.Sorted(maps.Keys(l.settings)) {
		if file := l.settings[folder].File(); !seen[file] && l.err == nil {
			seen[file] = true
			l.err = l.describe(l.Workspace.Open(project.Place{Folder: folder, Top: l.Folder}).Validate()...)
		}
	}
}
