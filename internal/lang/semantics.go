package lang

import "pulumi-k8s-ls/internal/syntax"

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
	// ImportsJSON means that importing such a file gives its data.
	ImportsJSON bool
	// LateDefaults means that a parameter's default is worked out in each call.
	LateDefaults bool
	// SumsConvert means that + turns a number into text to add it to a string.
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
	// Inherited lists the members that every object has.
	Inherited []string
	// AllMembers names the member that holds an instance's others.
	AllMembers string
	// The methods of built-in values. One that is not listed may do anything to its receiver.
	ObjectMethods, ListMethods, TextMethods map[string]Operation
	// OwnPaths holds the names for the path of the file that they are written in, and whether each is for its folder.
	OwnPaths map[string]bool
	// PathMembers are ParentPath for the folder above a path, and MakeList for all those above it.
	PathMembers map[string]Operation
}

// Hook is a set of things that a class does in its own way.
type Hook uint8

// The hooks.
const (
	OwnTruth Hook = 1 << iota
	OwnEquality
	OwnMembers // it makes or copies its instances, or reads or sets their members
	OwnAccess  // an instance that is the member of another class stands for a value
)

// Operation is something built in that the evaluator can do. A method's receiver is its first argument.
type Operation uint8

// The operations. The zero Operation is none.
const (
	_ Operation = iota

	// On any value.
	Same      // gives its first argument
	Look      // reads its arguments, and changes none
	Cast      // a type, and the value that it gives
	Serialize // gives some text that shows its arguments
	ToText
	MakeLogger // gives something whose methods are all like Look
	ToBool
	ToInteger
	Untrue     // is no function, but a constant that is false when the program runs
	AllMembers // of an instance
	GetOr      // gives a value from outside for a name, or else a default
	IsInstance // value, class
	IsList
	Length
	Copy
	DeepCopy
	GetMember
	SetMember
	DefineMember // sets a member from a description of it
	LoadModule
	Unique  // gives a value that equals no other
	Partial // binds the first arguments of a function

	// On objects.
	Get
	Take // removes a key, and gives its value
	SetDefault
	Update
	Merge // Update that gives its receiver
	Clear
	Keys
	Values
	Pairs
	MakeObject
	MakeNamespace // an object whose keys are members

	// On lists.
	Append
	Extend
	Prepend
	Insert
	TakeLast
	TakeFirst
	MakeList
	MakeTuple
	Concat
	Chain     // goes through each of its arguments in turn
	Shuffled  // a copy in which some of the items stand in some order
	Reorder   // changes the order of a list
	Reordered // does that, and gives the list
	ItemAt    // list, position from either end
	Flatten
	Reduce // list, function, first value
	Map
	FlatMap
	Filter
	Find
	FindIndex
	Some
	Every
	Visit // calls a function with each item
	Includes
	IndexOf  // list, item; -1 if it is not there
	JoinWith // list, separator
	Enumerate
	Zip
	Range

	// On text.
	Upper
	Lower
	Trim
	Tidy // changes white space in a way that is not followed
	Format
	Join // separator, list
	Split
	ReplaceFirst
	ReplaceAll
	StartsWith
	EndsWith

	// On classes.
	Super
	Property
	CachedProperty
	Cached // a decorator that keeps a function's results
	StaticMethod
	ClassMethod
	Record      // a decorator or a base that makes a constructor of the fields
	Model       // a base like Record, whose constructor may convert what it is given
	Dictionary  // a base whose instances are plain objects
	Enumeration // a base whose members hold their value
	TextEnumeration
	PlainBase // a base that adds nothing
	Field
	Replace // a copy of a record with other fields
	FieldsOf

	// On paths.
	JoinPath
	ResolvePath // JoinPath in which an absolute part drops those before it
	ParentPath
	SiblingPath // path, name
	WorkingFolder
	OpenFile
	ReadFile
	ParseData // reads YAML or JSON from a text or an open file

	// On folders. Each gives a list.
	ListNames
	ListPaths
	Glob        // a pattern, or a folder and a pattern
	ShallowGlob // Glob in which ** is one name, unless the call says recursive
	GlobBelow   // a folder, and a pattern for any depth
)
