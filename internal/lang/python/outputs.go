package python

import (
	"fmt"
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/edit"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
)

// outputsWriter writes Output.format for a format string, concat for a sum, and json_dumps for JSON.
type outputsWriter struct{}

func (outputsWriter) Advice() string { return "Output.format, concat, json_dumps or apply" }

// TakesApart knows a tuple of one that is not written at its %, which takes the item out of it as format does not.
func (outputsWriter) TakesApart(node *syntax.Node) bool {
	return node.Is(syntax.List) && node.Has(syntax.Tuple) && len(node.Items) == 1 && !node.Parent.Is(syntax.Binary)
}

func (outputsWriter) IsLiftedWithSum(node *syntax.Node) bool { return isConversion(node) }

func (outputsWriter) Lift(editor *edit.Editor, node *syntax.Node) []text.Edit {
	w := editor.WriterAt(node)
	method := func(name string) string { return w.Name("pulumi", "pulumi", "Output") + "." + name }
	switch {
	case node.Has(syntax.Sum):
		return w.Finish(liftSum(editor, node, w.Name("pulumi", "pulumi", "Output"), w))
	case slices.ContainsFunc(editor.Paths(node.Head), isJSONWriter):
		return w.Finish([]text.Edit{{Span: editor.Span(node.Head), Text: method("json_dumps")}})
	case node.IsTemplate():
		return w.Finish(liftTemplate(editor, node, method("format")))
	case node.Callee() == "format" && node.Head.Head.Is(syntax.String):
		return w.Finish(liftFormatCall(editor, node, method("format")))
	case node.Is(syntax.Binary) && node.Text == "%":
		return w.Finish(liftPercent(editor, node, method("format")))
	case isConversion(node):
		return w.Finish([]text.Edit{liftConversion(editor, node, method("format"), w)})
	}
	return nil
}

// liftSum has each str() among the operands wait for its value too, since concat takes only strings.
func liftSum(editor *edit.Editor, sum *syntax.Node, class string, w *edit.Writer) []text.Edit {
	edits := editor.SumAsCall(sum, class+".concat")
	for _, operand := range edit.OperandsOf(sum) {
		if edits != nil && isConversion(operand) {
			edits = append(edits, liftConversion(editor, operand, class+".format", w))
		}
	}
	return edits
}

func liftConversion(editor *edit.Editor, call *syntax.Node, function string, w *edit.Writer) text.Edit {
	opening := text.Span{Start: editor.Span(call).Start, End: editor.Outer(call.Items[0]).Start}
	return text.Edit{Span: opening, Text: function + "(" + w.Write(edit.Blank("{}")) + ", "}
}

func isJSONWriter(path []string) bool { return slices.Equal(path, []string{"json", "dumps"}) }

// liftTemplate numbers the holes of an f-string, and passes what they held. Doubled braces mean the same in both.
func liftTemplate(editor *edit.Editor, template *syntax.Node, function string) []text.Edit {
	span, written := editor.Span(template), template.Written()
	prefix := written[:strings.IndexAny(written, `"'`)]
	plainPrefix := strings.NewReplacer("f", "", "F", "").Replace(prefix)
	edits := []text.Edit{{Span: text.Span{Start: span.Start, End: span.Start + len(prefix)}, Text: function + "(" + plainPrefix}}
	var arguments []string
	for _, hole := range template.Items {
		if hole.Has(syntax.Piece) {
			edits = append(edits, doubleEscapedBraces(editor, hole)...)
			continue
		}
		// A conversion or a width is lowered as Other, and a bare tuple would become several arguments.
		if hole.IsOneOf(syntax.Other, syntax.List) {
			return nil
		}
		inner := editor.Outer(hole)
		code := inner.In(editor.Source)
		if strings.HasPrefix(code, "{") && !hole.Is(syntax.Object) {
			inner = text.Span{Start: inner.Start + 1, End: inner.End - 1}
		}
		if editor.Source[inner.Start-1] != '{' || editor.Source[inner.End] != '}' {
			return nil
		}
		edits = append(edits, text.Edit{Span: inner, Text: fmt.Sprint(len(arguments))})
		arguments = append(arguments, strings.TrimSpace(inner.In(editor.Source)))
	}
	return append(edits, text.Edit{Span: text.At(span.End), Text: ", " + strings.Join(arguments, ", ") + ")"})
}

// doubleEscapedBraces respells a brace such as \x7b, which format would take for the start of a hole.
func doubleEscapedBraces(editor *edit.Editor, piece *syntax.Node) (edits []text.Edit) {
	start := editor.Span(piece).Start - piece.Local.Span.Start
	piece.Unescape(func(part string, at text.Span) {
		if isBrace := part == "{" || part == "}"; isBrace && at.Len() > len("{{") {
			edits = append(edits, text.Edit{Span: at.Shift(start), Text: part + part})
		}
	})
	return edits
}

// liftFormatCall makes the string the first argument of the call.
func liftFormatCall(editor *edit.Editor, call *syntax.Node, function string) []text.Edit {
	format := editor.Outer(call.Head.Head)
	opening := editor.Span(call.Head).End
	arguments := slices.Concat(call.Items, call.Value.Items)
	if len(arguments) == 0 || editor.Source[format.End:opening+1] != ".format(" {
		return nil
	}
	separator := ", "
	if strings.ContainsAny(editor.Source[opening+1:opening+2], "\r\n") {
		separator = ","
	}
	return []text.Edit{
		{Span: text.At(format.Start), Text: function + "("},
		{Span: text.Span{Start: format.End, End: opening + 1}, Text: separator},
	}
}

// isConversion reports whether a node is str(x), with nothing before the x.
func isConversion(node *syntax.Node) bool {
	return node.Is(syntax.Call) && len(node.Items) == 1 && !node.HasSpread() && node.Written() == "str("+node.Items[0].Written()+")"
}

// liftPercent takes only a format whose every field is %s, with its values right after it.
func liftPercent(editor *edit.Editor, node *syntax.Node, function string) []text.Edit {
	format, values := node.Head, []*syntax.Node{node.Value}
	if node.Value.Has(syntax.Tuple) && node.Value.Is(syntax.List) {
		values = node.Value.Items
	}
	if !format.Is(syntax.String) || node.Value.HasSpread() || !hasOnlyPlainFields(format, len(values)) {
		return nil
	}
	between := text.Span{Start: editor.Outer(format).End, End: editor.Outer(values[0]).Start}
	after := text.Span{Start: editor.Outer(values[len(values)-1]).End, End: editor.Span(node).End}
	if strings.Contains(between.In(editor.Source)+after.In(editor.Source), "#") {
		return nil
	}
	return []text.Edit{
		{Span: text.At(editor.Span(node).Start), Text: function + "("},
		{Span: editor.Span(format), Text: strings.ReplaceAll(format.Written(), "%s", "{}")},
		{Span: between, Text: ", "},
		{Span: after, Text: ")"},
	}
}

func hasOnlyPlainFields(format *syntax.Node, count int) bool {
	isSpeltOut := strings.Count(format.Written(), "%s") == count
	return count > 0 && isSpeltOut && strings.Count(format.Text, "%") == count && !strings.ContainsAny(format.Text, "{}")
}
