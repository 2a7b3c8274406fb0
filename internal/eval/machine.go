package eval

import (
	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/syntax"
)

// Loader finds and reads the project's modules.
type Loader interface {
	// Resolve is the path of the module that a file imports, or empty if it is not one of the project's.
	Resolve(from *lang.Source, specifier string) string
	// Submodule is the path of the module that is a member of another, or empty.
	Submodule(module, name string) string
	// Load gives nil for a folder, and for a file that cannot be read.
	Load(path string) *lang.Source
}

// Host gives meaning to code that is out of sight.
type Host interface {
	// Call is offered each call of something unknown, and of a method that is not built in.
	// If it declines, the callee may do anything with its arguments.
	Call(m *Machine, call *Call) (result Value, taken bool)
	// Class may give a value to stand for a class of generated code.
	Class(m *Machine, source *lang.Source, class *syntax.Node) (Value, bool)
	// Made is told of each object, string and annotated assignment in the file under evaluation.
	Made(m *Machine, value Value, node *syntax.Node)
	// Minds reports whether Made may take note of a string, or of an object for the sake of an entry.
	Minds(node *syntax.Node) bool
	// Constant may give the text that a member of something unknown stands for.
	Constant(owner *Symbol, member string) (text string, isOne bool)
	// OnlyReads reports whether Call takes the calls of something, and leaves their arguments as they are.
	OnlyReads(callee *Symbol) bool
}

// Machine is one run in progress.
type Machine struct {
	*logic
	host      Host
	loader    Loader
	root      *lang.Source
	extent    Extent
	semantics *lang.Semantics
	trace     *Trace

	position
	now clock
	meter
	// repeatingSince is when the innermost code started that may run any number of times.
	repeatingSince clock
	// oldestChanged is when the oldest object was made that the innermost later call has written to.
	oldestChanged clock
	attempt       *attempt
	// checked gathers the literals that a test reads, while it is one that stops the program.
	checked *[]*syntax.Node
	// constants are those of the call whose arguments are being worked out.
	constants constants
	scratch   *Machine

	importDepth int
	// conditionalImports counts those of the modules being run that are imported on a condition.
	conditionalImports int
	modules            map[string]*module
	externals          map[string]Value
	erased             []erasedImport
	members            []*Symbol
	document
	unreached
}

// position is where a run stands. A call or an import leaves it, and comes back to it.
type position struct {
	// guard is the condition on which the code at hand is reached, and raised that on which its function has given up.
	guard, raised cond
	scope         *scope
	frame         *frame
}

// Run evaluates some statements of a file, as a program would that imports it, and then all of their code that this did not reach.
// It also lists the members that were read of values that are not known, which hold on to much of the run.
func Run(source *lang.Source, extent Extent, loader Loader, host Host) (trace *Trace, members []*Symbol) {
	m := newMachine()
	m.host = host
	m.loader = loader
	m.root, m.extent = source, extent
	m.trace.hasCursor = extent.cursor != nil
	m.semantics = &source.Language.Semantics
	root := &module{path: source.Path, source: source}
	m.modules[source.Path] = root
	m.start(root, extent.statements)
	m.importErased()
	m.reachTheRest()
	m.dropVariables()
	m.trace.dropRepeats()
	return m.trace, m.members
}

// dropVariables keeps a function or an instance in a View from holding on to all that its module has.
func (m *Machine) dropVariables() {
	for _, mod := range m.modules {
		if mod.scope != nil {
			*mod.scope = scope{module: mod}
		}
	}
}

func newMachine() *Machine {
	l := newLogic()
	return &Machine{
		logic:    l,
		position: position{guard: always, raised: never, frame: &frame{}},
		trace: &Trace{
			logic: l, sources: map[string]*lang.Source{}, holes: map[string]*Symbol{},
			standIns: map[*syntax.Node]bool{}, checked: map[*syntax.Node]bool{}, examined: map[*syntax.Node]bool{},
			taken: map[[2]string]bool{}, forks: map[cond]bool{}, touches: map[*Symbol]*touches{},
		},
		modules:   map[string]*module{},
		externals: map[string]Value{},
		meter:     meter{reserves: map[*syntax.Node]*int{}},
		unreached: unreached{
			entered: map[*syntax.Node]bool{}, taken: map[*syntax.Node]bool{}, unusedDefaults: map[*syntax.Node]bool{},
		},
	}
}

// Language is that of the file under evaluation.
func (m *Machine) Language() *lang.Language { return m.root.Language }

func (m *Machine) made(v Value, node *syntax.Node) Value {
	if m.scope != nil && m.scope.module.source == m.root {
		m.host.Made(m, v, node)
	}
	return v
}
