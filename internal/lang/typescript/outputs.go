package typescript

import (
	"pulumi-k8s-ls/internal/edit"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
)

// outputsWriter writes interpolate for a template, concat for a sum, and jsonStringify for JSON.
type outputsWriter struct{}

func (outputsWriter) Advice() string { return "pulumi.interpolate, concat, jsonStringify or apply" }

// TakesApart knows an instance, such as a Date, and a Buffer.
func (outputsWriter) TakesApart(node *syntax.Node) bool {
	if !node.Is(syntax.Call) || node.Parent.Is(syntax.Member) || node.Parent.Callee() == "String" { // there it is converted
		return false
	}
	readsBytes := node.Callee() == "readFileSync" && len(node.Items) == 1
	makesBytes := node.Head.Written() == "Buffer.from" || node.Head.Written() == "Buffer.concat"
	return node.Has(syntax.Fresh) || readsBytes || makesBytes
}

func (outputsWriter) IsLiftedWithSum(*syntax.Node) bool { return false }

func (outputsWriter) Lift(editor *edit.Editor, node *syntax.Node) []text.Edit {
	w := editor.WriterAt(node)
	switch {
	case node.IsTemplate():
		return w.Finish([]text.Edit{{Span: text.At(editor.Span(node).Start), Text: w.Name("pulumi", pulumiPackage, "interpolate")}})
	case node.Is(syntax.Call) && node.Head.Written() == "JSON.stringify":
		edits := []text.Edit{{Span: editor.Span(node.Head), Text: w.Name("pulumi", pulumiPackage, "jsonStringify")}}
		if replacer := node.Argument(1); replacer.Is(syntax.Null) { // Pulumi's type has no null there
			edits = append(edits, text.Edit{Span: editor.Span(replacer), Text: "undefined"})
		}
		return w.Finish(edits)
	case node.Has(syntax.Sum):
		return w.Finish(editor.SumAsCall(node, w.Name("pulumi", pulumiPackage, "concat")))
	}
	return nil
}
