package eval

import (
	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/syntax"
)

// Data shows a literal that holds no code, such as a YAML document, as if it stood where the view's value does.
func (v View) Data(literal *syntax.Node) View {
	m := newMachine()
	m.semantics = &lang.Semantics{}
	m.budget = maxStatementSteps + literal.Local.Span.Len()
	m.now = infinity / 2 // after all that the run has lost track of
	m.anchors = map[*syntax.Node]Value{}
	v.value = m.eval(literal)
	v.moment = &moment{v.moment.trace, infinity, v.moment.guard}
	return v
}

// anchored is the value of a node that aliases stand for. They share it, so it is never expanded.
func (m *Machine) anchored(node *syntax.Node) Value {
	value, known := m.anchors[node]
	if !known {
		m.anchors[node] = m.suspect(node)
		value = m.eval(node)
		m.anchors[node] = value
	}
	return value
}
