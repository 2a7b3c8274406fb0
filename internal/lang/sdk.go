package lang

import (
	"pulumi-k8s-ls/internal/edit"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
)

// SDK is how a language calls Pulumi.
type SDK struct {
	// Pulumi and Kubernetes are the names of the packages. The names of all of Pulumi's start with Family.
	Pulumi, Kubernetes, Family string
	// Shown is how the documentation writes the Kubernetes package.
	Shown string
	// Translates means that a typed class takes its keys in snake_case too.
	Translates bool
	// StrictObjects means that a plain object with a key that its type lacks stops the program.
	StrictObjects bool
	// CallsEnums means that calling an enumeration gives one of its members, and TakesDefaults that a getter of Config takes a default.
	CallsEnums, TakesDefaults bool
	// GathersArguments means that all takes its values as arguments or keywords, and not as one list or object.
	GathersArguments bool
	// HasRichGlobs means that its own ConfigGroup takes **, braces and groups in a pattern, which the provider does not.
	HasRichGlobs bool
	// Initializer names the method of a component that its base's constructor hands the arguments to, if there is one.
	Initializer string
	// Parameters names a constructor's positional parameters. If none is Args, or that is given no object,
	// the others are the resource's arguments.
	Parameters func(module, class string) []string
	// InputParameters names the first positional parameters of the input classes that have any.
	InputParameters map[string][]string
	// Wrappers holds, by their paths, the classes of other packages of the Family that hand an argument on to the SDK.
	Wrappers map[string]*Wrapper
	// IsSupport reports whether a generated file holds only input types and helpers, and so need not be read.
	IsSupport func(path string) bool
	Options   OptionsWriter
	Outputs   OutputsWriter
	// Compiler is nil if nothing checks a program before it runs.
	Compiler Compiler
}

// Wrapper says which argument of a class is much like an input type of the SDK. The class may change it first.
type Wrapper struct {
	Position     int
	Module, Name string
}

// Compiler says what the language's compiler reports in the arguments of a typed class.
type Compiler interface {
	// ChecksType reports whether what is written at a node is held to its type, and to its required keys.
	ChecksType(node *syntax.Node) bool
	// ChecksKey reports whether a key that its object's type lacks is reported. Call makes the resource, and may be nil.
	ChecksKey(key, call *syntax.Node, namesSDK func(annotation *syntax.Node) bool) bool
	// MayMakeType reports whether a type may be derived from a text or an entry's key, in its file.
	MayMakeType(node *syntax.Node, file *syntax.File) bool
	// TakesTypeOf reports whether a file may derive a type from a variable of some name.
	TakesTypeOf(name string, file *syntax.File) bool
}

// The parameters that every constructor may have.
const (
	Name    = "resource_name"
	Args    = "args"
	Options = "opts"
)

// OptionsWriter adds to the options in a resource's call. Written is the argument that gives them, or nil.
type OptionsWriter interface {
	// CanAdd reports whether the call has a place for options.
	CanAdd(call, written *syntax.Node) bool
	// Add gives nothing if the edits cannot be written.
	Add(editor *edit.Editor, call, written *syntax.Node, added Additions) []text.Edit
}

// OutputsWriter has Pulumi build a string from Outputs.
type OutputsWriter interface {
	// Advice names the ways to do that.
	Advice() string
	// TakesApart reports whether Pulumi would make plain data of what an expression gives, which would then be written otherwise.
	TakesApart(node *syntax.Node) bool
	// IsLiftedWithSum reports whether a node only makes a text of one value, so that Lift rewrites it along with a sum that it is in.
	IsLiftedWithSum(node *syntax.Node) bool
	// Lift rewrites an expression that formats a string. It gives nothing if it cannot.
	Lift(editor *edit.Editor, node *syntax.Node) []text.Edit
}

// Additions are what a fix puts into a resource's options. An empty one is left out.
type Additions struct {
	AliasType, IgnoredPath string
}
