package assist

import (
	"regexp"
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/edit"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
	"pulumi-k8s-ls/internal/validation"
)

// keyPlace is the place of a key in an object: an entry's, a word that stands alone, or a gap.
func (a Assistant) keyPlace(program *resource.Program, part *resource.Part, offset int) *place {
	editor := program.Editor
	// The fields of a typed class are left to the language's own server.
	hasFields := part.Untyped && !part.Parameters && len(part.Schema.Fields) > 0
	if !hasFields && !takesWellKnownKeys(part) {
		return nil
	}
	k := keyCompleter{Assistant: a, program: program, editor: editor, part: part, object: objectAround(editor.File, part, offset), span: text.At(offset)}
	if k.object == nil {
		return k.writtenElsewhere(offset)
	}
	if last := lastPositional(k.object); last != nil && offset <= editor.Outer(last).End {
		return k.atArgument(last, offset)
	}
	for _, item := range k.object.Items {
		if around := editor.Outer(item); !around.Touches(offset) {
			if !mayPrecede(k.object, item) && offset < around.Start {
				return nil
			}
			continue
		}
		key := keyOf(editor, item)
		isPlainKey := key.IsOneOf(syntax.Word, syntax.Name, syntax.String)
		isComputed := key.Is(syntax.Name) && key.Local.Outer != key.Local.Span
		switch {
		case key.Has(syntax.Scattered), isComputed:
			return nil
		case key.Is(syntax.String) && editor.Inner(key).Touches(offset) && !isUnquoted(key):
			k.span, k.quoted = editor.Inner(key), true
		case isPlainKey && editor.Touches(key, offset) && !strings.Contains(editor.Source[offset:editor.Span(key).End], " "):
			k.span = withDottedStart(editor.Source, editor.Span(key))
		default:
			return nil
		}
		k.own = item
	}
	if k.own == nil && !isGap(editor.File, k.object, offset) {
		return nil
	}
	return &place{node: k.object, span: k.span, above: k.endOfItemAbove(), items: k.items}
}

// lastPositional is nil unless an object is the keywords of a call that has other arguments too.
func lastPositional(object *syntax.Node) *syntax.Node {
	if !object.AreKeywords() || len(object.Parent.Items) == 0 {
		return nil
	}
	return object.Parent.Items[len(object.Parent.Items)-1]
}

// atArgument takes a call's last positional argument for a keyword that is being typed. None can stand before it.
func (k keyCompleter) atArgument(last *syntax.Node, offset int) *place {
	if !k.editor.IsUndeclared(last) || !k.editor.Touches(last, offset) || last.Local.Outer != last.Local.Span {
		return nil
	}
	k.own, k.span = last, k.editor.Span(last)
	return &place{node: k.object, span: k.span, above: k.endOfItemAbove(), items: k.items}
}

var dottedStart = regexp.MustCompile(`\w[\w./-]*[./-]$`)

// withDottedStart widens the last word of a key such as app.kubernetes, whose quotes are yet to come, to all of it.
func withDottedStart(source string, word text.Span) text.Span {
	const reach = 300
	word.Start -= len(dottedStart.FindString(source[max(0, word.Start-reach):word.Start]))
	return word
}

// neighbours lists the object's items, and the other arguments of the call whose keywords they are.
func (k keyCompleter) neighbours() []*syntax.Node {
	if k.object.AreKeywords() {
		return slices.Concat(k.object.Parent.Items, k.object.Items)
	}
	return k.object.Items
}

func (k keyCompleter) endOfItemAbove() (end int) {
	for _, item := range k.neighbours() {
		if own := k.editor.Outer(item).End; own < k.span.Start && item != k.own {
			end = max(end, own)
		}
	}
	return end
}

func takesWellKnownKeys(part *resource.Part) bool {
	return part.IsMap() && validation.RoleOfKeys(part) != ""
}

func isUnquoted(node *syntax.Node) bool { return node.Local.Inner == node.Local.Span }

// objectAround finds the literal under the cursor that gives a part its entries: its own, or one that is spread into it.
func objectAround(file *syntax.File, part *resource.Part, offset int) *syntax.Node {
	if braces := part.Value.Literal(); isObjectToBe(braces) && holds(file, braces, offset) {
		return braces
	}
	var inner *syntax.Node
	for _, literal := range append([]*syntax.Node{part.Fields.Object}, part.Fields.Sources...) {
		isAround := (literal.Is(syntax.Object) || isObjectToBe(literal)) && holds(file, literal, offset)
		if isAround && (inner == nil || inner.Holds(literal)) {
			inner = literal
		}
	}
	return inner
}

// isObjectToBe tells braces whose first key has no colon yet.
func isObjectToBe(node *syntax.Node) bool { return edit.IsBraced(node) && len(node.Items) <= 1 }

// writtenElsewhere is the place of a key that a statement gives the object, as in spec["key"] = value.
func (k keyCompleter) writtenElsewhere(offset int) *place {
	for _, field := range k.part.Fields.All {
		if key := field.KeyNode; key.Is(syntax.String) && k.editor.Holds(key) && k.editor.Inner(key).Touches(offset) {
			k.object = key.Parent
			k.own = field.Entry
			k.span, k.quoted = k.editor.Inner(key), true
			return &place{node: key.Parent, span: k.span, items: k.items}
		}
	}
	return nil
}

// mayPrecede reports whether an entry can stand before an item. No keyword stands before a positional argument.
func mayPrecede(object, item *syntax.Node) bool {
	isPositional := item.Is(syntax.Spread) && item.Value != nil && item.Local.Outer == item.Value.Local.Outer
	return !object.Has(syntax.Keywords) || !isPositional
}

// isGap reports whether a new entry can start at an offset that touches none.
func isGap(file *syntax.File, object *syntax.Node, offset int) bool {
	isSet := object.Is(syntax.List) && len(object.Items) > 0
	if object.Has(syntax.Embedded) || isSet || inComment(file, offset) {
		return false
	}
	before := strings.TrimRight(file.Source[:offset], " \t")
	return strings.ContainsAny(before[len(before)-1:], "{(,\n")
}

// keyOf is what an item of an object has in its key's place while that is being typed.
func keyOf(editor *edit.Editor, item *syntax.Node) *syntax.Node {
	isBareSpread := item.Is(syntax.Spread) && item.Value != nil && item.Local.Span == item.Value.Local.Span
	switch {
	case item.Is(syntax.Entry) && item.Head.Is(syntax.Join) && !item.Head.IsTemplate() && len(item.Head.Items) > 0:
		return item.Head.Items[0] // without its comma, Python joins it to the next key
	case item.Is(syntax.Entry):
		return item.Head
	case isBareSpread && editor.IsUndeclared(item.Value):
		return item.Value // a word among the arguments of dict
	}
	return item
}

func holds(file *syntax.File, object *syntax.Node, offset int) bool {
	if !file.Holds(object) {
		return false
	}
	span := file.Span(object)
	if object.Has(syntax.Embedded) {
		return span.Touches(offset)
	}
	return span.Start < offset && offset < span.End
}

func inComment(file *syntax.File, offset int) bool {
	return slices.ContainsFunc(file.Comments, func(comment text.Span) bool { return comment.Start < offset && offset <= comment.End })
}
