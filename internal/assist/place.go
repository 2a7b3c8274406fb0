package assist

import (
	"strings"

	"pulumi-k8s-ls/internal/edit"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
)

// place is a spot where something can be completed.
type place struct {
	// node is the object or the call around it, and span the text that an item replaces.
	node *syntax.Node
	span text.Span
	// above is the end of the item before a key, or 0.
	above int
	// items is given the text after the span, as it stands before any repair.
	items func(rest string) []Item
	// namesOtherObject means that the items come from the rest of the program.
	namesOtherObject bool
}

func (p *place) sound() bool { return !p.node.Has(syntax.Incomplete) || p.node.Has(syntax.Embedded) }

// runsIntoCode tells a string that lacks its closing quote, and so ends at the quote that opens the next one.
func (p *place) runsIntoCode(source string, offset int) bool {
	return strings.ContainsAny(source[offset:max(offset, p.span.End)], " ,)]}")
}

func (a Assistant) placeAt(program *resource.Program, offset int) *place {
	if here := a.slotPlace(program, offset); here != nil {
		return here
	}
	return a.bodyPlace(program, offset)
}

// slotPlace is the place of an apiVersion, a kind or a group.
func (a Assistant) slotPlace(program *resource.Program, offset int) *place {
	site, which, node := slotAt(program, offset)
	if site == nil {
		return nil
	}
	here := valuePlace(program.Editor, node, offset, func() []Item { return a.names(program, site, which) })
	if here == nil {
		return nil
	}
	if around := site.Named().Node; program.File.Holds(around) && around.Holds(node) {
		here.node = around
	}
	return here
}

// valuePlace is the place in a string, or at a word that is to become one. Each item writes its label there.
func valuePlace(editor *edit.Editor, node *syntax.Node, offset int, list func() []Item) *place {
	node, commas := itemAt(editor, node, offset)
	span := editor.Inner(node)
	switch {
	case node.Has(syntax.Scattered), isPastedTogether(editor, node):
		return nil
	case node.Is(syntax.String) && span.Touches(offset) && isOneLine(span.In(editor.Source)):
	case editor.IsUndeclared(node) && !node.Parent.Has(syntax.Shorthand) && !followsKeyword(node):
		span = editor.Span(node)
	default:
		return nil
	}
	items := func(string) []Item {
		written := writingLabels(list(), node, span, editor)
		for i := range written {
			written[i].Further = append(written[i].Further, commas...)
		}
		return written
	}
	return &place{node: node.Parent, span: span, items: items}
}

// followsKeyword tells a word among a call's arguments that can only become a keyword.
func followsKeyword(word *syntax.Node) bool {
	if !word.Parent.Is(syntax.Call) {
		return false
	}
	keywords := word.Parent.Value
	return keywords.Has(syntax.Keywords) && len(keywords.Items) > 0 && keywords.Items[0].Local.Span.Start < word.Local.Span.Start
}

// itemAt is the string at an offset, with the commas that it lacks, where Python has joined a list's item to those on other lines.
func itemAt(editor *edit.Editor, node *syntax.Node, offset int) (item *syntax.Node, commas []text.Edit) {
	if !node.Is(syntax.Join) || node.Has(syntax.Sum) || !node.Parent.Is(syntax.List) || len(node.Items) != 2 {
		return node, nil
	}
	gap := text.Span{Start: editor.Span(node.Items[0]).End, End: editor.Span(node.Items[1]).Start}
	for _, part := range node.Items {
		isAtCursor := part.Is(syntax.String) && !part.Has(syntax.Piece) && editor.Inner(part).Touches(offset)
		if isAtCursor && gap.Len() > 0 && !isOneLine(gap.In(editor.Source)) {
			return part, []text.Edit{{Span: text.At(gap.Start), Text: ","}}
		}
	}
	return node, nil
}

// isPastedTogether tells a scalar of YAML that a program's string fills in, and whose code is the language's own server's.
func isPastedTogether(editor *edit.Editor, node *syntax.Node) bool {
	written := editor.Inner(node).In(editor.Source)
	return node.Has(syntax.Embedded) && written != node.Text && strings.Contains(written, "{")
}

// writingLabels has each item put its label in a span of a node, as a string. It drops those that cannot stand there.
func writingLabels(items []Item, node *syntax.Node, span text.Span, editor *edit.Editor) []Item {
	var written []Item
	manner := editor.MannerAt(node, false)
	for _, item := range items {
		if code := labelAt(node, item.Label, manner, editor.Grammar); code != "" {
			item.Edit = text.Edit{Span: span, Text: code}
			written = append(written, item)
		}
	}
	return written
}

// labelAt spells a label for the place of a node. It is empty if there is no safe way.
func labelAt(node *syntax.Node, label string, manner edit.Manner, grammar *syntax.Grammar) string {
	isPlainScalar := node.Has(syntax.Embedded) && isUnquoted(node)
	hasQuotes := node.Is(syntax.String) && !isPlainScalar
	needsQuotes := !manner.CanSpellValue(label)
	switch {
	case !text.IsPrintable(label), needsQuotes && !edit.IsQuotable(label):
		return ""
	case hasQuotes:
		return edit.Escape(label)
	case !needsQuotes:
		return manner.Write(edit.Str(label))
	case grammar.IsData(): // in a program, quotes might end the string around the YAML
		return `"` + label + `"`
	}
	return ""
}

func isOneLine(code string) bool { return !strings.ContainsAny(code, "\r\n") }

func (p *place) complete(source string, offset int, repair syntax.Repair) Completions {
	// The protocol wants an item's range on one line.
	if p == nil || !isOneLine(repair.Undo(p.span).In(source)) {
		return Completions{}
	}
	items := p.items(source[repair.Undo(p.span).End:])
	incomplete := len(items) > maxItems
	typed := strings.ToLower(source[min(p.span.Start, offset):offset])
	if incomplete {
		items = matching(items, typed)
	}
	items = stemFirst(items, typed)
	items = items[:min(len(items), maxItems)]
	for i := range items {
		item := &items[i]
		item.Edit.Span = repair.Undo(item.Edit.Span)
		item.Edit.Text = repair.Opener + item.Edit.Text + repair.Closer
		if item.Snippet != "" {
			item.Snippet = repair.Opener + item.Snippet + repair.Closer
		}
		for j := range item.Further {
			item.Further[j].Span = repair.Undo(item.Further[j].Span)
		}
		if repair.AddsComma && p.above > 0 {
			item.Further = append(item.Further, text.Edit{Span: text.At(p.above), Text: ","})
		}
		if item.document != nil {
			item.Documentation = item.document()
		}
	}
	return Completions{items, incomplete}
}
