package typescript

import (
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/syntax/cst"
)

// This file undoes the grammar's slips on where a cast or a callee starts and ends.

// splitCast minds that the grammar ends a type at its second name, and so reads `x as a.b.c["d"]` as `(x as a.b).c["d"]`.
func (l lowerer) splitCast(n cst.Node) (value cst.Node, cast *syntax.Node) {
	switch n.Type() {
	case "as_expression", "satisfies_expression":
		return n.Child(0), l.lower(n.Child(1))
	case "member_expression":
		if value, cast = l.splitCast(n.Child(0)); cast != nil {
			cast = startingAt(cast, l.Pair(syntax.Member, n, cast, l.Leaf(syntax.Word, n.Field("property"))))
		}
	case "binary_expression":
		if operator := cst.Operator(n.Child(0), n.Child(1)); operator != "|" && operator != "&" {
			break
		}
		fallthrough
	case "subscript_expression", "instantiation_expression":
		if value, cast = l.splitCast(n.Child(0)); cast != nil {
			cast = startingAt(cast, l.Group(syntax.Other, n, cast, l.lower(n.Child(1))))
		}
	}
	return value, cast
}

func startingAt(first, node *syntax.Node) *syntax.Node {
	node.Local.Span.Start, node.Local.Outer.Start = first.Local.Span.Start, first.Local.Span.Start
	return node
}

// isMisgrouped minds that the grammar reads `a ?? b! + c` as `(a ?? b)! + c`, and does the same at an `as`.
func isMisgrouped(binary cst.Node) bool {
	left := binary.Child(0)
	inner := left.Child(0)
	isCast := left.Type() == "non_null_expression" || left.Type() == "as_expression" || left.Type() == "satisfies_expression"
	if !isCast || inner.Type() != "binary_expression" {
		return false
	}
	return cst.Operator(inner.Child(0), inner.Child(1)) != cst.Operator(left, binary.Child(1))
}

// callOfLast lowers a call. The grammar reads `a + f<T>()` as `(a + f)<T>()`, so of an operation it takes the last operand for the callee.
func (l lowerer) callOfLast(call, callee cst.Node) *syntax.Node {
	inner := func(operand cst.Node) *syntax.Node { return l.callOfLast(call, operand) }
	var node *syntax.Node
	switch {
	case callee.Type() == "binary_expression" && !call.Broken():
		node = l.binary(callee, inner)
	case callee.Type() == "unary_expression" && !call.Broken():
		node = l.unary(callee, inner)
	case callee == call.Child(0):
		return l.call(call, callee)
	default:
		node = l.call(call, callee)
		node.Local.Outer.Start = callee.Span().Start
		node.Local.Span.Start = max(node.Local.Span.Start, node.Local.Outer.Start)
		return node
	}
	node.Local.Span.End, node.Local.Outer.End = call.Span().End, call.Span().End
	return node
}
