package syntax

import (
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"pulumi-k8s-ls/internal/text"
)

// SetString makes a string, or whatever yields one, have another value. A constant with no other user
// changes where it is defined. It gives nothing if the value cannot be written there.
func (f *File) SetString(node *Node, value string) []text.Edit {
	if literal := node.Binding.constant(); literal.Is(String) && len(node.Binding.Uses) == 1 && !node.Binding.Exported {
		node = literal
	}
	if node.Has(Scattered) || node.Has(Embedded) && !(Manner{YAML: true}).CanSpell(value, false) {
		return nil
	}
	if node.Is(String) {
		return []text.Edit{{Span: node.Inner, Text: Escape(value)}}
	}
	return f.Replace(node, Str(value))
}

// Replace puts a value in a node's place.
func (f *File) Replace(node *Node, value Expr) []text.Edit {
	if node.Has(Scattered) {
		return nil
	}
	written := f.MannerAt(node, false).Write(value)
	if node.Parent.Has(Shorthand) {
		written = node.Text + ": " + written
	}
	return []text.Edit{{Span: node.Span, Text: written}}
}

// Code is a node's source, to be written elsewhere.
func (f *File) Code(node *Node) Code { return Code(node.Outer.In(f.Source)) }

// Rename changes an entry's key.
func (f *File) Rename(entry *Node, key string, manner Manner) []text.Edit {
	if manner.Snake {
		key = SnakeCase(key)
	}
	switch {
	case !manner.CanSpell(key, true) || entry.Head.Has(Scattered):
		return nil
	case entry.Head.Is(String):
		return []text.Edit{{Span: entry.Head.Inner, Text: Escape(key)}}
	case entry.Has(Shorthand):
		return []text.Edit{{Span: text.At(entry.Span.Start), Text: manner.Key(key)}}
	}
	return []text.Edit{{Span: entry.Head.Outer, Text: manner.BareKey(key)}}
}

// Editable reports whether entries can be put beside, and taken from, an entry's place.
func (f *File) Editable(entry *Node) bool {
	if !entry.Has(Embedded) {
		return !entry.Parent.Has(Incomplete)
	}
	lead := f.Source[text.LineStart(f.Source, entry.Span.Start):entry.Span.Start]
	return !entry.Parent.Has(Flow|Rigid) && strings.Trim(lead, " \t-") == ""
}

// nextLine starts a line at an entry's own indentation.
func (f *File) nextLine(entry *Node) string {
	indent := text.Indent(f.Source, entry.Span.Start)
	if entry.Has(Embedded) {
		lead := f.Source[text.LineStart(f.Source, entry.Span.Start):entry.Span.Start]
		indent += strings.Repeat(" ", utf8.RuneCountInString(lead[len(indent):]))
	}
	return text.Newline(f.Source) + indent
}

// Rewrite puts a new entry in an old one's place.
func (f *File) Rewrite(entry *Node, key string, value Expr, manner Manner) []text.Edit {
	return []text.Edit{{Span: entry.Span, Text: manner.Entry(key, value, f.nextLine(entry))}}
}

// InsertBefore adds an entry ahead of another, and ahead of the comments that introduce that one.
func (f *File) InsertBefore(entry *Node, key string, value Expr, manner Manner) []text.Edit {
	at, gap := entry.Span.Start, ", "
	if entry.Has(Embedded) {
		gap = f.nextLine(entry)
	} else if text.StartsLine(f.Source, at) {
		at, gap = f.aboveComments(at), ","+f.nextLine(entry)
	}
	return []text.Edit{{Span: text.At(at), Text: manner.Entry(key, value, f.nextLine(entry)) + gap}}
}

// commentsFrom is the index of the first comment that starts at an offset or later.
func (f *File) commentsFrom(offset int) int {
	return sort.Search(len(f.Comments), func(i int) bool { return f.Comments[i].Start >= offset })
}

func (f *File) aboveComments(offset int) int {
	for _, comment := range slices.Backward(f.Comments[:f.commentsFrom(offset)]) {
		if strings.TrimSpace(f.Source[comment.End:offset]) != "" || !text.StartsLine(f.Source, comment.Start) {
			break
		}
		offset = comment.Start
	}
	return offset
}

// Append adds code as the last items of a list or an object, or the last arguments of a call.
func (f *File) Append(owner *Node, added ...string) []text.Edit {
	var last *Node
	code := strings.Join(added, ", ")
	items := owner.Items
	if owner.Is(Call) && owner.Value != nil {
		items = append(items[:len(items):len(items)], owner.Value.Items...)
	}
	for _, item := range items {
		if last == nil || item.Outer.End > last.Outer.End {
			last = item
		}
	}
	if last == nil {
		return []text.Edit{{Span: text.At(owner.Span.End - 1), Text: code}}
	}
	end, lineEnd := last.Outer.End, text.LineEnd(f.Source, last.Outer.End)
	if !text.StartsLine(f.Source, last.Outer.Start) || lineEnd >= owner.Span.End || f.inComment(lineEnd) {
		return []text.Edit{{Span: text.At(end), Text: ", " + code}}
	}
	code = strings.Join(added, ","+f.nextLine(last))
	if f.afterComma(end) > end {
		return []text.Edit{{Span: text.At(lineEnd), Text: f.nextLine(last) + code + ","}}
	}
	return []text.Edit{{Span: text.At(end), Text: ","}, {Span: text.At(lineEnd), Text: f.nextLine(last) + code}}
}

// inComment reports whether a line break lies within a block comment.
func (f *File) inComment(offset int) bool {
	i := f.commentsFrom(offset)
	return i > 0 && offset < f.Comments[i-1].End-1
}

// afterComma steps over the comma that follows an item, if there is one.
func (f *File) afterComma(offset int) int {
	at := offset
	for _, comment := range f.Comments[f.commentsFrom(offset):] {
		if strings.TrimSpace(f.Source[at:comment.Start]) != "" {
			break
		}
		at = comment.End
	}
	if rest := strings.TrimLeft(f.Source[at:], " \t\r\n"); strings.HasPrefix(rest, ",") {
		return len(f.Source) - len(rest) + 1
	}
	return offset
}

// Remove takes an entry out of its object. A comment beside it stays.
func (f *File) Remove(entry *Node) []text.Edit {
	span := entry.Span
	if !entry.Has(Embedded) {
		return f.removeItem(span)
	}
	if !text.StartsLine(f.Source, span.Start) { // it follows a list's dash, which the next entry takes over
		rest := f.Source[text.NextLine(f.Source, span.End):]
		span.End = len(f.Source) - len(strings.TrimLeft(rest, " \t"))
		return []text.Edit{{Span: span}}
	}
	return []text.Edit{{Span: f.Line(span)}}
}

func (f *File) removeItem(span text.Span) []text.Edit {
	comma := f.afterComma(span.End)
	if comma > span.End && strings.Trim(f.Source[span.End:comma], " \t,") != "" {
		return []text.Edit{{Span: span}, {Span: text.Span{Start: comma - 1, End: comma}}}
	}
	if comma == span.End && !text.StartsLine(f.Source, span.Start) { // the last on its line: take the comma before it
		if before := strings.TrimRight(f.Source[:span.Start], " \t"); strings.HasSuffix(before, ",") {
			span.Start = len(before) - 1
		}
		return []text.Edit{{Span: span}}
	}
	span.End = comma
	return []text.Edit{{Span: f.Line(span)}}
}

// Line widens a span that is to be deleted: to its whole lines if it has them to itself, else by the blank beside it.
func (f *File) Line(span text.Span) text.Span {
	switch starts, ends := text.StartsLine(f.Source, span.Start), text.EndsLine(f.Source, span.End); {
	case starts && ends:
		return text.Span{Start: text.LineStart(f.Source, span.Start), End: text.NextLine(f.Source, span.End)}
	case ends:
		span.Start = len(strings.TrimRight(f.Source[:span.Start], " \t"))
	default:
		span.End = len(f.Source) - len(strings.TrimLeft(f.Source[span.End:], " \t"))
	}
	return span
}

// MergeDeletions joins deletions that overlap, as those of neighbouring entries may.
func MergeDeletions(edits []text.Edit) ([]text.Edit, bool) {
	sorted, _ := text.Normalize(edits)
	var merged []text.Edit
	for _, edit := range sorted {
		if last := len(merged) - 1; last >= 0 && edit.Text == "" && merged[last].Text == "" && edit.Start < merged[last].End {
			merged[last].End = max(merged[last].End, edit.End)
			continue
		}
		merged = append(merged, edit)
	}
	return text.Normalize(merged)
}
