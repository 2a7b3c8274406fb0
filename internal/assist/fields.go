package assist

import (
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/edit"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
)

// bodyPlace finds the value or the key under the cursor, in the innermost part of a body that holds it.
func (a Assistant) bodyPlace(program *resource.Program, offset int) *place {
	editor := program.Editor
	for _, part := range slices.Backward(program.Parts) {
		if node := written(editor.File, part.Value.At(), part.Value.Literal(), offset); node != nil && part.Parent != nil {
			return a.fieldValuePlace(editor, part, node, offset)
		}
		if here := a.keyPlace(editor, part, offset); here != nil {
			return here
		}
	}
	return nil
}

func (a Assistant) fieldValuePlace(editor *edit.Editor, part *resource.Part, node *syntax.Node, offset int) *place {
	schema := part.Schema
	if schema.Type == index.String || schema.Type == index.IntOrString {
		return valuePlace(editor, node, offset, func() []Item { return a.valueItems(part) })
	}
	if !part.Untyped {
		return nil // the language's own server knows as much
	}
	// The rest is written without quotes. In YAML, a half-typed word reads as a string.
	isWord := editor.IsUndeclared(node) || node.Is(syntax.Bool) || node.Has(syntax.Embedded) && node.Local.Inner == node.Local.Span
	if !isWord || node.Parent.Has(syntax.Shorthand) || node.Has(syntax.Embedded) && schema.Type == index.Object {
		return nil
	}
	return &place{node: node.Parent, span: editor.Span(node), items: func(string) []Item {
		manner, values := editor.MannerAt(node, part.Translated), schema.Enum
		if schema.Type == index.Boolean {
			values = []string{manner.Write(true), manner.Write(false)}
		}
		var items []Item
		for _, value := range values {
			if strings.Trim(value, "-0123456789") == "" || schema.Type == index.Boolean {
				items = append(items, Item{Label: value, Kind: ValueItem, Edit: text.Edit{Span: editor.Span(node), Text: value}})
			}
		}
		manner.Keywords = false // the keys are those of a new object
		if required := (sketcher{part.Kind, manner}).required(schema, nonePresent, 0); len(required) > 0 && !manner.YAML {
			items = append(items, skeletonItem(part, required, editor.Span(node), manner.Write(required)))
		}
		return items
	}}
}
