package eval

import (
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/syntax"
)

// This file puts off the imports that a compiler leaves out, so that they close no cycle.

type erasedImport struct {
	node  *syntax.Node
	scope *scope
}

// importErased runs them last, since a fix must still know who takes which names from a file.
func (m *Machine) importErased() {
	for i := 0; i < len(m.erased); i++ {
		one := m.erased[i]
		m.position = position{guard: always, raised: never, scope: one.scope, frame: &frame{}}
		m.budgeted(one.node, func() { m.importNames(one.node) })
	}
}

// isErased reports whether an import of one of the project's modules gives nothing that the file uses as a value.
func (m *Machine) isErased(node *syntax.Node) bool {
	source := m.scope.module.source
	mayBeErased := node.Has(syntax.Deferred) && len(node.Items) > 0 && m.semantics.ErasesImports(node)
	if !mayBeErased || m.loader.Resolve(source, node.Text) == "" {
		return false
	}
	return !slices.ContainsFunc(node.Items, func(name *syntax.Node) bool { return !name.Has(syntax.InType) && usesAsValue(source.File, name.Text) })
}

func usesAsValue(file *syntax.File, name string) bool {
	return slices.ContainsFunc(file.Statements, func(statement *syntax.Statement) bool {
		_, isUsed := slices.BinarySearch(valueNamesIn(statement), name)
		return isUsed || strings.Contains(statement.Text, "@"+name) // the decorators of members are not in the tree
	})
}

type valueNamesKey struct{}

// valueNamesIn lists, in order, the names that a statement uses outside its types.
func valueNamesIn(statement *syntax.Statement) []string {
	return syntax.Memo(statement, valueNamesKey{}, func() (names []string) {
		var visit func(node *syntax.Node)
		visit = func(node *syntax.Node) {
			isAnnotation := node.Parent != nil && node.Parent.Type == node && !node.Is(syntax.Call)
			if isInterface := node.Is(syntax.Class) && node.Has(syntax.InType); isAnnotation || isInterface {
				return
			}
			if node.Is(syntax.Name) {
				names = append(names, node.Text)
			}
			node.EachChild(visit)
		}
		visit(statement.Root)
		slices.Sort(names)
		return slices.Compact(names)
	})
}
