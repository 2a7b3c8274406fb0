package edit

import (
	"slices"

	"pulumi-k8s-ls/internal/syntax"
)

// This file says who else names what an edit changes.

// maxAliases ends a cycle of names that stand for each other.
const maxAliases = 50

func (e *Editor) imports() []*importStatement { return e.names().imports }

func (e *Editor) lookup(at *syntax.Node, name string) *binding { return e.names().lookup(at, name) }

func (e *Editor) bindingOf(name *syntax.Node) *binding {
	if !name.Is(syntax.Name) || !e.Holds(name) {
		return nil
	}
	return e.lookup(name, name.Text)
}

// IsUndeclared reports whether a node is a name that nothing in the file declares.
func (e *Editor) IsUndeclared(node *syntax.Node) bool {
	return node.Is(syntax.Name) && e.bindingOf(node) == nil
}

// IsTarget reports whether a name is being declared, and not used.
func (e *Editor) IsTarget(name *syntax.Node) bool { return e.names().declared[name] }

// declaredAs is the name that is given exactly this value, or nil.
func (e *Editor) declaredAs(value *syntax.Node) *binding {
	if value != nil && value.Parent.Is(syntax.Assign) && value.Parent.Value == value {
		return e.bindingOf(value.Parent.Head)
	}
	return nil
}

// holder is the name that holds the literal that a node is part of, or nil.
func (e *Editor) holder(node *syntax.Node) *binding { return e.declaredAs(node.Container()) }

// Shared reports whether the literal that a node is part of is held by a name with more than one user.
func (e *Editor) Shared(node *syntax.Node) bool {
	for range maxAliases {
		held, users := e.holderWithUsers(node)
		if held == nil {
			return false
		}
		if len(users) != 1 || held.exported {
			return len(users) > 1 || held.exported
		}
		node = users[0]
	}
	return false
}

// holderWithUsers also finds a list or an object that the literal is put into later. Filling that is no use of it.
func (e *Editor) holderWithUsers(node *syntax.Node) (*binding, []*syntax.Node) {
	if held := e.holder(node); held != nil {
		return held, held.uses
	}
	held := e.bindingOf(e.filledBy(node.Container().Parent))
	if held == nil {
		return nil, nil
	}
	return held, slices.DeleteFunc(slices.Clone(held.uses), func(use *syntax.Node) bool {
		chain := use
		for chain.Parent.Is(syntax.Member) {
			chain = chain.Parent
		}
		return chain.Parent != nil && chain.Parent.Head == chain && e.filledBy(chain.Parent) == use
	})
}

// filledBy is the constant whose member some code sets, or that it adds to. It is nil for other code.
func (e *Editor) filledBy(code *syntax.Node) *syntax.Node {
	if fills := code.Is(syntax.Assign) || slices.Contains(e.Fillers, code.Callee()); !fills || !code.Head.Is(syntax.Member) {
		return nil
	}
	name, _ := code.Head.Chain()
	if e.bindingOf(name).constant() == nil {
		return nil
	}
	return name
}

// Exported reports whether other files may use the literal that a node is part of.
func (e *Editor) Exported(node *syntax.Node) bool {
	held := e.holder(node)
	return held != nil && held.exported
}

// DefinesAlias reports whether a node only gives another name its meaning, as in `Old = v1beta1.CronJob`.
func (e *Editor) DefinesAlias(node *syntax.Node) bool { return e.declaredAs(node) != nil }

// IsHandedOn reports whether a name's value goes to other code, where a type or a test of a type only names it.
func (e *Editor) IsHandedOn(node *syntax.Node) bool {
	top := node.Container()
	switch parent := top.Parent; {
	case parent.Is(syntax.Call):
		return parent.Type != top && !slices.Contains(e.TypeTests, parent.Callee())
	case parent.Is(syntax.Assign):
		return parent.Value == top
	default:
		return parent.Is(syntax.Return)
	}
}

// Paths lists the imported paths that a name or a chain of members spells: the module's parts, then the members.
// There are several only under wildcard imports, the latest first.
func (e *Editor) Paths(node *syntax.Node) [][]string { return e.paths(node, 0) }

func (e *Editor) paths(node *syntax.Node, hops int) [][]string {
	switch {
	case hops > maxAliases:
	case node.Is(syntax.Module):
		return [][]string{syntax.SplitModule(node.Value.Text)}
	case node.Is(syntax.Member):
		paths := e.paths(node.Head, hops+1)
		for i := range paths {
			paths[i] = append(slices.Clip(paths[i]), node.Text)
		}
		return paths
	case e.IsUndeclared(node):
		var paths [][]string
		for _, origin := range e.wildcardOrigins(node) {
			paths = append(paths, append(slices.Clip(origin.Path), node.Text))
		}
		slices.Reverse(paths)
		return paths
	case node.Is(syntax.Name):
		found := e.bindingOf(node)
		if found.writes == 1 && found.imports != nil {
			return [][]string{found.imports[0].Path}
		}
		return e.paths(found.constant(), hops+1)
	}
	return nil
}
