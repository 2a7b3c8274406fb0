package edit

import (
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
)

// IsOnlyHeld reports whether an expression goes into data or into a plain variable, where a value of another type can go too.
func IsOnlyHeld(node *syntax.Node) bool {
	for node.Parent.Is(syntax.Choice) && node.Parent.Head != node {
		node = node.Parent
	}
	owner := node.Parent
	isPlainVariable := owner.Is(syntax.Assign) && owner.Text == "" && owner.Type == nil && owner.Head.Type == nil
	isInData := owner.Is(syntax.List) || owner.Is(syntax.Entry) && owner.Value == node
	return node.Type == nil && (isInData || isPlainVariable)
}

// OperandsOf takes a + b + c apart. A sum in parentheses is one operand.
func OperandsOf(sum *syntax.Node) []*syntax.Node {
	operands := []*syntax.Node{sum}
	for first := sum; first.Has(syntax.Sum) && len(first.Items) == 2; first = first.Items[0] {
		if isWrapped := first.Local.Outer != first.Local.Span; isWrapped && first != sum {
			break
		}
		operands = slices.Concat(first.Items, operands[1:])
	}
	return operands
}

// SumAsCall passes the operands of a sum of strings to a function. It gives nothing if they may be added otherwise.
func (e *Editor) SumAsCall(sum *syntax.Node, function string) []text.Edit {
	operands := OperandsOf(sum)
	isString := func(operand *syntax.Node) bool { return operand.Is(syntax.String) }
	isComposed := func(operand *syntax.Node) bool { return operand.Is(syntax.Join) }
	if len(operands) < 2 || !slices.ContainsFunc(operands[:2], isString) || slices.ContainsFunc(operands, isComposed) {
		return nil
	}
	span := e.Span(sum)
	edits := []text.Edit{{Span: text.At(span.Start), Text: function + "("}, {Span: text.At(span.End), Text: ")"}}
	for i := 1; i < len(operands); i++ {
		gap := text.Span{Start: e.Outer(operands[i-1]).End, End: e.Outer(operands[i]).Start}
		before, after, _ := strings.Cut(gap.In(e.Source), "+")
		if strings.TrimSpace(before+after) != "" {
			return nil // a comment
		}
		separator := ", "
		if strings.Contains(before, "\n") {
			separator = "," + before
		} else if strings.Contains(after, "\n") {
			separator = "," + after
		}
		edits = append(edits, text.Edit{Span: gap, Text: separator})
	}
	return edits
}
