package workspace

import (
	"path/filepath"
	"slices"

	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/lang/languages"
	"pulumi-k8s-ls/internal/walk"
)

// The methods of lang.Disk, and of eval.Loader.

func (q *query) Root() string { return q.root }

func (q *query) IsFile(path string) bool { return ask[bool](q, aboutBeingAFile, path) }

func (q *query) Entries(path string) []string { return ask[*folder](q, aboutEntries, path).names }

func (q *query) Decoded(path string, decode func(string) any) any {
	if !q.IsFile(path) {
		return nil
	}
	return ask[*file](q, aboutData, path).decode(decode)
}

func (q *query) Named(name string) []string { return q.tree().manifests[name] }

func (q *query) tree() *tree {
	if q.root == "" {
		return &tree{}
	}
	return ask[*tree](q, aboutTree, q.root)
}

// loader reads the modules of one language.
type loader struct {
	*query
	modules lang.Modules
}

func (l loader) Resolve(from *lang.Source, specifier string) string {
	return l.resolve(from.Path, specifier)
}

func (l loader) resolve(from, specifier string) string {
	if !filepath.IsAbs(from) {
		return ""
	}
	folder := filepath.Dir(from)
	path := memo(l.query, resultKey{what: "module", path: folder, name: specifier, modules: l.modules}, func(q *query) string {
		return l.modules.Resolve(q, folder, specifier)
	})
	if walk.IsForeignBelow(l.root, path) {
		return ""
	}
	return path
}

func (l loader) Submodule(module, name string) string {
	return l.modules.Submodule(l.query, module, name)
}

func (l loader) Load(path string) *lang.Source {
	if !l.IsFile(path) || languages.ByPath(path) == nil {
		return nil
	}
	source, _ := ask[*file](l.query, aboutContent, path).parsed(true) // a file that cannot be read is named when it is checked
	return source
}

// imports lists the files that a file may import.
func (l loader) imports(path string) []string {
	return memo(l.query, resultKey{what: "imports", path: path}, func(q *query) []string {
		var paths []string
		for _, specifier := range ask[*outline](q, aboutOutline, path).specifiers {
			if found := (loader{q, l.modules}).resolve(path, specifier); languages.ByPath(found) != nil {
				paths = append(paths, found)
			}
		}
		slices.Sort(paths)
		return slices.Compact(paths)
	})
}
