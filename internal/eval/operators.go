package eval

import (
	"slices"

	"pulumi-k8s-ls/internal/syntax"
)

func (m *Machine) evalBinary(node *syntax.Node) Value {
	if node.Head == nil {
		return m.unary(node, m.eval(node.Value))
	}
	left := m.eval(node.Head)
	return m.operate(node, left, m.eval(node.Value))
}

var typeNames = map[Kind]string{Text: "string", Number: "number", Bool: "boolean", Object: "object", List: "object", Function: "function"}

func (m *Machine) unary(node *syntax.Node, operand Value) Value {
	return m.each(operand, func(v Value) Value {
		switch {
		case node.Text == "void":
			return undefinedAt(node)
		case node.Text == "typeof" && typeNames[v.kind] != "":
			return scalar(Text, typeNames[v.kind], node)
		}
		return m.resultOf(node, v)
	})
}

// operate applies the operator in a node's Text.
func (m *Machine) operate(node *syntax.Node, left, right Value) Value {
	return m.each(left, func(left Value) Value {
		isMerge := left.kind == Object || right.kind == Object
		switch {
		case left.isInstance() || right.isInstance():
		case node.Text == "|" && isMerge:
			merged, o := m.newObject(node, 0)
			m.spread(o, left, true)
			m.spread(o, right, true)
			return m.made(merged, node)
		case node.Text == "/" && (as[location](left) != nil || as[location](right) != nil):
			return m.joinPaths(node, true, left, right)
		case node.Text == "%" && left.kind == Text:
			return m.formatPercent(node, left, right)
		}
		return m.each(right, func(right Value) Value { return m.calculate(node, left, right) })
	})
}

func (m *Machine) sum(node *syntax.Node, left, right Value) Value {
	a, isLeftWhole := left.integer()
	b, isRightWhole := right.integer()
	switch {
	case isLeftWhole && isRightWhole:
		return integer(a+b, node)
	case (left.isInstance() || right.isInstance()) && !m.semantics.SumsConvert:
	case left.kind == Text || right.kind == Text:
		return m.join(node, left, right)
	case (left.kind == List || right.kind == List) && !m.semantics.SumsConvert:
		joined := m.newList(node, slices.Concat(m.items(left), m.items(right)))
		return joined.asTupleIf(left.isTuple() || right.isTuple())
	}
	return m.calculate(node, left, right)
}

func (m *Machine) calculate(node *syntax.Node, left, right Value) Value {
	a, isLeftWhole := left.integer()
	b, isRightWhole := right.integer()
	switch {
	case !isLeftWhole || !isRightWhole:
	case node.Text == "-":
		return integer(a-b, node)
	case node.Text == "*":
		return integer(a*b, node)
	case node.Text == "%" && a >= 0 && b > 0:
		return integer(a%b, node)
	}
	result := m.resultOf(node, left, right)
	result.Symbol().aliases = []Value{left, right}
	return result
}
