package typescript

import (
	"regexp"
	"slices"

	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/syntax/cst"
	"pulumi-k8s-ls/internal/text"
)

// This file undoes the grammar's slips on where a cast or a callee starts and ends.

// longCast minds that the grammar ends a type at its second name, and so reads `x as a.b.c["d"]` as `(x as a.b).c["d"]`.
// It is nil for any other node.
func (l lowerer) longCast(n cst.Node) *syntax.Node {
	if value, cast := l.splitCast(n); cast != nil {
		return l.Typed(l.Wrap(n, l.lower(value)), cast)
	}
	return nil
}

func (l lowerer) splitCast(n cst.Node) (value cst.Node, cast *syntax.Node) {
	if n.Type() == "as_expression" || n.Type() == "satisfies_expression" {
		return n.Child(0), l.lower(n.Child(1))
	}
	if !mayExtendType(n) {
		return value, nil
	}
	value, start := l.splitCast(n.Child(0))
	switch {
	case start == nil:
		return value, nil
	case n.Type() == "member_expression":
		cast = l.Pair(syntax.Member, n, start, l.Leaf(syntax.Word, n.Field("property")))
	default:
		cast = l.Group(syntax.Other, n, start, l.lower(n.Child(1)))
	}
	cast.Local.Span.Start, cast.Local.Outer.Start = start.Local.Span.Start, start.Local.Span.Start
	return value, cast
}

func mayExtendType(n cst.Node) bool {
	switch n.Type() {
	case "member_expression", "subscript_expression", "instantiation_expression":
		return true
	case "binary_expression":
		operator := operatorOf(n)
		return operator == "|" || operator == "&"
	}
	return false
}

func operatorOf(binary cst.Node) string { return cst.Operator(binary.Child(0), binary.Child(1)) }

// precedence lists the operators, from the loosest.
var precedence = [][]string{
	{"??", "||"}, {"&&"}, {"|"}, {"^"}, {"&"}, {"==", "!=", "===", "!=="}, {"<", "<=", ">", ">=", "in", "instanceof"},
	{"<<", ">>", ">>>"}, {"+", "-"}, {"*", "/", "%"}, {"**"},
}

func tightnessOf(binary cst.Node) int {
	operator := operatorOf(binary)
	return slices.IndexFunc(precedence, func(equals []string) bool { return slices.Contains(equals, operator) })
}

// isMisgrouped minds that the grammar reads `a ?? b! + c` as `(a ?? b)! + c`, and does the same at an `as`.
func isMisgrouped(binary cst.Node) bool {
	left := binary.Child(0)
	isCast := left.Type() == "non_null_expression" || left.Type() == "as_expression" || left.Type() == "satisfies_expression"
	return isCast && left.Child(0).Type() == "binary_expression" && tightnessOf(binary) > tightnessOf(left.Child(0))
}

// regroupedCall minds that the grammar reads `a + f<T>()` as `(a + f)<T>()`. It would take whatever follows for
// applied to the whole sum too, so that is then not known.
func (l lowerer) regroupedCall(n cst.Node) *syntax.Node {
	callee := n.Child(0)
	if !isOperation(callee) || n.Broken() {
		return l.call(n, callee)
	}
	operation := l.callOfLast(n, callee)
	if goesOn.MatchString(l.Source()[n.Span().End:]) {
		return l.Group(syntax.Other, n, operation)
	}
	return operation
}

var goesOn = regexp.MustCompile(`^\s*[^\s\w)\]},;:]`)

func isOperation(n cst.Node) bool {
	return n.Type() == "binary_expression" || n.Type() == "unary_expression"
}

// callOfLast lowers an operation, with a call of its last operand in the place of that.
func (l lowerer) callOfLast(call, callee cst.Node) (node *syntax.Node) {
	last := func(operand cst.Node) *syntax.Node { return l.callOfLast(call, operand) }
	switch callee.Type() {
	case "binary_expression":
		node = l.binary(callee, last)
	case "unary_expression":
		node = l.unary(callee, last)
	default:
		node = l.call(call, callee)
	}
	node.Local.Outer = text.Span{Start: callee.Span().Start, End: call.Span().End}
	if node.Is(syntax.Call) || isOperation(callee) {
		node.Local.Span = node.Local.Outer
	}
	return node
}
