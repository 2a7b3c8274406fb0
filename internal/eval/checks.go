package eval

import "pulumi-k8s-ls/internal/syntax"

// This file follows the tests by which a program refuses bad input.

func isCheck(statement *syntax.Node) bool {
	return len(statement.Items) == 0 && endsProgram(statement.Value)
}

func endsProgram(code *syntax.Node) bool {
	if code.Is(syntax.Block) && len(code.Items) > 0 {
		return endsProgram(code.Items[len(code.Items)-1]) && !code.HoldsKind(syntax.Return)
	}
	return code.Is(syntax.Raise) || code.Callee() == "exit"
}

// execCheck runs a test that stops the program. If it is not followed, that casts doubt on what it reads, and not on all that comes after.
func (m *Machine) execCheck(node *syntax.Node) {
	outerReads := m.checked
	m.checked = &[]*syntax.Node{}
	fails := m.condition(node.Head)
	read := *m.checked
	m.checked = outerReads
	if outerReads != nil {
		*outerReads = append(*outerReads, read...)
	}
	for _, literal := range read {
		m.trace.standIns[literal] = m.trace.standIns[literal] || fails != never
	}
	if fails == always || !m.isSuspect(fails.not()) {
		m.branchOn(fails, node)
		return
	}
	for _, literal := range read {
		m.trace.checked[literal] = true
	}
	outer, raised := m.guard, m.raised
	m.branch(m.and(outer, fails), node.Head, node.Value)
	m.guard, m.raised = outer, raised
}

// isChecked reports whether the program may refuse a value, by a test that is not followed.
func (t *Trace) isChecked(v *Value) bool { return len(t.checked) > 0 && t.checked[v.literal] }
