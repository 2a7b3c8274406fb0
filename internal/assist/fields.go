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
	for _, part := range slices.Backward(program.Described()) {
		if node := valueAt(editor.File, part, offset); node != nil && part.Parent != nil && !isLoneKey(editor, node) {
			return a.fieldValuePlace(program, part, node, offset)
		}
		if here := a.keyPlace(program, part, offset); here != nil {
			return here
		}
	}
	return nil
}

// isLoneKey tells a key that has no value yet, and so reads as a shorthand entry.
func isLoneKey(editor *edit.Editor, word *syntax.Node) bool {
	return word.Parent.Has(syntax.Shorthand) && editor.IsUndeclared(word)
}

// valueAt is where a part's value is written, if that is at an offset. An argument that it is only made from does not count.
func valueAt(file *syntax.File, part *resource.Part, offset int) *syntax.Node {
	if part.Value.Derived() && part.Value.Passed() {
		return nil
	}
	return writtenAt(file, part.Value.At(), part.Value.Literal(), offset)
}

func (a Assistant) fieldValuePlace(program *resource.Program, part *resource.Part, node *syntax.Node, offset int) *place {
	editor, schema := program.Editor, part.Schema
	if namesOtherObject(part) {
		return otherObjectPlace(program, part, node, offset)
	}
	if schema.Type == index.String || schema.Type == index.IntOrString {
		return valuePlace(editor, node, offset, func() []Item { return a.valueItems(program, part) })
	}
	if !part.Untyped {
		return nil // the language's own server knows as much
	}
	// The rest is written without quotes. In YAML, a half-typed word reads as a string.
	inYAML := node.Has(syntax.Embedded)
	isPlainScalar := inYAML && isUnquoted(node)
	isWord := editor.IsUndeclared(node) || node.Is(syntax.Bool) || isPlainScalar
	if !isWord || node.Parent.Has(syntax.Shorthand) {
		return nil
	}
	if inYAML && schema.Type == index.Object {
		return nil // the word is its first key
	}
	span := editor.Span(node)
	items := func(string) []Item {
		manner := editor.MannerAt(node, part.Translated).Within()
		if inYAML {
			return unquotedItems(part.Schema, span, manner)
		}
		return append(unquotedItems(part.Schema, span, manner), skeletonOf(part, span, manner)...)
	}
	return &place{node: node.Parent, span: span, items: items}
}

// unquotedItems lists the booleans or the integers that a value may be.
func unquotedItems(schema *index.Schema, span text.Span, manner edit.Manner) []Item {
	var items []Item
	for _, value := range unquotedValues(schema, manner) {
		items = append(items, Item{Label: value, Kind: ValueItem, Edit: text.Edit{Span: span, Text: value}})
	}
	return items
}

// skeletonOf gives nothing for a part that requires no field.
func skeletonOf(part *resource.Part, span text.Span, manner edit.Manner) []Item {
	required := sketcher{kind: part.Kind, manner: manner}.required(part.Schema, nonePresent, 0)
	if len(required) == 0 {
		return nil
	}
	return []Item{skeletonItem(part, required, span, manner.Write(required))}
}

func unquotedValues(schema *index.Schema, manner edit.Manner) []string {
	if schema.Type == index.Boolean {
		return []string{manner.Write(true), manner.Write(false)}
	}
	isNoInteger := func(value string) bool { return strings.Trim(value, "-0123456789") != "" }
	return slices.DeleteFunc(slices.Clone(schema.Enum), isNoInteger)
}
