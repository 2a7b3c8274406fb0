package eval

import "pulumi-k8s-ls/internal/syntax"

// This file follows the calls that come at some later time, if at all. What they write to older objects hangs on that,
// although whoever gets their result knows that it was written.

// Later makes such a call, for its effects.
func (m *Machine) Later(callee Value, node *syntax.Node, argument Value) {
	m.later(callee, node, argument, same)
}

// Apply makes such a call with a box's content, and boxes the result.
func (m *Machine) Apply(callee, boxed Value, node *syntax.Node) Value {
	content := m.Unbox(boxed)
	asChanged := func(result Value) Value {
		if !content.isData() || content.isScalar() {
			return result
		}
		return m.deepCopy(result, &copier{node: node, convert: same})
	}
	return m.Box(m.later(callee, node, content, asChanged), node)
}

// then makes such a call with what a promise gives. One that is followed is its own result.
func (m *Machine) then(promise, callee Value, node *syntax.Node) Value {
	if promise.kind == Unknown {
		promise = m.anyMember(promise)
	}
	// A copy would miss what the program does to the same objects after it has waited.
	return m.later(callee, node, promise, func(result Value) Value { return m.suspect(node, result) })
}

// later hands the result to afterChange if the call has written to an older object.
func (m *Machine) later(callee Value, node *syntax.Node, argument Value, afterChange func(Value) Value) (result Value) {
	start, outer := m.now, m.oldestChanged
	m.oldestChanged = infinity
	m.under(m.atom(false), func() {
		result = m.invoke(callee, node, argument)
		if m.oldestChanged <= start {
			result = afterChange(result)
		}
	})
	m.oldestChanged = min(outer, m.oldestChanged)
	return result
}
