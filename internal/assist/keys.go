package assist

import (
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/edit"
	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
	"pulumi-k8s-ls/internal/validation"
)

// keyPlace is the place of a key in an object: an entry's, a word that stands alone, or a gap.
func (a Assistant) keyPlace(editor *edit.Editor, part *resource.Part, offset int) *place {
	// The fields of a typed class are left to the language's own server.
	hasFields := part.Untyped && !part.Parameters && len(part.Schema.Fields) > 0
	if !hasFields && (part.Schema.Values == nil || validation.RoleOfKeys(part) == "") {
		return nil
	}
	k := keyCompleter{Assistant: a, editor: editor, part: part, object: objectAround(editor.File, part, offset), span: text.At(offset)}
	if k.object == nil {
		return k.writtenElsewhere(offset)
	}
	for _, item := range k.object.Items {
		key := keyOf(editor, item)
		switch around := editor.Outer(item); {
		case !around.Touches(offset):
			if !mayPrecede(k.object, item) && offset < around.Start {
				return nil
			}
			continue
		case key.Has(syntax.Scattered):
			return nil
		case key.Is(syntax.String) && editor.Inner(key).Touches(offset) && key.Local.Inner != key.Local.Span:
			k.span, k.quoted = editor.Inner(key), true
		case (key.Is(syntax.Word) || key.Is(syntax.Name) || key.Is(syntax.String)) && editor.Touches(key, offset):
			k.span = editor.Span(key)
		default:
			return nil
		}
		k.own = item
	}
	if k.own == nil && !isGap(editor.File, k.object, offset) {
		return nil
	}
	return &place{node: k.object, span: k.span, items: k.items}
}

// objectAround finds the literal under the cursor that gives a part its entries: its own, or one that is spread into it.
func objectAround(file *syntax.File, part *resource.Part, offset int) *syntax.Node {
	if braces := part.Value.Literal(); edit.IsBraced(braces) && len(braces.Items) <= 1 && holds(file, braces, offset) {
		return braces
	}
	var inner *syntax.Node
	for _, literal := range append([]*syntax.Node{part.Fields.Object}, part.Fields.Sources...) {
		if literal.Is(syntax.Object) && holds(file, literal, offset) && (inner == nil || inner.Holds(literal)) {
			inner = literal
		}
	}
	return inner
}

// writtenElsewhere is the place of a key that a statement gives the object, as in spec["key"] = value.
func (k keyCompleter) writtenElsewhere(offset int) *place {
	for _, field := range k.part.Fields.All {
		if key := field.KeyNode; key.Is(syntax.String) && k.editor.Holds(key) && k.editor.Inner(key).Touches(offset) {
			k.object, k.own, k.span, k.quoted = key.Parent, field.Entry, k.editor.Inner(key), true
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
	switch {
	case item.Is(syntax.Entry) && item.Head.Is(syntax.Join) && len(item.Head.Items) > 0:
		return item.Head.Items[0] // without its comma, Python joins it to the next key
	case item.Is(syntax.Entry):
		return item.Head
	case item.Is(syntax.Spread) && item.Value != nil && item.Local.Span == item.Value.Local.Span && editor.IsUndeclared(item.Value):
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

type keyCompleter struct {
	Assistant
	editor *edit.Editor
	part   *resource.Part
	object *syntax.Node
	// own is the item under the cursor, if any, and span the text of its key. Quoted means that span lies within quotes.
	own    *syntax.Node
	span   text.Span
	quoted bool
}

func (k keyCompleter) present(name string) bool {
	return slices.ContainsFunc(k.part.Fields.All, func(field eval.Field) bool {
		return field.Entry != k.own && k.part.FieldName(field.Key) == name
	})
}

// items writes whole entries, unless only a key fits before the rest of the text.
func (k keyCompleter) items(rest string) []Item {
	sketch := sketcher{k.part.Kind, k.editor.MannerAt(k.object, false)}
	keyOnly := k.quoted || k.own != nil && hasValue(rest)
	ending := ""
	if !sketch.manner.YAML && !k.editor.Grammar.EndsItem(rest) {
		ending = ","
	}
	var items []Item
	for _, item := range k.candidates() {
		name := item.Label
		isStatus := name == "status" && k.part.Parent == nil
		if isStatus || k.present(name) || !sketch.manner.CanSpell(name, true) || text.Printable(name) != name {
			continue
		}
		switch {
		case k.quoted:
			item.Edit = text.Edit{Span: k.span, Text: edit.Escape(name)}
		case keyOnly || k.isShorthandFor(name):
			item.Edit = text.Edit{Span: k.span, Text: sketch.manner.BareKey(name)}
		default:
			item.write(k.span, sketch.manner.Key(name)+sketch.manner.Write(sketch.empty(k.part.Schema.Field(name)))+ending)
		}
		items = append(items, item)
	}
	required := sketch.required(k.part.Schema, k.present, 0)
	if len(required) > 0 && !keyOnly && !k.part.IsPartial() && !k.object.Has(syntax.Rigid|syntax.Flow) {
		items = append(items, skeletonItem(k.part, required, k.span, k.entries(required, sketch.manner)+ending))
	}
	if slices.ContainsFunc(k.object.Items, k.lacksComma) {
		for i := range items {
			items[i].Further = k.commaBefore()
		}
	}
	return items
}

// candidates lists the object's fields, or the well-known keys of a map.
func (k keyCompleter) candidates() []Item {
	if len(k.part.Schema.Fields) == 0 {
		return k.wellKnownItems(validation.RoleOfKeys(k.part))
	}
	var items []Item
	for _, name := range likeliestFirst(k.part.Schema) {
		if index.LifeOf(k.part.Schema.Name, name).Covers(k.Target.Release) {
			items = append(items, k.field(name))
		}
	}
	return items
}

// usualMetadata is what people write there. A cluster fills in most of the rest.
var usualMetadata = []string{"name", "namespace", "labels", "annotations"}

func likeliestFirst(schema *index.Schema) []string {
	names := schema.FieldNames()
	if strings.TrimSuffix(schema.ShortName(), "Patch") != "ObjectMeta" {
		return names
	}
	return slices.Concat(usualMetadata, slices.DeleteFunc(names, func(name string) bool { return slices.Contains(usualMetadata, name) }))
}

func hasValue(rest string) bool {
	rest = strings.TrimLeft(rest, " \t\r\n")
	return rest != "" && strings.ContainsAny(rest[:1], ":=(<]")
}

func (k keyCompleter) isShorthandFor(name string) bool {
	return k.own.Has(syntax.Shorthand) && k.own.Text == name && !k.editor.IsUndeclared(k.own.Value)
}

// lacksComma reports whether an item is the one before a gap, and no comma has ended it yet.
func (k keyCompleter) lacksComma(item *syntax.Node) bool {
	if k.own != nil || k.editor.Outer(item).End > k.span.Start {
		return false
	}
	return k.editor.Grammar.NextCode(k.editor.Source[k.editor.Outer(item).End:k.span.Start]) == ""
}

func (k keyCompleter) commaBefore() []text.Edit {
	above := k.object.Items[slices.IndexFunc(k.object.Items, k.lacksComma)]
	return []text.Edit{{Span: text.At(k.editor.Outer(above).End), Text: ","}}
}

func (k keyCompleter) field(name string) Item {
	item := Item{Label: name, Kind: FieldItem, Detail: fieldDetail(k.part.Schema, name)}
	item.document = func() string {
		p := &page{Format: k.Format}
		p.describe(summary(description(k.part.Kind, k.part.Schema.Fields[name], append(k.part.Path(), name)...)))
		return p.String()
	}
	return item
}

func (k keyCompleter) entries(all edit.Entries, manner edit.Manner) string {
	// A client indents further lines like the first, but knows nothing of a list's dash.
	lead := k.editor.Source[text.LineStart(k.editor.Source, k.span.Start):k.span.Start]
	nextLine := "\n" + strings.Repeat(" ", len(strings.TrimLeft(lead, " \t")))
	separator := ", "
	if manner.YAML {
		separator = nextLine
	}
	written := make([]string, len(all))
	for i, entry := range all {
		written[i] = manner.Entry(entry.Key, entry.Value, nextLine)
	}
	return strings.Join(written, separator)
}
