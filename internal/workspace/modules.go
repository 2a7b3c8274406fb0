package workspace

import (
	"path/filepath"
	"slices"
	"strings"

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
	if walk.IsForeign(strings.TrimPrefix(path, l.root)) {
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

// graph holds the files that import each file, and those that name a kind or import one that does.
type graph struct {
	importers map[string][]string
	matters   map[string]bool
	// namingMakers and loading list the files whose outlines say so.
	namingMakers, loading []string
}

func (l loader) graph() *graph {
	return memo(l.query, resultKey{what: "graph", modules: l.modules}, func(q *query) *graph {
		inner, g := loader{q, l.modules}, &graph{importers: map[string][]string{}, matters: map[string]bool{}}
		ask[string](q, aboutNewFiles, "")
		pending, seen := slices.Concat(q.tree().sources, q.snapshot.newFiles()), map[string]bool{}
		var namers []string
		for ; len(pending) > 0; pending = pending[1:] {
			path := pending[0]
			if language := languages.ByPath(path); language == nil || language.Modules != l.modules || seen[path] {
				continue
			}
			own := ask[*outline](q, aboutOutline, path)
			if seen[path] = true; own.namesKinds {
				namers = append(namers, path)
			}
			if own.namesMaker && !own.generated {
				g.namingMakers = append(g.namingMakers, path)
			}
			if own.loads && !own.generated {
				g.loading = append(g.loading, path)
			}
			for _, imported := range inner.imports(path) {
				g.importers[imported], pending = append(g.importers[imported], path), append(pending, imported)
			}
		}
		for _, path := range reach(namers, func(path string) []string { return g.importers[path] }) {
			g.matters[path] = true
		}
		return g
	})
}

// reach lists some files and all that can be reached from them, the nearest first.
func reach(paths []string, next func(string) []string) []string {
	seen := map[string]bool{}
	for _, path := range paths {
		seen[path] = true
	}
	for i := 0; i < len(paths); i++ {
		for _, other := range next(paths[i]) {
			if !seen[other] {
				seen[other], paths = true, append(paths, other)
			}
		}
	}
	return paths
}

// importers lists the files that import a file, through whatever others, and that may hand what it has to Pulumi.
func (l loader) importers(path string) []string {
	own := ask[*outline](l.query, aboutOutline, path)
	if l.root == "" || !filepath.IsAbs(path) || !own.importable || own.generated {
		return nil
	}
	g := l.graph()
	all := reach([]string{path}, func(path string) []string { return g.importers[path] })
	return slices.DeleteFunc(all[1:], func(other string) bool { return !g.matters[other] })
}

// matters reports whether a file names a kind, or imports one that does.
func (l loader) matters(path string) bool {
	namesKinds := func(path string) bool { return ask[*outline](l.query, aboutOutline, path).namesKinds }
	return namesKinds(path) || slices.ContainsFunc(reach([]string{path}, l.imports), namesKinds)
}
