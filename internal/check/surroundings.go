package check

import (
	"path/filepath"
	"sync"

	"pulumi-k8s-ls/internal/analysis"
	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/project"
	"pulumi-k8s-ls/internal/workspace"
)

type contextKey struct {
	folder   string
	language *lang.Language
}

// surroundings is what applies to the files of one language in one folder.
type surroundings struct {
	root string
	// context is loaded only if some file names a kind.
	context func() (analysis.Context, error)
}

func (r *Run) surroundingsOf(path string, language *lang.Language) surroundings {
	return r.contexts.Get(contextKey{filepath.Dir(path), language}, func() surroundings { return r.readSurroundings(path, language) })
}

func (r *Run) readSurroundings(path string, language *lang.Language) surroundings {
	p := r.Workspace.Open(project.Place{Folder: filepath.Dir(path), Language: language, Top: r.Folder})
	return surroundings{
		root:    p.SearchRoot,
		context: sync.OnceValues(func() (analysis.Context, error) { return r.loadContext(p, path) }),
	}
}

func (r *Run) loadContext(p *project.Project, path string) (analysis.Context, error) {
	loaded, problems := analysis.NewContext(p, func() *workspace.Survey { return r.files.Survey(p.SearchRoot, path) })
	if len(p.Problems) > 0 {
		problems = p.Problems
	}
	return loaded, r.describe(problems...)
}
