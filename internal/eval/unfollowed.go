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
	names := variablesIn(f.node)
	m.steps += len(names)
	for _, name := range names {
		if c := f.scope.find(name); c != nil && (c.value.kind == Object || c.value.kind == List) {
			m.escape(c.value)
		}
	}
	m.unsettle(f.scope, f.node)
	return m.suspect(call.Node)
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
