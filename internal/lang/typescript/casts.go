package typescript

import (
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/syntax/cst"
)

// This file undoes the grammar's slips on where a cast starts and ends.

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
