package resource

import (
	"strings"

	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/source/pulumifile"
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
	sends  []*send
	// lookups are the first arguments of getResource and its like.
	lookups []lookup
	// literals are what the root file writes out that may name a kind.
	literals []literal
	// settings holds what stands for a stack's setting, or without a Path for all those of a namespace.
	settings map[*eval.Symbol]Setting
	// stacks are those of the project, if the run reads any setting.
	stacks []stack
	// clusters is by provider.
	clusters map[*eval.Symbol]*cluster
	read     membersRead
}

// Path is that of the file that the run starts from.
func (r *Recording) Path() string { return r.root.Path }

// Runs are the recordings that bear on a file: its own, and those of the files that import it.
type Runs struct {
	Own *Recording
	// Importers of a file of YAML are the runs that load it.
	Importers []*Recording
	// HasOtherImporters means that further files import it, which are not run since they do not reach the SDK.
	HasOtherImporters bool
	// Text reads any file of the project, and Outside what is not in it. Either may be nil.
	Text    func(path string) string
	Outside Outside
	// Again gives the runs of the file if it had another text. It may be nil too.
	Again func(source string) *Runs

	// download is the load of a manifest from the cache.
	download *load
}

// Loader finds the project's modules, and its other files.
type Loader interface {
	eval.Loader
	Files
}

// Home is the program whose settings apply to the file.
func (r *Runs) Home() *lang.Source {
	if r.IsLoaded() {
		return r.Importers[0].root
	}
	return r.Own.root
}

// IsLoaded reports whether the file is one of YAML.
func (r *Runs) IsLoaded() bool { return r.Own.root.Grammar.IsData() }

// Users lists the programs that load the file, or hand Pulumi something that is written in it.
func (r *Runs) Users() (programs []*lang.Source) {
	for _, importer := range r.Importers {
		if r.IsLoaded() || importer.HasPartIn(r.Own.Path()) {
			programs = append(programs, importer.root)
		}
	}
	return programs
}

// Alone is the run of a file whose imports are all out of sight.
func Alone(source *lang.Source) *Runs {
	if source.Grammar.IsData() {
		return &Runs{Own: Record(source, eval.Extent{}, noModules{})}
	}
	return &Runs{Own: Record(source, eval.Whole(source.File), noModules{})}
}

// IsAlone reports whether the runs saw no other file.
func (r *Runs) IsAlone() bool { return len(r.Importers) == 0 && r.Own.Files() == 1 }

type noModules struct{}

func (noModules) Resolve(*lang.Source, string) string { return "" }
func (noModules) Submodule(string, string) string     { return "" }
func (noModules) IsFile(string) bool                  { return false }
func (noModules) Text(string) string                  { return "" }
func (noModules) Entries(string) []string             { return nil }
func (noModules) IsIgnored(string) bool               { return false }
func (noModules) WorkingFolder(string) (string, bool) { return "", false }
func (noModules) IsCompiled(string) bool              { return false }
func (noModules) IsMain(string) bool                  { return false }
func (noModules) Stacks(string) []pulumifile.Stack    { return nil }
func (noModules) Load(string) *lang.Source            { return nil }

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
}

// Record evaluates some statements of a file.
func Record(source *lang.Source, extent eval.Extent, loader Loader) *Recording {
	sdk := &source.Language.SDK
	r := &recorder{
		Recording: &Recording{
			root: source, importsSDK: strings.Contains(source.Source, sdk.Kubernetes),
			settings: map[*eval.Symbol]Setting{}, clusters: map[*eval.Symbol]*cluster{},
		},
		sdk:     sdk,
		targets: map[*eval.Symbol]*target{},
		parents: map[*eval.Symbol]*otherParent{},
		watched: map[any]*transformer{},
	}
	trace, members := eval.Run(source, extent, loader, r)
	r.Trace, r.read = trace, noteMembers(members)
	tests := nameAccesses(r.Tests)
	for _, t := range r.watched {
		t.readStores(r.Stores, tests)
	}
	if len(r.settings) > 0 && len(r.sends) > 0 {
		r.takeStacks(loader.Stacks(source.Path))
		r.isMain = loader.IsMain(source.Path)
	}
	r.follow(loader)
	if !r.holdsViews() { // as with most files of an application that imports a program, whose runs are large
		r.Shed()
		r.settings, r.clusters, r.read.keys = nil, nil, nil
	}
	return r.Recording
}

func (r *Recording) holdsViews() bool {
	return len(r.sends)+len(r.lookups)+len(r.literals)+len(r.Tests)+len(r.Stores) > 0
}
