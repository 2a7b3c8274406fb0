package resource

import (
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/syntax"
)

// Recording is what one run of a file, with all that it imports, hands to Pulumi. It does not depend on the index.
// It is immutable, and safe for concurrent use.
type Recording struct {
	*eval.Trace
	// componentTypes are those that the program's components give themselves.
	componentTypes []string
	root           *lang.Source
	// importsSDK means that the root file names the SDK itself.
	importsSDK bool
	// isMain means that Pulumi starts from the root file. It is only set along with stacks.
	isMain bool
	// isTemplate means that some tool fills in the project's placeholders before it runs.
	isTemplate bool
	sends      []*send
	// lookups are the first arguments of getResource and its like.
	lookups []lookup
	// literals are what the root file writes out that may name a kind.
	literals []literal
	// inputs holds what stands for a stack's name or setting, and namespaces the one that each instance of Config reads.
	inputs     map[*eval.Symbol]stackInput
	namespaces map[*eval.Symbol]string
	// stacks are those of the project, if the run reads any setting.
	stacks []stack
	read   membersRead
}

// Path is that of the file that the run starts from.
func (r *Recording) Path() string { return r.root.Path }

// Loader finds the project's modules, and its other files.
type Loader interface {
	eval.Loader
	Files
}

// send is a call of one of the SDK's constructors.
type send struct {
	run   *Recording
	node  *syntax.Node
	stack *eval.Stack
	*target
	// callee is where the class is named.
	callee                *syntax.Node
	read                  bool
	isImportedOnCondition bool
	arguments
	transformers []*transformer
	// isItselfTransformed leaves out the transformations that are only for the objects of a chart or a file.
	isItselfTransformed bool
	// result is the label of what the call gives.
	result *made
	// named is nil unless the call loads files or installs a chart.
	named *named
}

type lookup struct {
	value eval.View
	// certain means that the receiver is known to be a chart or a group.
	certain bool
}

type literal struct {
	node  *syntax.Node
	value eval.View
	// wrapper is set where the node is a call of one, and the value its argument.
	wrapper *lang.Wrapper
}

// Record evaluates some statements of a file.
func Record(source *lang.Source, extent eval.Extent, loader Loader) *Recording {
	sdk := &source.Language.SDK
	r := &recorder{
		Recording: &Recording{
			root: source, importsSDK: strings.Contains(source.Source, sdk.Kubernetes),
			inputs: map[*eval.Symbol]stackInput{}, namespaces: map[*eval.Symbol]string{},
		},
		clusters: map[*eval.Symbol]cluster{},
		sdk:      sdk,
		targets:  map[*eval.Symbol]*target{},
		parents:  map[*eval.Symbol]*otherParent{},
		watched:  map[any]*transformer{},
	}
	trace, members := eval.Run(source, extent, loader, r)
	r.Trace, r.read = trace, noteMembers(members)
	slices.Sort(r.componentTypes)
	r.componentTypes = slices.Compact(r.componentTypes)
	tests := nameAccesses(r.Tests)
	for _, t := range r.watched {
		t.readStores(r.Stores, tests)
		t.readProbes(r.Probes)
		t.readTests(r.Tests)
	}
	if len(r.inputs)+len(r.namespaces) > 0 && len(r.sends) > 0 {
		r.takeStacks(loader.Stacks(source.Path))
		r.isMain = loader.IsMain(source.Path)
	}
	r.isTemplate = len(r.sends) > 0 && loader.IsTemplate(source.Path)
	r.follow(loader)
	if !r.holdsViews() { // as with most files of an application that imports a program, whose runs are large
		r.Shed()
		r.inputs, r.namespaces, r.read.keys = nil, nil, nil
	}
	return r.Recording
}

func (r *Recording) holdsViews() bool {
	return len(r.sends)+len(r.lookups)+len(r.literals)+len(r.Tests)+len(r.Stores) > 0
}
