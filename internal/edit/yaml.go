package edit

import (
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
)

// This file edits the entries of YAML, where blocks go by their indentation and nothing marks the end of a value.

// Taken is the value of an entry of YAML, to be written under another key.
type Taken struct {
	// above is the comments that introduce the entry, and text what follows its colon. Their further lines start with nextLine.
	above, text, nextLine string
	isInBrackets          bool
}

// Take lifts an entry's value out, for an entry that then goes by RemoveTaken or RewriteTaken. It gives nil if that cannot be done.
func (e *Editor) Take(entry *syntax.Node) Expr {
	if !entry.Has(syntax.Embedded) {
		return e.Code(entry.Value)
	}
	if !e.Holds(entry) || !isSeparable(entry) || hasAliasOfNeighbour(entry) || entry.Value.Local.Span.Len() == 0 {
		return nil
	}
	if entry.Parent.Has(syntax.Flow) {
		return Taken{text: " " + string(e.Code(entry.Value)), isInBrackets: true}
	}
	whole, key := e.takingComments(entry), e.Span(entry.Head)
	_, value, _ := strings.Cut(e.Source[key.End:whole.End], ":")
	return Taken{above: e.Source[whole.Start:key.Start], text: value, nextLine: e.nextLine(entry)}
}

// HasHole reports whether a program may paste text into some YAML. Further lines of that would not follow it to another indentation.
func (e *Editor) HasHole(node *syntax.Node) bool {
	isHole := func(inner *syntax.Node) bool { return inner.Is(syntax.Other) }
	return node.Has(syntax.Embedded) && !e.Grammar.IsData() && node.Contains(isHole)
}

// TakeAsList is Take for a value that becomes the one item of a list.
func (e *Editor) TakeAsList(entry *syntax.Node) Expr {
	value := e.Take(entry)
	taken, isYAML := value.(Taken)
	code := string(e.Code(entry.Value))
	switch {
	case value == nil || isYAML && entry.Value.Is(syntax.List):
		return nil
	case !isYAML:
		return Exprs{value}
	case entry.Value.Is(syntax.Object) && !entry.Value.Has(syntax.Flow):
		first := entry.Value.Items[0]
		if !first.Is(syntax.Entry) {
			return nil
		}
		inner, key := taken.nextLine+"  ", string(e.Code(first.Head))
		taken.text = reindented(reindented(taken.text, e.nextLine(first), inner), inner+key+":", taken.nextLine+"- "+key+":")
	case !entry.Value.Has(syntax.Flow) && strings.ContainsAny(code, ",[]{}"): // between brackets these mean something
		return nil
	default:
		toValue := e.Source[e.Span(entry.Head).End:e.Outer(entry.Value).Start]
		start := len(" ")
		if _, afterColon, _ := strings.Cut(toValue, ":"); !taken.isInBrackets {
			start = len(afterColon)
		}
		taken.text = taken.text[:start] + "[" + code + "]" + taken.text[start+len(code):]
	}
	return taken
}

// isSeparable reports whether all of an entry lies in its span, and nothing else needs an anchor in it.
func isSeparable(entry *syntax.Node) bool {
	return !entry.Contains(func(node *syntax.Node) bool {
		return node.Has(syntax.Shared|syntax.Incomplete) || node.Has(syntax.Flow) && node.Has(syntax.Rigid)
	})
}

// hasAliasOfNeighbour reports whether an entry uses an anchor under the same top-level key, which a move might put after it.
func hasAliasOfNeighbour(entry *syntax.Node) bool {
	top := entry
	for above := entry; above.Has(syntax.Embedded); above = above.Parent {
		if above.Is(syntax.Entry) {
			top = above
		}
	}
	return entry.Contains(func(node *syntax.Node) bool { return node.Is(syntax.Alias) && top.Holds(node.Value) })
}

// under writes the value under a key, with its lines at that entry's indentation.
func (t Taken) under(key, nextLine string) string {
	written := t.above + key + ":" + t.text
	if t.isInBrackets {
		return written
	}
	return reindented(written, t.nextLine, nextLine)
}

// reindented keeps each line's own end, since a file may have both sorts.
func reindented(lines, oldStart, newStart string) string {
	return strings.ReplaceAll(lines, strings.Replace(oldStart, "\r\n", "\n", 1), strings.Replace(newStart, "\r\n", "\n", 1))
}

// RewriteTaken is Rewrite for an entry whose value, with its comments, is written elsewhere.
func (e *Editor) RewriteTaken(entry *syntax.Node, key string, value Expr, manner Manner) []text.Edit {
	if !entry.Has(syntax.Embedded) {
		return e.rewriteCode(entry, key, value, manner)
	}
	return e.rewriteYAML(entry, key, value, manner, e.takingComments)
}

// RemoveTaken is Remove for such an entry.
func (e *Editor) RemoveTaken(entry *syntax.Node) []text.Edit {
	if !entry.Has(syntax.Embedded) {
		return e.removeItem(e.Span(entry))
	}
	return e.removeYAML(entry, e.takingComments)
}

// clearing gives the edit that clears an entry of a block away, with the comment beside it. Its text is the comments that stay.
type clearing func(entry *syntax.Node) text.Edit

func (e *Editor) takingComments(entry *syntax.Node) text.Edit {
	return text.Edit{Span: e.withCommentsAbove(e.withCommentBeside(e.Span(entry)))}
}

func (e *Editor) leavingComments(entry *syntax.Node) text.Edit {
	span := e.withCommentBeside(e.Span(entry))
	return text.Edit{Span: span, Text: e.liftedComments(span, entry)}
}

func (e *Editor) rewriteYAML(entry *syntax.Node, key string, value Expr, manner Manner, clearAway clearing) []text.Edit {
	if !isSeparable(entry) || !manner.takes(value) {
		return nil
	}
	written := manner.Entry(key, value, e.nextLine(entry))
	if entry.Parent.Has(syntax.Flow) {
		return e.unlessCommented(text.Edit{Span: e.Span(entry), Text: written}, entry)
	}
	cleared := clearAway(entry)
	cleared.Text += written
	return []text.Edit{cleared}
}

// unlessCommented gives up on an edit between brackets that would take a comment with it.
func (e *Editor) unlessCommented(one text.Edit, entry *syntax.Node) []text.Edit {
	if e.liftedComments(one.Span, entry.Parent) != "" {
		return nil
	}
	return []text.Edit{one}
}

func (e *Editor) removeYAML(entry *syntax.Node, clearAway clearing) []text.Edit {
	if !isSeparable(entry) {
		return nil
	}
	if entry.Parent.Has(syntax.Flow) {
		return e.unlessCommented(text.Edit{Span: e.withComma(entry)}, entry)
	}
	switch cleared := clearAway(entry); {
	case followsBlockScalar(entry) && (cleared.Text != "" || e.isBeforeGap(cleared.End)): // the scalar would take in what is left
		return nil
	case !text.StartsLine(e.Source, cleared.Start): // it follows a list's dash, which the next entry takes over
		rest := e.Source[text.NextLine(e.Source, cleared.End):]
		cleared.End = len(e.Source) - len(strings.TrimLeft(rest, " \t"))
		return []text.Edit{cleared}
	case cleared.Text != "":
		return []text.Edit{{Span: cleared.Span, Text: strings.TrimSpace(cleared.Text)}}
	default:
		return []text.Edit{{Span: e.SpanToDelete(cleared.Span)}}
	}
}

func followsBlockScalar(entry *syntax.Node) bool {
	at := slices.Index(entry.Parent.Items, entry)
	if at <= 0 {
		return false
	}
	last := entry.Parent.Items[at-1]
	for last.Is(syntax.Entry) || len(last.Items) > 0 {
		if last.Is(syntax.Entry) {
			last = last.Value
		} else {
			last = last.Items[len(last.Items)-1]
		}
	}
	return strings.ContainsAny(last.Written(), "|>") && (last.Has(syntax.Scattered) || last.Has(syntax.Incomplete))
}

// isBeforeGap reports whether the line after an offset's is blank or a comment.
func (e *Editor) isBeforeGap(offset int) bool {
	next := text.NextLine(e.Source, offset)
	line := strings.TrimSpace(e.Source[next:text.LineEnd(e.Source, next)])
	return next < len(e.Source) && (line == "" || line[0] == '#')
}

// withComma is an entry between brackets with the comma before it, or else the one after it.
func (e *Editor) withComma(entry *syntax.Node) text.Span {
	span, all := e.Span(entry), entry.Parent.Items
	if at := slices.Index(all, entry); at > 0 {
		span.Start = e.Span(all[at-1]).End
	} else if len(all) > 1 {
		span.End = e.Span(all[1]).Start
	}
	return span
}
