package edit

import (
	"slices"

	"pulumi-k8s-ls/internal/syntax"
)

// This file finds the name or the member that holds a literal, and so who else sees an edit to it.

// holding is the code that reads what a name or a member holds.
type holding struct {
	readers  []*syntax.Node
	exported bool
}

// Shared reports whether the literal that a node is part of is held by a name or a member with more than one user.
func (e *Editor) Shared(node *syntax.Node) bool { return e.isShared(node, (*syntax.Node).Container) }

// SharedOnItsWay is Shared for a literal that goes into a call, which any other call on its way may hand on.
func (e *Editor) SharedOnItsWay(node, call *syntax.Node) bool {
	return e.isShared(node, func(part *syntax.Node) *syntax.Node {
		whole := part.Container()
		for mayHandOn(whole.Parent) && !whole.Parent.Holds(call) && !e.fills(whole.Parent) {
			whole = whole.Parent.Container()
		}
		return whole
	})
}

func mayHandOn(code *syntax.Node) bool { return code.IsOneOf(syntax.Call, syntax.Member) }

func (e *Editor) isShared(node *syntax.Node, wholeOf func(*syntax.Node) *syntax.Node) bool {
	for range maxAliases {
		held := e.holdingOf(wholeOf(node))
		if held.exported || len(held.readers) > 1 {
			return true
		}
		if len(held.readers) == 0 {
			return false
		}
		node = held.readers[0]
	}
	return false
}

// Exported reports whether other files may use the literal that a node is part of, under whatever name.
func (e *Editor) Exported(node *syntax.Node) bool {
	isSeen := map[*binding]bool{}
	var leadsOut func(part *syntax.Node) bool
	leadsOut = func(part *syntax.Node) bool {
		held := e.declaredAs(part.Container())
		if held == nil || isSeen[held] {
			return false
		}
		isSeen[held] = true
		return held.exported || slices.ContainsFunc(held.uses, leadsOut)
	}
	return leadsOut(node)
}

// declaredAs is the name that is given exactly this value, or nil.
func (e *Editor) declaredAs(value *syntax.Node) *binding {
	if value != nil && value.Parent.Is(syntax.Assign) && value.Parent.Value == value {
		return e.bindingOf(value.Parent.Head)
	}
	return nil
}

// holdingOf also finds a list or an object that the literal is put into later.
func (e *Editor) holdingOf(literal *syntax.Node) holding {
	if held := e.declaredAs(literal); held != nil {
		return holding{held.uses, held.exported}
	}
	code := literal.Parent
	if !e.fills(code) {
		return holding{}
	}
	root, members := code.Head.Chain()
	held := e.bindingOf(root)
	isRootFilled := code.Is(syntax.Call) && len(members) == 1
	if held != nil && (isRootFilled || held.constant() != nil) {
		return holding{e.withoutFilling(held.uses), held.exported}
	}
	// The root is an instance, which goes by other names too, so every member of that name counts.
	return holding{e.withoutFilling(e.names().members[members[0].Text]), e.isInExportedClass(code)}
}

// withoutFilling leaves out the uses that only set something or add to it.
func (e *Editor) withoutFilling(uses []*syntax.Node) []*syntax.Node {
	return slices.DeleteFunc(slices.Clone(uses), func(chain *syntax.Node) bool {
		for chain.Parent.Is(syntax.Member) {
			chain = chain.Parent
		}
		return e.fills(chain.Parent) && chain.Parent.Head == chain
	})
}

func (e *Editor) isInExportedClass(node *syntax.Node) bool {
	class := node.Enclosing(syntax.Class)
	if class == nil {
		return false
	}
	named := e.lookup(class, class.Text)
	return named == nil || named.exported
}
