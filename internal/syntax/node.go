// Package syntax is one small model of Python, TypeScript and YAML: names, calls, objects and strings,
// with their spans, and edits on it. It knows nothing of Kubernetes.
//
// Each language has a folder below this one that lowers its grammar into the model.
package syntax

import "pulumi-k8s-ls/internal/text"

// Kind says what a node is, and so what its fields hold.
type Kind uint8

// The kinds of node.
const (
	Other     Kind = iota // anything else: Items are its parts
	String                // Text, written at Inner
	Join                  // Items joined: a template, a sum, or neighbouring strings
	Number                // Text as written
	Bool                  // Text is "true" or "false"
	Null                  //
	Word                  // Text: a key or a member's name without quotes
	Name                  // Text, and its Binding if it has one
	Module                // require(Value)
	Member                // Head.Value or Head[Value]; Text is the key if it is written out
	Call                  // Head(Items), with the keyword arguments as the Object in Value
	Object                // Items are entries and spreads
	Entry                 // Head: Value; Text is the key if it is written out
	Spread                // ...Value
	List                  // Items
	Each                  // a comprehension that yields Value; Items are its clauses
	Choice                // one of Items, by the condition in Head if there is one
	And                   // all of Items
	Compare               // Head Text Value, where Text is "==", "!=", "in" or "not in"
	If                    // if Head then Value else Items
	Switch                // on Head; Items are cases
	Case                  // Items are the patterns, Value the body
	Assign                // Head = Value; Value is nil where the new value is not spelt out, and Items has its annotation
	Function              // Items are the parameters, Value the body
	Parameter             // Items are its annotation and default
	Return                // Value
	Class                 // Text(Head.Items) with the body in Items and the decorators in Value.Items
	Property              // a field Text of a class or an interface, with its type in Head and its Value
	Self                  // the instance of the enclosing class
	Super                 // the constructor of the enclosing class's base, or of Head
	Prose                 // text between tags, where no comment can stand
)

// Style is a set of flags on how a node is written.
type Style uint16

// The styles.
const (
	Keywords     Style = 1 << iota // an Object or Entry written as name=value
	Merged                         // an Object made by an operator or a function, which cannot take an entry
	Shorthand                      // an Entry whose key is also its value
	Verbatim                       // a String without escapes
	Formatted                      // a String in which braces are doubled
	Lenient                        // a String in which an unknown escape keeps its backslash
	Piece                          // a String that is part of a template
	Embedded                       // a node of YAML inside a string
	Flow                           // embedded YAML in brackets
	Destructured                   // a Member that a pattern implies
	Statement                      // an expression whose value is dropped
	Incomplete                     // a node with a syntax error, or with parts that cannot be seen
	InType                         // a String that is a type
	Rigid                          // embedded YAML whose lines are not the file's, so that none can come or go
	Scattered                      // embedded YAML that starts in one literal and ends in another, or in none
)

// Node is an expression or a statement.
type Node struct {
	Kind  Kind
	Style Style
	// replaceable marks a unit that declares and assigns nothing.
	replaceable bool
	Span        text.Span
	// Outer also covers what wraps the node without changing it: parentheses, casts, a template's braces.
	Outer text.Span
	// Inner is a String's content, without its quotes.
	Inner       text.Span
	Text        string
	Head, Value *Node
	Items       []*Node
	Parent      *Node
	Binding     *Binding
	scope       *scope
}

// Is reports whether the node exists and has a kind.
func (n *Node) Is(kind Kind) bool { return n != nil && n.Kind == kind }

// Has reports whether the node exists and has any of some styles.
func (n *Node) Has(style Style) bool { return n != nil && n.Style&style != 0 }

// Walk visits the node and all below it, parents first.
func (n *Node) Walk(visit func(*Node)) {
	if n == nil {
		return
	}
	visit(n)
	n.Head.Walk(visit)
	for _, item := range n.Items {
		item.Walk(visit)
	}
	n.Value.Walk(visit)
}

// Enclosing finds the nearest ancestor of a kind.
func (n *Node) Enclosing(kind Kind) *Node {
	for n = n.Parent; n != nil && n.Kind != kind; {
		n = n.Parent
	}
	return n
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

// Method splits a call of the form receiver.name(...).
func (n *Node) Method() (receiver *Node, name string) {
	if n.Is(Call) && n.Head.Is(Member) {
		return n.Head.Head, n.Head.Text
	}
	return nil, ""
}

// Callee is the last name of what a call calls.
func (n *Node) Callee() string {
	if n.Is(Call) && (n.Head.Is(Member) || n.Head.Is(Name)) {
		return n.Head.Text
	}
	return ""
}

// Returns lists what a function returns.
func (n *Node) Returns() []*Node { return n.Value.returns(nil) }

// returns looks only at statements, since a return stands in no expression.
func (n *Node) returns(values []*Node) []*Node {
	switch {
	case n.Is(Return) && n.Value != nil:
		return append(values, n.Value)
	case n.Is(Other), n.Is(If), n.Is(Switch), n.Is(Case):
		values = n.Value.returns(values)
		for _, item := range n.Items {
			values = item.returns(values)
		}
	}
	return values
}

// Link sets the parent of every node below this one.
func (n *Node) Link() {
	n.Walk(func(parent *Node) {
		for _, child := range [...]*Node{parent.Head, parent.Value} {
			if child != nil {
				child.Parent = parent
			}
		}
		for _, item := range parent.Items {
			item.Parent = parent
		}
	})
}
