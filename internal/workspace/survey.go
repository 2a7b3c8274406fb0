package workspace

import (
	"cmp"
	"sync"

	"pulumi-k8s-ls/internal/lang/languages"
	"pulumi-k8s-ls/internal/resource"
)

// Survey is the runs below a root that may install an operator.
type Survey struct {
	// Runs has those of the programs' entries first, since they see how the others' code is called.
	Runs []Run

	depends *result
	summary *summary
}

type summary struct {
	mu         sync.Mutex
	key, value any
}

// Summed keeps what was worked out from a survey, for as long as its runs and a key stay the same.
func Summed[T any](survey *Survey, key any, work func() T) T {
	kept := cmp.Or(survey.summary, &summary{})
	kept.mu.Lock()
	defer kept.mu.Unlock()
	if kept.value == nil || kept.key != key {
		kept.key, kept.value = key, work()
	}
	value, _ := kept.value.(T)
	return value
}

// Run is a recording, with the file that it starts from.
type Run struct {
	Path string
	// IsEntry means that no file imports it, but for its own modules if it is a project's main.
	IsEntry bool
	*resource.Recording
	resource.Installs
}

// Survey evaluates the files that hold the address of an operator's maker, and the outermost files that import them.
// Without a root it looks only at one file, and what that imports.
func (s *Snapshot) Survey(root, path string) *Survey {
	q := s.newQuery(root)
	if root == "" {
		if modules := ask[*file](q, aboutContent, path).language.Modules; modules != nil {
			return &Survey{Runs: loader{q, modules}.runs([]string{path}), depends: q.result}
		}
	}
	s.results.roots.Store(root, true)
	survey := memo(q, resultKey{what: "survey"}, func(q *query) Survey {
		return Survey{Runs: q.runsFrom(func(g *graph) []string { return g.namingMakers }), summary: &summary{}}
	})
	survey.depends = q.result
	return &survey
}

// Installers evaluates every program below a root that may load a file, a URL or a chart.
func (s *Snapshot) Installers(root string) []Run {
	return s.newQuery(root).runsFrom(func(g *graph) []string { return g.loading })
}

// runsFrom evaluates some files of each language, and the outermost files that import them.
func (q *query) runsFrom(choose func(*graph) []string) []Run {
	var runs []Run
	for _, language := range languages.All {
		l := loader{q, language.Modules}
		runs = append(runs, l.runs(l.graph().withEntries(choose(l.graph())))...)
	}
	return runs
}

// OutdatesSurvey reports whether a survey would come out differently in this snapshot.
func (s *Snapshot) OutdatesSurvey(survey *Survey) bool { return !s.upholds(survey.depends) }

func (l loader) runs(paths []string) []Run {
	var runs []Run
	for _, recording := range l.recordWith(loader.recordUnlessFaulty, paths) {
		path := recording.Path()
		isEntry := l.root == "" || l.graph().isEntry(path)
		runs = append(runs, Run{Path: path, IsEntry: isEntry, Recording: recording, Installs: recording.Installs()})
	}
	return runs
}
