package workspace

import (
	"slices"

	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/lang/languages"
	"pulumi-k8s-ls/internal/resource"
)

// Survey is the runs below a root that may install an operator.
type Survey struct {
	// Runs has those of the programs' entries first, since they see how the others' code is called.
	Runs []Run

	depends *result
}

// Run is a recording, with the file that it starts from.
type Run struct {
	Path string
	// IsEntry means that no file imports it.
	IsEntry bool
	*resource.Recording
	resource.Installs
}

// Survey evaluates the files that hold the address of an operator's maker, and the outermost files that import them.
// Without a root it looks only at one file, and what that imports.
func (s *Snapshot) Survey(root, path string) *Survey {
	q := &query{s, root, &result{}}
	if root == "" {
		l := loader{q, ask[*file](q, aboutContent, path).language.Modules}
		return &Survey{l.runs([]string{path}), q.result}
	}
	s.results.roots.Store(root, true)
	runs := memo(q, resultKey{what: "survey"}, func(q *query) []Run {
		var runs []Run
		var seen []lang.Modules
		for _, language := range languages.All {
			if l := (loader{q, language.Modules}); !slices.Contains(seen, l.modules) {
				runs, seen = append(runs, l.runs(l.graph().installers())...), append(seen, l.modules)
			}
		}
		return runs
	})
	return &Survey{runs, q.result}
}

// OutdatesSurvey reports whether a survey would come out differently in this snapshot.
func (s *Snapshot) OutdatesSurvey(survey *Survey) bool { return !s.upholds(survey.depends) }

// installers lists the entries that lead to the address of a maker, and then the files that have one and name a kind.
func (g *graph) installers() []string {
	all := reach(slices.Clone(g.namingMakers), func(path string) []string { return g.importers[path] })
	entries := slices.DeleteFunc(all, func(path string) bool { return !g.matters[path] || g.importers[path] != nil })
	slices.Sort(entries)
	for _, path := range g.namingMakers {
		if g.matters[path] && g.importers[path] != nil {
			entries = append(entries, path)
		}
	}
	return entries
}

func (l loader) runs(paths []string) []Run {
	var runs []Run
	for _, recording := range l.recordAll(paths) {
		runs = append(runs, Run{recording.Path(), l.root == "" || l.graph().importers[recording.Path()] == nil, recording, recording.Installs()})
	}
	return runs
}
