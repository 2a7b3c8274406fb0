package assist

import (
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/sites"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
)

// keyPlace is the place of a key in an object: an entry's, a word that stands alone, or a gap.
func (a Assistant) keyPlace(file *syntax.File, part *sites.Part, offset int) *place {
	object := part.Fields.Object
	if part.Parent != nil && object == nil {
		if object = syntax.Resolve(part.Node); !file.IsBraced(object) || len(object.Items) > 1 {
			return nil
		}
	}
	if object == nil || part.Parameters || len(part.Schema.Fields) == 0 || !holds(object, offset) {
		return nil
	}
	k := keyCompleter{Assistant: a, file: file, part: part, object: object, span: text.At(offset)}
	for _, item := range object.Items {
		key := keyOf(item)
		switch {
		case !item.Outer.Touches(offset):
			if !mayPrecede(object, item) && offset < item.Outer.Start {
				return nil
			}
			continue
		case key.Has(syntax.Scattered):
			return nil
		case key.Is(syntax.String) && key.Inner.Touches(offset) && key.Inner != key.Span:
			k.span, k.quoted = key.Inner, true
		case (key.Is(syntax.Word) || key.Is(syntax.Name) || key.Is(syntax.String)) && key.Span.Touches(offset):
			k.span = key.Span
		default:
			return nil
		}
		k.own = item
	}
	if k.own == nil && !isGap(file, object, offset) {
		return nil
	}
	return &place{node: object, span: k.span, items: k.items}
}

// mayPrecede reports whether an entry can stand before an item. No keyword stands before a positional argument.
func mayPrecede(object, item *syntax.Node) bool {
	isPositional := item.Is(syntax.Spread) && item.Value != nil && item.Outer == item.Value.Outer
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
func keyOf(item *syntax.Node) *syntax.Node {
	switch {
	case item.Is(syntax.Entry) && item.Head.Is(syntax.Join) && len(item.Head.Items) > 0:
		return item.Head.Items[0] // without its comma, Python joins it to the next key
	case item.Is(syntax.Entry):
		return item.Head
	case item.Is(syntax.Spread) && item.Value != nil && item.Span == item.Value.Span && item.Value.Binding == nil:
		return item.Value // a word among the arguments of dict
	}
	return item
}

func holds(object *syntax.Node, offset int) bool {
	if object.Has(syntax.Embedded) {
		return object.Span.Touches(offset)
	}
	return object.Span.Start < offset && offset < object.Span.End && !object.Has(syntax.Merged)
}

func inComment(file *syntax.File, offset int) bool {
	return slices.ContainsFunc(file.Comments, func(comment text.Span) bool { return comment.Start < offset && offset <= comment.End })
}

type keyCompleter struct {
	Assistant
	file   *syntax.File
	part   *sites.Part
	object *syntax.Node
	// own is the item under the cursor, if any, and span the text of its key. Quoted means that span lies within quotes.
	own    *syntax.Node
	span   text.Span
	quoted bool
}

func (k keyCompleter) present(name string) bool {
	return slices.ContainsFunc(k.part.Fields.All, func(field syntax.Field) bool {
		return field.Entry != k.own && k.part.FieldName(field.Key) == name
	})
}

// items writes whole entries, unless only a key fits before the rest of the text.
func (k keyCompleter) items(rest string) []Item {
	sketch := sketcher{k.part.Kind, k.file.MannerAt(k.object, false)}
	keyOnly := k.quoted || k.own != nil && hasValue(rest)
	ending := ""
	if !sketch.manner.YAML && !k.file.Language.EndsItem(rest) {
		ending = ","
	}
	var items []Item
	for _, name := range k.part.Schema.FieldNames() {
		isStatus := name == "status" && k.part.Parent == nil
		if isStatus || k.present(name) || !sketch.manner.CanSpell(name, true) || text.Printable(name) != name {
			continue
		}
		item := k.field(name)
		switch {
		case k.quoted:
			item.Edit = text.Edit{Span: k.span, Text: syntax.Escape(name)}
		case keyOnly || k.isShorthandFor(name):
			item.Edit = text.Edit{Span: k.span, Text: sketch.manner.BareKey(name)}
		default:
			item.write(k.span, sketch.manner.Key(name)+sketch.manner.Write(sketch.empty(k.part.Schema.Fields[name]))+ending)
		}
		items = append(items, item)
	}
	required := sketch.required(k.part.Schema, k.present, 0)
	if len(required) > 0 && !keyOnly && !k.part.Site.Patch && !k.object.Has(syntax.Rigid|syntax.Flow) {
		items = append(items, skeletonItem(k.part, required, k.span, k.entries(required, sketch.manner)+ending))
	}
	if slices.ContainsFunc(k.object.Items, k.lacksComma) {
		for i := range items {
			items[i].Further = k.commaBefore()
		}
	}
	return items
}

func hasValue(rest string) bool {
	rest = strings.TrimLeft(rest, " \t\r\n")
	return rest != "" && strings.ContainsAny(rest[:1], ":=(<]")
}

func (k keyCompleter) isShorthandFor(name string) bool {
	return k.own.Has(syntax.Shorthand) && k.own.Text == name && k.own.Value.Binding != nil
}

// lacksComma reports whether an item is the one before a gap, and no comma has ended it yet.
func (k keyCompleter) lacksComma(item *syntax.Node) bool {
	if k.own != nil || item.Outer.End > k.span.Start {
		return false
	}
	return k.file.Language.NextCode(k.file.Source[item.Outer.End:k.span.Start]) == ""
}

func (k keyCompleter) commaBefore() []text.Edit {
	above := k.object.Items[slices.IndexFunc(k.object.Items, k.lacksComma)]
	return []text.Edit{{Span: text.At(above.Outer.End), Text: ","}}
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

func (k keyCompleter) entries(all syntax.Entries, manner syntax.Manner) string {
	// A client indents further lines like the first, but knows nothing of a list's dash.
	lead := k.file.Source[text.LineStart(k.file.Source, k.span.Start):k.span.Start]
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
