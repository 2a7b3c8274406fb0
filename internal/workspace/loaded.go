package workspace

import (
	"slices"

	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/syntax"
)

// This file serves the files of YAML that programs name.

func (q *query) Text(path string) string { return ask[*file](q, aboutContent, path).content() }

func (q *query) IsIgnored(path string) bool { return ask[bool](q, aboutBeingIgnored, path) }

// Loaded holds the runs that load each file.
type Loaded map[string][]*resource.Recording

// ByAny reports whether a call that loads a file is written in one of some programs, or made by a run of one.
func (l Loaded) ByAny(file string, isAmong func(program string) bool) (found bool) {
	for _, loader := range l[file] {
		loader.Loaded(func(path string, call *syntax.Node) {
			if path == file {
				found = found || isAmong(loader.Path()) || isAmong(call.Statement.Path)
			}
		})
	}
	return found
}

func (q *query) loaded() Loaded {
	return memo(q, resultKey{what: "loaded"}, func(q *query) Loaded {
		loaded := Loaded{}
		for _, run := range q.runsFrom(func(g *graph) []string { return g.loading }) {
			run.Loaded(func(path string, _ *syntax.Node) {
				if !slices.Contains(loaded[path], run.Recording) {
					loaded[path] = append(loaded[path], run.Recording)
				}
			})
		}
		return loaded
	})
}

// Loaded lists the files that the programs below a root have the SDK read.
func (s *Snapshot) Loaded(root string) Loaded {
	s.results.roots.Store(root, true)
	return s.newQuery(root).loaded()
}

// readData gives a file of YAML the runs that load it.
func (q *query) readData(own *file) *Reading {
	reading := &Reading{depends: q.result}
	loaders := q.loaded()[own.path]
	if loaders == nil {
		return reading
	}
	source, err := own.parsed(false)
	if err != nil {
		reading.Err = err
		return reading
	}
	reading.Runs = resource.Alone(source)
	reading.Runs.Importers = loaders
	reading.Runs.Text = reading.textIn(q.snapshot)
	return reading
}
