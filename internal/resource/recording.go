package resource

import (
	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/syntax"
)

// Recording is what one run of a file, with all that it imports, hands to Pulumi. It does not depend on the index.
// It is immutable, and safe for concurrent use.
type Recording struct {
	*eval.Trace
	root  *lang.Source
	sends []*send
	// lookups are the first arguments of getResource and its like.
	lookups []lookup
	// literals are what the root file writes out that may name a kind.
	literals []literal
	// settings holds what stands for a stack's setting, or without a Path for all those of a namespace.
	settings map[*eval.Symbol]Setting
}

// Path is that of the file that the run starts from.
func (r *Recording) Path() string { return r.root.Path }

// Runs are the recordings that bear on a file: its own, and those of the files that import it.
type Runs struct {
	Own       *Recording
	Importers []*Recording
}

// Alone is the run of a file whose imports are all out of sight.
func Alone(source *lang.Source) *Runs {
	return &Runs{Own: Record(source, source.Statements, noModules{})}
}

// IsAlone reports whether the runs saw no other file.
func (r *Runs) IsAlone() bool { return len(r.Importers) == 0 && r.Own.Files() == 1 }

type noModules struct{}

func (noModules) Resolve(*lang.Source, string) string { return "" }
func (noModules) Submodule(string, string) string     { return "" }
func (noModules) Load(string) *lang.Source            { return nil }

// send is a call of one of the SDK's constructors.
type send struct {
	node  *syntax.Node
	stack *eval.Stack
	*target
	// callee is where the class is named.
	callee *syntax.Node
	read   bool
	arguments
	transformers []*transformer
}

type lookup struct {
	value eval.View
	// certain means that the receiver is known to be a chart or a group.
	certain bool
}

type literal struct {
	node  *syntax.Node
	value eval.View
}

// Record evaluates some statements of a file.
func Record(source *lang.Source, statements []*syntax.Statement, loader eval.Loader) *Recording {
	r := &recorder{
		Recording: &Recording{root: source, settings: map[*eval.Symbol]Setting{}}, sdk: &source.Language.SDK,
		targets: map[*eval.Symbol]*target{}, watched: map[any]*transformer{},
	}
	r.Trace = eval.Run(source, statements, loader, r)
	tests := nameAccesses(r.Tests)
	for _, t := range r.watched {
		t.readStores(r.Stores, tests)
	}
	return r.Recording
}
