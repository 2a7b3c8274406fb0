package workspace

import (
	"path/filepath"
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/lang/languages"
	"pulumi-k8s-ls/internal/parallel"
)

// graph holds the files that import each file, and those that may reach Pulumi, by themselves or through what they import.
type graph struct {
	importers     map[string][]string
	reachesPulumi map[string]bool
	// namingMakers, loading and importingAny list the files whose outlines say so.
	namingMakers, loading, importingAny []string
	// mayLoad holds the files that may have the SDK load or install anything, by themselves or through what they import.
	mayLoad map[string]bool
	// circularMains holds the files that a program starts from although its own modules import them.
	circularMains map[string]bool
}

func (l loader) graph() *graph {
	return memo(l.query, resultKey{what: "graph", modules: l.modules}, func(q *query) *graph {
		return loader{q, l.modules}.buildGraph()
	})
}

func (l loader) buildGraph() *graph {
	g := &graph{importers: map[string][]string{}, reachesPulumi: map[string]bool{}, mayLoad: map[string]bool{}, circularMains: map[string]bool{}}
	ask[string](l.query, aboutNewFiles, "")
	seen := map[string]bool{}
	var reachingPulumi []string
	pending := slices.Concat(l.tree().sources, l.snapshot.newFiles())
	l.outlineAll(pending)
	for ; len(pending) > 0; pending = pending[1:] {
		path := pending[0]
		if seen[path] || !l.isInLanguage(path) {
			continue
		}
		seen[path] = true
		own := ask[*outline](l.query, aboutOutline, path)
		if own.reachesPulumi {
			reachingPulumi = append(reachingPulumi, path)
		}
		if own.namesMaker && !own.generated {
			g.namingMakers = append(g.namingMakers, path)
		}
		if own.loads && !own.generated {
			g.loading = append(g.loading, path)
		}
		if own.importsAny && !own.generated {
			g.importingAny = append(g.importingAny, path)
		}
		for _, imported := range l.imports(path) {
			g.importers[imported] = append(g.importers[imported], path)
			pending = append(pending, imported)
		}
	}
	for _, path := range g.withImporters(reachingPulumi) {
		g.reachesPulumi[path] = true
		if g.importers[path] != nil && l.IsMain(path) && slices.Contains(g.withImporters(slices.Clone(g.importers[path])), path) {
			g.circularMains[path] = true
		}
	}
	g.loading = slices.DeleteFunc(g.loading, func(path string) bool { return !g.reachesPulumi[path] })
	for _, path := range g.withImporters(slices.Clone(g.loading)) {
		g.mayLoad[path] = true
	}
	return g
}

func (g *graph) isEntry(path string) bool { return g.importers[path] == nil || g.circularMains[path] }

// IsMain reports whether Pulumi would start a program from a file.
func (l loader) IsMain(path string) bool {
	stem := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	return stem == l.snapshot.file(path).language.EntryStem && l.isAtTop(path) || l.mainAbove(path) == path
}

// outlineAll reads files on every core, ahead of the questions about them.
func (l loader) outlineAll(paths []string) {
	parallel.Do(len(paths), func(i int) {
		if l.isInLanguage(paths[i]) {
			l.snapshot.file(paths[i]).outline()
		}
	})
}

func (l loader) isInLanguage(path string) bool {
	language := languages.ByPath(path)
	return language != nil && language.Modules == l.modules
}

// withImporters lists some files and all that import them, the nearest first.
func (g *graph) withImporters(paths []string) []string {
	return reach(paths, func(path string) []string { return g.importers[path] })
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
				seen[other] = true
				paths = append(paths, other)
			}
		}
	}
	return paths
}

// importers lists the files that import a file, through whatever others, and that may hand what it has to Pulumi.
// It also reports whether there may be any others.
func (l loader) importers(path string) (importers []string, hasOthers bool) {
	own := ask[*outline](l.query, aboutOutline, path)
	isInProject := l.root != "" && filepath.IsAbs(path)
	if !isInProject {
		return nil, false
	}
	isEntry := own.isLikeEntry && l.isAtTop(path)
	if isEntry || own.generated {
		return nil, false
	}
	g := l.graph()
	all := g.withImporters([]string{path})[1:]
	importers = slices.DeleteFunc(all, func(other string) bool { return !g.reachesPulumi[other] })
	return importers, len(importers) < len(all) || l.mayBeImportedByComputedName(path, g)
}

// mayBeImportedByComputedName takes such an import to stay within its own Pulumi project.
func (l loader) mayBeImportedByComputedName(path string, g *graph) bool {
	if g.importingAny == nil {
		return false
	}
	own, _ := l.WorkingFolder(path)
	return slices.ContainsFunc(g.importingAny, func(importer string) bool {
		theirs, _ := l.WorkingFolder(importer)
		return importer != path && theirs == own
	})
}

// isAtTop reports whether a file lies in the folder that its program runs in.
func (l loader) isAtTop(path string) bool {
	folder, isGuess := l.WorkingFolder(path)
	return folder == filepath.Dir(path) && (!isGuess || folder == l.root)
}

// reachesPulumi reports whether a file may, or one that it imports. It needs no graph, and so no root.
func (l loader) reachesPulumi(path string) bool {
	byItself := func(path string) bool { return ask[*outline](l.query, aboutOutline, path).reachesPulumi }
	return byItself(path) || slices.ContainsFunc(reach([]string{path}, l.imports), byItself)
}

// withEntries lists the entries that lead to some files, and then the files themselves. It leaves out any that cannot load or install anything.
func (g *graph) withEntries(paths []string) []string {
	all := g.withImporters(slices.Clone(paths))
	entries := slices.DeleteFunc(all, func(path string) bool { return !g.mayLoad[path] || !g.isEntry(path) })
	slices.Sort(entries)
	for _, path := range paths {
		if g.mayLoad[path] && !g.isEntry(path) {
			entries = append(entries, path)
		}
	}
	return entries
}
