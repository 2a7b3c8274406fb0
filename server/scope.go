package server

import (
	"slices"

	"pulumi-k8s-ls/internal/project"
	"pulumi-k8s-ls/internal/walk"
	"pulumi-k8s-ls/internal/workspace"
)

func (s *server) foldersInScope() []string {
	return slices.DeleteFunc(s.folderPaths(), func(folder string) bool { return !s.isInScope(folder) })
}

// isInScope reports whether a path has its diagnostics while it is not open.
func (s *server) isInScope(path string) bool {
	top, settings := s.editorSettings(path)
	return path != "" && top != "" && settings.WholeWorkspace
}

// filesOf lists the programs below some folders, and the files there that programs load.
func (s *server) filesOf(files *workspace.Snapshot, folders []string) (paths []string) {
	for _, folder := range folders {
		paths = append(paths, files.Sources(folder)...)
		rootOf := func(inner string) string { return project.SearchRoot(inner, folder) }
		for _, root := range files.Roots(folder, rootOf) {
			for path := range files.Loaded(root) {
				if walk.IsOwnIn(folder, path) {
					paths = append(paths, path)
				}
			}
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}
