package eval

import "pulumi-k8s-ls/internal/syntax"

// This file follows the taking of a stretch from a list or a text.

func (m *Machine) evalBound(node *syntax.Node) Value {
	if node == nil {
		return undefinedAt(nil)
	}
	return m.eval(node)
}

// slice takes bounds that count from the end if they are negative, and that may be undefined.
func (m *Machine) slice(whole, from, to Value, node *syntax.Node) Value {
	return m.each(whole, func(whole Value) Value {
		if whole.kind == List {
			return m.sliceList(whole, from, to, node).asTupleIf(whole.isTuple())
		}
		start, end, isKnown := bounds(from, to, len(whole.text))
		if isKnown && whole.isKnownText() && isASCII(whole.text) && as[location](whole) == nil {
			return m.derive(scalar(Text, "", node), whole, whole.text[start:end], true)
		}
		result := m.resultOf(node, whole, from, to)
		result.Symbol().aliases = []Value{whole}
		return result
	})
}

func (m *Machine) sliceList(whole, from, to Value, node *syntax.Node) Value {
	values, isExact := m.exact(whole)
	if start, end, isKnown := bounds(from, to, len(values)); isKnown && isExact {
		return m.NewList(node, values[start:end]...)
	}
	items := m.items(whole)
	if isCopy := from.isUndefined() && to.isUndefined(); !isCopy {
		items = m.conditioned(items, func() cond { return m.atom(true) })
	}
	return m.newList(node, items)
}

func bounds(from, to Value, length int) (start, end int, isKnown bool) {
	start, isStartKnown := bound(from, 0, length)
	end, isEndKnown := bound(to, length, length)
	return start, max(start, end), isStartKnown && isEndKnown
}

func bound(given Value, unstated, length int) (position int, isKnown bool) {
	if given.isUndefined() {
		return unstated, true
	}
	position, isKnown = given.integer()
	if position < 0 {
		position += length
	}
	return min(max(position, 0), length), isKnown
}
