package check

import (
	"maps"
	"path/filepath"
	"slices"

	"pulumi-k8s-ls/internal/lang/languages"
	"pulumi-k8s-ls/internal/project"
	"pulumi-k8s-ls/internal/walk"
	"pulumi-k8s-ls/internal/workspace"
)

// addLoaded adds the files that programs load: those of the programs in the run, and those among the paths that were given.
func (l *listing) addLoaded() {
	programs := map[string]bool{}
	for _, path := range l.files {
		programs[path] = true
	}
	l.loadedFrom = map[string]string{}
	for _, root := range l.roots() {
		loaded := l.loadedBelow(root)
		if err := l.limitMetBelow(root); err != nil {
			l.skip(root, err)
		}
		for path := range loaded {
			isGiven := slices.Contains(l.others, path)
			isInFolder := slices.ContainsFunc(l.folders, func(folder string) bool { return walk.Contains(folder, path) })
			isAskedFor := isGiven || isInFolder || loaded.ByAny(path, func(program string) bool { return programs[program] })
			isOfExcludedProgram := loaded.ByAny(path, func(program string) bool { return programs[program] && l.excludes(program) })
			heedsExclude := !isGiven && !isOfExcludedProgram || l.ForceExclude
			isExcluded := walk.IsForeignBelow(root, path) || l.excludes(path) && heedsExclude
			isNewData := languages.ByPath(path) == nil && l.loadedFrom[path] == ""
			if isAskedFor && !isExcluded && isNewData {
				l.loadedFrom[path] = root
				l.files = append(l.files, path)
			}
		}
	}
	for _, path := range l.others {
		if l.loadedFrom[path] == "" && (!l.ForceExclude || !l.excludes(path)) {
			l.skip(path, errNotLoaded)
		}
	}
}

func (l *listing) roots() []string {
	folders, roots := map[string]bool{}, map[string]bool{}
	for _, folder := range l.folders {
		folders[folder] = true
	}
	for _, path := range slices.Concat(l.files, l.others) {
		folders[filepath.Dir(path)] = true
	}
	for folder := range folders {
		roots[l.rootOf(folder)] = true
	}
	return slices.Sorted(maps.Keys(roots))
}

func (r *Run) rootOf(folder string) string { return project.SearchRoot(folder, r.Folder) }

func (r *Run) loadedBelow(root string) workspace.Loaded {
	if root == "" {
		return nil
	}
	return r.files.Loaded(root)
}

func (r *Run) limitMetBelow(root string) error {
	if root == "" {
		return nil
	}
	return r.files.ListsInPart(root)
}
