// Package syntax is one model of Python, TypeScript and YAML. Its trees are immutable, and a file's next version
// shares those of the statements that did not change. It says nothing of what a program means.
package syntax

import (
	"slices"

	"pulumi-k8s-ls/internal/text"
)

// Kind says what a node is, and so what its fields hold.
type Kind uint8

// Expressions. A target is a Name, a Member, a Default, or a List or an Object of targets.
const (
	Other   Kind = iota // anything else: Items are its parts
	String              // Text, written at Inner
	Join                // Items joined: a template, a sum, or neighbouring strings
	Number              // Text as written
	Bool                // Text is "true" or "false"
	Null                // Text is "undefined" if that is what is written
	Word                // Text: a key or a member's name without quotes
	Name                // Text
	Module              // the module that the String in Value names
	Member              // Head.Value or Head[Value]; Text is the key if it is written out
	Slice               // Head:Value, as the key of a Member; either may be nil
	Call                // Head(Items), with the keyword arguments as the Object in Value
	Object              // Items are entries and spreads
	Entry               // Head: Value; Text is the key if it is written out
	Spread              // ...Value
	List                // Items
	Each                // a comprehension that yields Value; Items are For clauses and conditions
	Choice              // Items[0] if Head, else Items[1]; without a Head, a pattern that matches any of Items
	And                 // Head and Value
	Or                  // Head or Value; Text is "??" if only a missing Head counts as false
	Not                 // not Value
	Compare             // Head Text Value, where Text is "==", "!=", "is", "is not", "in", "not in", "<", "<=", ">" or ">="
	Binary              // Head Text Value, for any other operator
	Default             // the target Head, which takes Value if it is given nothing
	Self                // the instance, in a language where that is a keyword
	Super               // the instance, seen as one of the enclosing class's base
	Ordinal             // the value of an enumeration's member that the compiler numbers
	Alias               // a YAML alias of the node Value, which is not its child
	Prose               // text between tags, where no comment can stand
)

// Statements and definitions.
const (
	Block     Kind = iota + Prose + 1 // Items; or the Type that the alias Text stands for
	Assign                            // Head = Value; Text is the operator of an update such as +=
	Delete                            // the target Value
	If                                // if Head then Value else Items
	Switch                            // on Head; Items are cases
	Case                              // Items are the patterns, Head a further condition, Value the body
	For                               // for the target Head in Value, with the body in Items
	While                             // while Head do Value, and then Items
	Round                             // the body Value of a While, and the step Head that follows it even after a Continue
	Try                               // Value, with its handlers in Items, and finally Head
	Return                            // Value
	Raise                             // Value
	Break                             // out of the statement with the label Text, if there is one
	Continue                          // likewise
	Labeled                           // the statement Value, with the label Text
	Outer                             // the Words in Items name variables of an enclosing scope, or with Hoisted the file's
	Function                          // Text(Items) with the body in Value and the decorators in Head
	Parameter                         // the target Head with its default in Value; Text is "*" or "**" if it takes the rest
	Class                             // Text(Head.Items) with the body in Items and the decorators in Value
	Property                          // a field Text of a class or a type, with its first Value
	Import                            // of the module Text, written at Value; Items are what it binds
	Imported                          // the name Text, for the member Head or else the module
	Export                            // Items are Imported nodes for the names of the file, or for their Head; Value declares them
)

// IsControlFlow reports whether a statement of the kind decides what runs next. Those stand together above.
func (k Kind) IsControlFlow() bool { return If <= k && k <= Labeled }

// Yield is the Text of a Return after which its function goes on.
const Yield = "yield"

// Style is a set of flags on how a node is written.
type Style uint32

// The styles.
const (
	Keywords     Style = 1 << iota // an Object or Entry written as name=value, or a Parameter that must be
	Shorthand                      // an Entry whose key is also its value
	Verbatim                       // a String without escapes
	Formatted                      // a String in which braces are doubled, or a Call of a template's tag
	Lenient                        // a String in which an unknown escape keeps its backslash
	Piece                          // a String that is part of a template
	Sum                            // a Join with +
	Subscript                      // a Member in brackets
	Optional                       // a Member or a Call that passes on a missing Head
	Unordered                      // a List or an Each that is a set
	Discarded                      // an expression whose value is dropped
	Incomplete                     // a node with a syntax error, or with parts that cannot be seen
	InType                         // a type, or a pattern: it describes values, and is none
	Declares                       // binds its names in the enclosing block
	Hoisted                        // binds its names in the enclosing function
	Scoped                         // a Block whose declarations end with it, or a Switch whose cases end by themselves
	OverKeys                       // a For over the keys of an object, or an "in" that looks among them
	Fresh                          // a Call that constructs
	Lexical                        // a Function that keeps the Self of the code around it
	Static                         // a member of a class itself
	Getter                         // a Function that runs when it is read or set, or a Property whose decorator may
	Stored                         // a Parameter that the instance keeps under its name
	Namespace                      // a Class that only holds names, or the Object of an enumeration
	Whole                          // an Import of every name, or an Imported that stands for the first part of its module's path
	Shared                         // an Import whose statement does something else too, or YAML with an anchor
	Reexport                       // an Import whose names are for other files
	Embedded                       // a node of YAML inside a string
	Flow                           // embedded YAML in brackets
	Rigid                          // embedded YAML whose lines are not the file's, or whose end is not known, so that no entry can come or go
	Scattered                      // YAML that no edit may change: it is not within one literal, or aliases repeat it
	Destructured                   // a Member that a pattern implies
	Deferred                       // a Join that waits for the parts which come later, an Each or a Function that yields only when it is gone through, or an Import whose names are read at each use
)

// These styles share a bit with one that no node of their kind can have.
const (
	Converts        = Lenient  // a Compare that converts its sides
	ExpectedToRaise = Lenient  // a Block
	MayNotRun       = Optional // a Block
	DefaultExport   = Optional // an Imported
	Abstract        = Optional // a Class
	StartsUndefined = Optional // a private Property
	Decorated       = Optional // a method, which its decorator may replace
	Tuple           = Static   // a List
)

// Node is an expression or a statement.
type Node struct {
	Kind        Kind
	Style       Style
	Text        string
	Head, Value *Node
	Items       []*Node
	// Type is an annotation or a cast. It is never run, but its names are uses.
	// If it is a Call, the node is written as a call of that Head, which was taken for a built-in by its name.
	Type      *Node
	Parent    *Node
	Statement *Statement
	// Local counts from the start of the Statement. A File says where that is.
	// It stands last, so that what a run reads of a node lies in one line of the processor's cache.
	Local Spans
}

// Spans say where a node is written.
type Spans struct {
	Span text.Span
	// Outer also covers what wraps the node without changing it: parentheses, casts, a template's braces.
	Outer text.Span
	// Inner is a string's content, without its quotes.
	Inner text.Span
}

// Is reports whether the node exists and has a kind.
func (n *Node) Is(kind Kind) bool { return n != nil && n.Kind == kind }

// IsOneOf is Is for any of several kinds.
func (n *Node) IsOneOf(kinds ...Kind) bool { return n != nil && slices.Contains(kinds, n.Kind) }

// Has reports whether the node exists and has any of some styles.
func (n *Node) Has(style Style) bool { return n != nil && n.Style&style != 0 }

// With adds styles to a node that is being built.
func (n *Node) With(style Style) *Node {
	n.Style |= style
	return n
}

// Add appends an item to a node that is being built, unless it is nil.
func (n *Node) Add(item *Node) {
	if item != nil {
		n.Items = append(n.Items, item)
	}
}

// AreKeywords reports whether an Object is the keyword arguments of a call.
func (n *Node) AreKeywords() bool { return n.Parent.Is(Call) && n.Parent.Value == n }

// Written is the node's source.
func (n *Node) Written() string { return n.Local.Span.In(n.Statement.Text) }

// Holds reports whether another node is written within this one.
func (n *Node) Holds(other *Node) bool {
	return n != nil && other != nil && n.Statement == other.Statement && n.Local.Outer.Covers(other.Local.Span)
}

// Place is where a node is written. The YAML in a template has new nodes for each text that fills it, at the same places.
type Place struct {
	statement *Statement
	span      text.Span
	kind      Kind
}

// Place is zero for a nil node.
func (n *Node) Place() Place {
	if n == nil {
		return Place{}
	}
	return Place{n.Statement, n.Local.Span, n.Kind}
}

// IsTemplate reports whether the node is a string literal with holes.
func (n *Node) IsTemplate() bool { return n.Is(Join) && n.Local.Inner.Len() > 0 }

// Walk visits the node and all below it, parents first.
func (n *Node) Walk(visit func(*Node)) {
	if n == nil {
		return
	}
	visit(n)
	n.EachChild(func(child *Node) { child.Walk(visit) })
}

// EachChild visits the nodes directly below this one. An Alias has none.
func (n *Node) EachChild(visit func(*Node)) {
	if n.Head != nil {
		visit(n.Head)
	}
	for _, item := range n.Items {
		visit(item)
	}
	if n.Value != nil && n.Kind != Alias {
		visit(n.Value)
	}
	if n.Type != nil {
		visit(n.Type)
	}
}

// IsKey reports whether a node is the key of an entry. The node may be nil.
func (n *Node) IsKey() bool { return n != nil && n.Parent.Is(Entry) && n.Parent.Head == n }

// Contains reports whether a node, or any in it, passes a test.
func (n *Node) Contains(test func(*Node) bool) (found bool) {
	n.Walk(func(node *Node) { found = found || test(node) })
	return found
}

// MayHaveEffect reports whether an expression calls or assigns, so that a program may change if it is dropped.
func (n *Node) MayHaveEffect() bool {
	return n.Contains(func(part *Node) bool { return part.IsOneOf(Call, Assign) })
}

// MayRepeat reports whether a node stands in a function or a loop.
func (n *Node) MayRepeat() bool {
	return slices.ContainsFunc([]Kind{Function, For, While, Each}, func(kind Kind) bool { return n.Enclosing(kind) != nil })
}

// Enclosing finds the nearest ancestor of a kind.
func (n *Node) Enclosing(kind Kind) *Node {
	for n = n.Parent; n != nil && n.Kind != kind; {
		n = n.Parent
	}
	return n
}

// Key is what names an Entry or a Member.
func (n *Node) Key() *Node {
	switch n.Kind {
	case Entry:
		return n.Head
	case Member:
		return n.Value
	}
	return nil
}

// Argument is a call's positional argument, or nil if it has none there or a spread hides it.
func (n *Node) Argument(position int) *Node {
	for i, item := range n.Items {
		if item.Is(Spread) {
			break
		}
		if i == position {
			return item
		}
	}
	return nil
}

// HasSpread reports whether one is among a node's items.
func (n *Node) HasSpread() bool {
	return slices.ContainsFunc(n.Items, func(item *Node) bool { return item.Is(Spread) })
}

// Keyword is a call's keyword argument, or an object's last entry under a key. It is nil if none is written.
func (n *Node) Keyword(key string) *Node {
	if n.Is(Call) {
		n = n.Value
	}
	var found *Node
	if n.Is(Object) {
		for _, item := range n.Items {
			if item.Is(Entry) && item.Text == key {
				found = item
			}
		}
	}
	return found
}

// Callee is the last name of what a call calls.
func (n *Node) Callee() string {
	if n.Is(Call) && n.Head.IsOneOf(Member, Name) {
		return n.Head.Text
	}
	return ""
}

// Link sets the parent of every node below this one, and marks the functions that yield.
func (n *Node) Link() {
	if n.Kind == Return && n.Text == Yield {
		if generator := n.Enclosing(Function); generator != nil {
			generator.With(Deferred)
		}
	}
	n.EachChild(func(child *Node) {
		child.Parent = n
		child.Link()
	})
}

type holdsKey struct {
	node *Node
	kind Kind
}

// HoldsKind reports whether the node or any below it is of a kind.
func (n *Node) HoldsKind(kind Kind) bool {
	return Memo(n.Statement, holdsKey{n, kind}, func() bool {
		return n.Contains(func(inner *Node) bool { return inner.Kind == kind })
	})
}
