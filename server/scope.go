package server

import (
	"slices"

	"go.lsp.dev/protocol"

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

// filesOf lists the programs below some folders, the files that they load, and the files there that others load.
func (s *server) filesOf(files *workspace.Snapshot, folders []string) (paths []string) {
	for _, folder := range folders {
		if err := files.ListsInPart(folder); err != nil {
			s.showOnce(protocol.MessageTypeWarning, folder+": "+err.Error())
		}
		own := slices.Clone(files.Sources(folder))
		rootOf := func(inner string) string { return project.SearchRoot(inner, folder) }
		isInFolder := func(path string) bool { return walk.IsOwnIn(folder, path) }
		for _, root := range files.Roots(folder, rootOf) {
			loaded := files.Loaded(root)
			for path := range loaded {
				if isInFolder(path) || walk.IsOwnIn(root, path) && loaded.ByAny(path, isInFolder) {
					own = append(own, path)
				}
			}
		}
		paths = append(paths, files.OneNameEach(own, rootOf)...)
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// rootOf is where the files that import or load a document are looked for. A file of YAML may be loaded from outside its own
// repository, as one in a submodule is.
func (s *server) rootOf(doc *document, files *workspace.Snapshot, own *project.Project) string {
	if !doc.language.Grammar.IsData() {
		return own.SearchRoot
	}
	roots := []string{own.SearchRoot}
	for _, folder := range s.folderPaths() {
		roots = append(roots, project.SearchRoot(folder, folder))
	}
	loading := slices.IndexFunc(roots, func(root string) bool { return files.Loaded(root)[doc.key()] != nil })
	return roots[max(loading, 0)]
}
