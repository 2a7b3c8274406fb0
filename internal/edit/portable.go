package edit

import "pulumi-k8s-ls/internal/syntax"

// Portable reports whether an expression can be copied to another place and mean the same there:
// it calls and assigns nothing, and its names stand for the same things.
func (e *Editor) Portable(node, to *syntax.Node) bool {
	if !e.Holds(node) || !e.Holds(to) {
		return false
	}
	meansAnother := func(part *syntax.Node) bool {
		switch part.Kind {
		case syntax.Self, syntax.Super:
			isInSameCode := part.Enclosing(syntax.Function) == to.Enclosing(syntax.Function) && part.Enclosing(syntax.Class) == to.Enclosing(syntax.Class)
			return !isInSameCode || e.mayChangeBefore(part, to)
		case syntax.Name:
			return e.lookup(to, part.Text) != e.bindingOf(part) || e.mayChangeBefore(part, to)
		}
		return part.Kind == syntax.Call || part.Kind == syntax.Assign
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
	if named := e.bindingOf(name); named != nil && named.writes > 1 || isInLoopWithout(name, place) {
		return true
	}
	if isLookedInto := name.Parent.IsOneOf(syntax.Member, syntax.Spread); !isLookedInto {
		return false
	}
	from, to := e.Span(name).End, e.Span(place).Start
	isChanged := false
	e.Walk(func(other *syntax.Node) {
		if other.Kind != name.Kind || other.Text != name.Text || e.IsTarget(other) {
			return
		}
		liesBetween := from <= e.Span(other).Start && e.Span(other).End <= to
		function := other.Enclosing(syntax.Function)
		mayRunBetween := other.Is(syntax.Name) && function != nil && !function.Holds(name) && e.bindingOf(other) == e.bindingOf(name)
		if liesBetween || mayRunBetween {
			isChanged = isChanged || mayWriteThrough(other)
		}
	})
	return isChanged
}

func isInLoopWithout(node, place *syntax.Node) bool {
	for ; node != nil; node = node.Parent {
		if isLoop := node.IsOneOf(syntax.For, syntax.While, syntax.Each); isLoop && !node.Holds(place) {
			return true
		}
	}
	return false
}

// mayWriteThrough reports whether a use of a name sets one of its members, calls one, or hands the name itself to a call.
func mayWriteThrough(name *syntax.Node) bool {
	chain := name
	for chain.Parent.Is(syntax.Member) && chain.Parent.Head == chain {
		chain = chain.Parent
	}
	whole := chain.Container()
	user := whole.Parent
	isTarget := user.Is(syntax.Assign) && user.Head == whole || user.Is(syntax.Delete)
	goesIntoCall := user.Is(syntax.Call) && (user.Head == chain || chain == name)
	return isTarget || goesIntoCall
}
