package assist

import (
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/sites"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
)

// bodyPlace finds the value or the key under the cursor, in the innermost part of a body that holds it.
func (a Assistant) bodyPlace(program *sites.Program, offset int) *place {
	file := program.File
	for _, part := range slices.Backward(program.Parts) {
		if node := written(part.Node, offset); node != nil && part.Parent != nil {
			return a.fieldValuePlace(file, part, node, offset)
		}
		if here := a.keyPlace(file, part, offset); here != nil {
			return here
		}
	}
	return nil
}

func (a Assistant) fieldValuePlace(file *syntax.File, part *sites.Part, node *syntax.Node, offset int) *place {
	schema := part.Schema
	if schema.Type == index.String || schema.Type == index.IntOrString {
		return valuePlace(file, node, offset, func() []Item {
			items := make([]Item, len(schema.Enum))
			for i, value := range schema.Enum {
				if items[i] = (Item{Label: value, Kind: ValueItem}); strings.Trim(schema.Default, `"`) == value {
					items[i].Detail = "default"
				}
			}
			return items
		})
	}
	// The rest is written without quotes. In YAML, a half-typed word reads as a string.
	isWord := node.Is(syntax.Name) && node.Binding == nil || node.Is(syntax.Bool) || node.Has(syntax.Embedded) && node.Inner == node.Span
	if !isWord || node.Parent.Has(syntax.Shorthand) || node.Has(syntax.Embedded) && schema.Type == index.Object {
		return nil
	}
	return &place{node: node.Parent, span: node.Span, items: func() []Item {
		manner, values := file.MannerAt(node, part.Translated), schema.Enum
		if schema.Type == index.Boolean {
			values = []string{manner.Write(true), manner.Write(false)}
		}
		var items []Item
		for _, value := range values {
			if strings.Trim(value, "-0123456789") == "" || schema.Type == index.Boolean {
				items = append(items, Item{Label: value, Kind: ValueItem, Edit: text.Edit{Span: node.Span, Text: value}})
			}
		}
		if required := skeleton(part.Kind, schema, nil, 0); len(required) > 0 && !manner.YAML {
			items = append(items, skeletonItem(part, required, node.Span, manner.Write(required)))
		}
		return items
	}}
}

// keyPlace is the place of a key in an object: an entry's, a word that stands alone, or a gap.
func (a Assistant) keyPlace(file *syntax.File, part *sites.Part, offset int) *place {
	object := part.Fields.Object
	if part.Parent != nil && object == nil {
		// Python reads braces around a lone string as a set.
		if object = syntax.Resolve(part.Node); !object.Is(syntax.List) || file.Source[object.Span.Start] != '{' {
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
			continue
		case key.Is(syntax.String) && key.Inner.Touches(offset) && key.Inner != key.Span:
			k.span, k.quoted = key.Inner, true
		case (key.Is(syntax.Word) || key.Is(syntax.Name) || key.Is(syntax.String)) && key.Span.Touches(offset):
			k.span = key.Span
		default:
			return nil
		}
		k.own = item
	}
	before := strings.TrimRight(file.Source[:offset], " \t")
	if k.own == nil && (object.Has(syntax.Embedded) || !strings.ContainsAny(before[len(before)-1:], "{(,\n") || inComment(file, offset)) {
		return nil
	}
	return &place{node: object, span: k.span, items: k.items}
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

func (k keyCompleter) items() []Item {
	schema, manner := k.part.Schema, k.file.MannerAt(k.object, false)
	var items []Item
	for _, name := range schema.FieldNames() {
		isStatus := name == "status" && k.part.Parent == nil
		if isStatus || k.present(name) || !manner.CanSpell(name, true) || text.Printable(name) != name {
			continue
		}
		item := Item{Label: name, Kind: FieldItem, Detail: fieldDetail(schema, name),
			Edit: text.Edit{Span: k.span, Text: manner.BareKey(name)}}
		if k.quoted {
			item.Edit.Text = syntax.Escape(name)
		}
		item.document = func() string {
			p := &page{Format: k.Format}
			p.describe(summary(description(k.part.Kind, schema.Fields[name], append(k.part.Path(), name)...)))
			return p.String()
		}
		items = append(items, item)
	}
	required := skeleton(k.part.Kind, schema, k.present, 0)
	if len(required) > 0 && !k.quoted && !k.part.Site.Patch {
		separator := ", "
		nextLine := "\n" // a client indents further lines like the first
		if manner.YAML {
			separator = nextLine
		}
		entries := make([]string, len(required))
		for i, entry := range required {
			entries[i] = manner.Entry(entry.Key, entry.Value, nextLine)
		}
		items = append(items, skeletonItem(k.part, required, k.span, strings.Join(entries, separator)))
	}
	return items
}
