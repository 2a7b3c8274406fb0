package eval

import (
	"slices"

	"pulumi-k8s-ls/internal/syntax"
)

// This file ends the calls that are not followed any further.

// isTooDeep counts a recursive call as blind if it is made on a further condition, which the run cannot decide.
func (m *Machine) isTooDeep(f *function) bool {
	active, blind, inner := 0, 0, m.guard
	for at := m.frame; at != nil; at = at.caller {
		if at.function == nil || at.function.node != f.node {
			continue
		}
		active++
		if at.guard != inner {
			blind++
		}
		inner = at.guard
	}
	return m.frame.depth >= maxCallDepth || active >= maxRecursion || blind >= maxBlindRecursion
}

// giveUp leaves a call undone, so that it may have done anything to what it is given and to the variables around it.
func (m *Machine) giveUp(f *function, call *Call) Value {
	for _, input := range call.Inputs() {
		m.escape(input)
	}
	if f.receiver != nil {
		m.escape(*f.receiver)
	}
	m.escapeVariables(f.scope, variablesIn(f.node))
	m.unsettle(f.scope, f.node)
	return m.suspect(call.Node)
}

func (m *Machine) escapeVariables(around *scope, names []string) {
	m.steps += len(names)
	for _, name := range names {
		if c := around.find(name); c != nil && (c.value.kind == Object || c.value.kind == List) {
			m.escape(c.value)
		}
	}
}

type filledKey struct{ code *syntax.Node }

// filledNames lists the outer variables whose members some code is seen to set or add to.
func (m *Machine) filledNames(code *syntax.Node) []string {
	return syntax.Memo(code.Statement, filledKey{code}, func() (names []string) {
		isOwn := map[string]bool{}
		code.Walk(func(node *syntax.Node) {
			if node.Is(syntax.Parameter) || node.Is(syntax.Assign) && node.Has(syntax.Declares|syntax.Hoisted) {
				for name := range node.Head.Targets() {
					isOwn[name.Text] = true
				}
			}
			if m.semantics.Fills(node) {
				if root, _ := node.Head.Chain(); root.Is(syntax.Name) && !isOwn[root.Text] {
					names = append(names, root.Text)
				}
			}
		})
		return names
	})
}

type variablesKey struct{ code *syntax.Node }

func variablesIn(code *syntax.Node) []string {
	return syntax.Memo(code.Statement, variablesKey{code}, func() (names []string) {
		code.Walk(func(node *syntax.Node) {
			if node.Is(syntax.Name) {
				names = append(names, node.Text)
			}
		})
		slices.Sort(names)
		return slices.Compact(names)
	})
}
