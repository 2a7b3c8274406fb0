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
