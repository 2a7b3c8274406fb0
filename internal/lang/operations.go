package lang

// Operation is something built in that the evaluator can do. A method's receiver is its first argument.
type Operation uint16

// Family is what some operations work on. It is the high byte of each.
type Family uint16

// The families.
const (
	OnAnyValue Family = (iota + 1) << 8
	OnObjects
	OnLists
	OnText
	OnClasses
	OnPaths
	OnFolders
	OnMaps
)

// Family is that of an operation.
func (o Operation) Family() Family { return Family(o &^ 0xff) }

// The operations on any value. The zero Operation is none.
const (
	Same      = Operation(OnAnyValue) + iota // gives its first argument
	Look                                     // reads its arguments, and changes none
	Cast                                     // a type, and the value that it gives
	Serialize                                // gives some text that shows its arguments
	ToText
	MakeInert // gives something whose methods are all like Look
	ToBool
	ToInteger   // a class, which also reads a text of digits
	ToNumber    // only does the latter; its second argument is a radix
	Untrue      // is no function, but a constant that is false when the program runs
	Environment // is no function, but an object that may lack any member
	AllMembers  // of an instance, or else AllVariables
	AllVariables
	GetOr      // gives a value from outside for a name, or else a default
	IsInstance // value, class
	IsList
	Length
	Copy
	DeepCopy
	Slice // list or text, start, end
	GetMember
	SetMember
	DefineMember // sets a member from a description of it
	LoadModule
	MakeCollection // gives one whose contents are not followed
	Blend          // merges objects at every depth, and lets later ones prevail
	Unique         // gives a value that equals no other of its enumeration
	Partial        // binds the first arguments of a function
	CallOn         // function, receiver, arguments
	BindTo         // function, receiver, first arguments
)

// The operations on objects.
const (
	Get  = Operation(OnObjects) + iota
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
)

// The operations on lists.
const (
	Append = Operation(OnLists) + iota
	Extend
	Prepend
	Insert
	TakeLast
	TakeFirst
	MakeList
	MakeTuple
	Concat
	Chain         // goes through each of its arguments in turn
	Shuffled      // a copy in which the items stand in some order
	Sorted        // such a copy, for which the items are compared
	Sort          // Reorder, for which they are
	SortedInPlace // does that, and gives the list
	Reorder       // changes the order of a list
	Reordered     // does that, and gives the list
	ItemAt        // list, position from either end
	Flatten
	Reduce  // list, function, first value
	Fold    // function, list, first value
	Product // each way to take one item from each list
	Map
	FlatMap
	Filter
	Find
	FindIndex
	LazyMap    // function, list
	LazyFilter // function or null, list
	First      // list, default
	Some
	Every
	Visit // calls a function with each item
	Includes
	IndexOf  // list, item; -1 if it is not there
	JoinWith // list, separator
	Enumerate
	Zip
	Range
)

// The operations on text.
const (
	Upper = Operation(OnText) + iota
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
)

// The operations on classes.
const (
	Super = Operation(OnClasses) + iota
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
)

// The operations on paths.
const (
	JoinPath    = Operation(OnPaths) + iota
	ResolvePath // JoinPath in which an absolute part drops those before it
	ParentPath
	SiblingPath // path, name
	ResolveURL  // a relative name, and the address of a file or a folder
	ResolveOwn  // a name that is relative to the file at hand
	Extension
	SplitExtension // gives the rest of a path, and its extension
	WorkingFolder
	OpenFile
	ReadFile
	ParseData // reads YAML or JSON from a text or an open file
)

// The operations on folders. Each gives a list.
const (
	ListNames = Operation(OnFolders) + iota
	ListPaths
	Glob        // a pattern, or a folder and a pattern
	ShallowGlob // Glob in which ** is one name, unless the call says recursive
	GlobBelow   // a folder, and a pattern for any depth
)

// The operations on maps, whose entries are no members.
const (
	MakeMap = Operation(OnMaps) + iota
	MapGet
	MapHas
	MapSet
	MapDelete
	MapClear
	MapKeys
	MapValues
	MapPairs
	MapVisit // calls a function with each value and its key
)
