package lang

import (
	"cmp"
	"slices"

	"pulumi-k8s-ls/internal/syntax"
)

// Semantics are the points on which languages that look alike behave differently.
type Semantics struct {
	// TextTags lists the packages and built-ins whose tags only make a text of a template.
	TextTags []string
	// Constructor names the method that initializes an instance.
	Constructor string
	// AfterRecord names the methods that a record's constructor ends with.
	AfterRecord []string
	// PlainTexts and PlainNumbers are the annotations, without blanks, under which a model leaves such a value as it is.
	// ModelOptions names the member with which a model may have it otherwise.
	PlainTexts, PlainNumbers []string
	ModelOptions             string
	// ReceiverIsParameter means that a method gets its instance as its first argument.
	ReceiverIsParameter bool
	// KeysAreMembers means that x.a and x["a"] are the same, and that one which is missing is undefined.
	KeysAreMembers bool
	// EmptyIsFalse means that an empty list or object counts as false, and ComparesContent that == looks inside them.
	EmptyIsFalse, ComparesContent bool
	// ExplicitExports means that other files see only what a file exports.
	ExplicitExports bool
	// ErasesImports reports whether an import is left out of the program if it gives nothing but types. It may be nil.
	ErasesImports func(statement *syntax.Node) bool
	// RunsPackages means that a module's packages run before it does.
	RunsPackages bool
	// ImportsJSON means that importing such a file gives its data.
	ImportsJSON bool
	// LateDefaults means that a parameter's default is worked out in each call.
	LateDefaults bool
	// SumsConvert means that + makes a text of a list or an instance, where it would otherwise join lists or ask the class.
	SumsConvert bool
	// HasUndefined means that a missing value differs from a null that is written out.
	HasUndefined bool
	// HasViews means that an object's keys, values and pairs follow its later changes.
	HasViews bool
	// Arguments is the name under which a function finds all that it was given, and Prototype the member under which a class has its methods.
	Arguments, Prototype string
	// Hooks are the methods by which a class takes over something that the language does.
	Hooks map[string]Hook
	// True and False are how these are written into a string.
	True, False string

	// Functions go by their dotted path, as "len" or "copy.deepcopy".
	Functions map[string]Operation
	// OtherBuiltIns are the names of those that are not followed, and through which code may change what they are given.
	OtherBuiltIns []string
	// Then names the method that hands the result of an async function to a callback.
	Then string
	// Enter names the method that starts a block which is run with an instance.
	Enter string
	// Inherited lists the members that every object has.
	Inherited []string
	// AllMembers names the member that holds an instance's others.
	AllMembers string
	// The methods of built-in values. One that is not listed may do anything to its receiver.
	ObjectMethods, ListMethods, MapMethods, TextMethods, FunctionMethods map[string]Operation
	// OwnPaths holds the names for the path of the file that they are written in, and whether each is for its folder.
	OwnPaths map[string]bool
	// PathMembers are ParentPath for the folder above a path, MakeList for all those above it, and Extension.
	PathMembers map[string]Operation
}

// fillers are the methods that add to a list, an object or a map.
var fillers = []Operation{Append, Extend, Prepend, Insert, Update, SetDefault, MapSet}

// Fills reports whether code sets a member, or calls one of the fillers.
func (s *Semantics) Fills(code *syntax.Node) bool {
	method := cmp.Or(s.ListMethods[code.Callee()], s.ObjectMethods[code.Callee()], s.MapMethods[code.Callee()])
	adds := code.Is(syntax.Assign) || slices.Contains(fillers, method)
	return adds && code.Head.Is(syntax.Member)
}

// Hook is a set of things that a class does in its own way.
type Hook uint8

// The hooks.
const (
	OwnTruth Hook = 1 << iota
	OwnEquality
	OwnText
	OwnMembers // it makes or copies its instances, or reads or sets their members
	OwnItems   // it says what going through an instance gives
	OwnAccess  // an instance that is the member of another class stands for a value
)
