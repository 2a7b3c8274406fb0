package edit

import (
	"strings"

	"pulumi-k8s-ls/internal/syntax"
)

// Portable reports whether an expression can be copied to another place and mean the same there:
// it calls nothing, and its names stand for the same things.
func (e *Editor) Portable(node, to *syntax.Node) bool {
	if !e.Holds(node) || !e.Holds(to) {
		return false
	}
	meansAnother := func(part *syntax.Node) bool {
		switch part.Kind {
		case syntax.Self, syntax.Super:
			return part.Enclosing(syntax.Function) != to.Enclosing(syntax.Function) || e.mayChangeBefore(part, to)
		case syntax.Name:
			return e.lookup(to, part.Text) != e.bindingOf(part) || e.mayChangeBefore(part, to)
		}
		return part.Kind == syntax.Call
	}
	// Of YAML in a string, it is the holes that are code.
	return !hostOf(node).Contains(func(part *syntax.Node) bool { return node.Holds(part) && meansAnother(part) })
}

// WrittenTogether reports whether one place lies in the expression of another, so that no statement runs between them.
func WrittenTogether(inner, outer *syntax.Node) bool {
	return outer.Holds(inner) && inner.Enclosing(syntax.Function) == outer.Enclosing(syntax.Function)
}

// hostOf is the string that holds some YAML. Any other node is its own.
func hostOf(node *syntax.Node) *syntax.Node {
	for node.Has(syntax.Embedded) && node.Parent != nil {
		node = node.Parent
	}
	return node
}

// mayChangeBefore reports whether what is read through a name may have another value by the time that a place is reached.
func (e *Editor) mayChangeBefore(name, place *syntax.Node) bool {
	if WrittenTogether(name, place) {
		return false
	}
	from, to := e.Span(name).End, e.Span(place).Start
	if loop := name.Enclosing(syntax.For); loop != nil && !loop.Holds(place) {
		from = e.Span(loop).Start
	}
	if runsInOrder := from < to && name.Enclosing(syntax.Function) == place.Enclosing(syntax.Function); !runsInOrder {
		named := e.bindingOf(name)
		return named != nil && named.writes > 1
	}
	read, isChanged := chainFrom(name).Written(), false
	e.Walk(func(other *syntax.Node) {
		liesBetween := other.Kind == name.Kind && from <= e.Span(other).Start && e.Span(other).End <= to
		if liesBetween && other.Text == name.Text {
			changed := changedThrough(other)
			isChanged = isChanged || changed != "" && (strings.HasPrefix(changed, read) || strings.HasPrefix(read, changed))
		}
	})
	return isChanged
}

// chainFrom is a name with all the members that are read from it.
func chainFrom(name *syntax.Node) *syntax.Node {
	for name.Parent.Is(syntax.Member) && name.Parent.Head == name {
		name = name.Parent
	}
	return name
}

// changedThrough is the code of what a use of a name assigns, deletes or calls a method of. It is empty if there is none.
func changedThrough(name *syntax.Node) string {
	chain := chainFrom(name)
	target := chain.Container()
	switch user := target.Parent; {
	case (user.Is(syntax.Assign) || user.Is(syntax.For)) && user.Head == target, user.Is(syntax.Delete):
		return chain.Written()
	case chain.Is(syntax.Member) && chain.Parent.Is(syntax.Call) && chain.Parent.Head == chain:
		return chain.Head.Written()
	}
	return ""
}
