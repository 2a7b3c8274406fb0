package edit

import (
	"cmp"
	"slices"

	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
)

// Writer adds to an expression, such as the arguments of a call, and collects the imports that this takes.
type Writer struct {
	codeManner
	editor  *Editor
	at      *syntax.Node
	imports []text.Edit
	failed  bool
}

// WriterAt makes a writer for an expression.
func (e *Editor) WriterAt(node *syntax.Node) *Writer {
	return &Writer{codeManner: e.codeMannerAt(node), editor: e, at: cmp.Or(node.Head, node)}
}

// Name spells a module's member. If need be, the module is imported under a name like the given one.
func (w *Writer) Name(moduleName string, path ...string) string {
	name, imports := w.editor.nameOf(w.at, path, moduleName)
	w.imports = append(w.imports, imports...)
	w.failed = w.failed || name == ""
	return name
}

// Finish adds the imports to some edits. It gives nothing if there are none, or if a name could not be spelt.
func (w *Writer) Finish(edits []text.Edit) []text.Edit {
	if w.failed || edits == nil {
		return nil
	}
	return append(w.imports, edits...)
}

// ExtendLists adds an element to each of some lists in an object, and the lists that it lacks to its owner.
// It gives nothing unless the object and those lists are written out in place.
func (w *Writer) ExtendLists(owner, object *syntax.Node, lists Entries) []text.Edit {
	isComputed := func(item *syntax.Node) bool { return !item.Is(syntax.Entry) || item.Text == "" }
	if !object.Is(syntax.Object) || object.Has(syntax.Incomplete) || slices.ContainsFunc(object.Items, isComputed) {
		return nil
	}
	var keys Manner = w.codeManner
	if object.Has(syntax.Keywords) {
		keys = keywordManner{w.codeManner}
	}
	var edits []text.Edit
	var missing []string
	for _, list := range lists {
		elements, _ := list.Value.(Exprs)
		switch entry := object.Keyword(list.Key); {
		case entry == nil:
			missing = append(missing, keys.Key(list.Key)+w.Write(elements))
		case entry.Value.Is(syntax.List) && entry.Value.Written()[0] == '[':
			edits = append(edits, w.editor.Append(entry.Value, w.Write(elements[0]))...)
		default:
			return nil
		}
	}
	if missing != nil {
		edits = append(edits, w.editor.Append(owner, missing...)...)
	}
	return edits
}

// PassTo makes a node the first argument of a function, and a new value the second.
func (w *Writer) PassTo(function string, first *syntax.Node, second Expr) []text.Edit {
	around := w.editor.Outer(first)
	return []text.Edit{
		{Span: text.At(around.Start), Text: function + "("},
		{Span: text.At(around.End), Text: ", " + w.Write(second) + ")"},
	}
}
