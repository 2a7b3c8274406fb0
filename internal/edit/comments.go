package edit

import (
	"slices"
	"sort"
	"strings"

	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
)

// commentsFrom is the index of the first comment that starts at an offset or later.
func (e *Editor) commentsFrom(offset int) int {
	return sort.Search(len(e.Comments), func(i int) bool { return e.Comments[i].Start >= offset })
}

func (e *Editor) hasComment(span text.Span) bool {
	return e.commentsFrom(span.Start) != e.commentsFrom(span.End)
}

// aboveComments is where the comments start that introduce the line at an offset.
func (e *Editor) aboveComments(offset int) int {
	for _, comment := range slices.Backward(e.Comments[:e.commentsFrom(offset)]) {
		if strings.TrimSpace(e.Source[comment.End:offset]) != "" || !text.StartsLine(e.Source, comment.Start) {
			break
		}
		offset = comment.Start
	}
	return offset
}

// inComment reports whether a line break lies within a block comment.
func (e *Editor) inComment(offset int) bool {
	i := e.commentsFrom(offset)
	return i > 0 && offset < e.Comments[i-1].End-1
}

// withCommentBeside widens a span of YAML by the comment that follows it on its line.
func (e *Editor) withCommentBeside(span text.Span) text.Span {
	for _, comment := range e.YAMLComments {
		if comment.Start >= span.End && strings.Trim(e.Source[span.End:comment.Start], " \t") == "" {
			return text.Span{Start: span.Start, End: comment.End}
		}
	}
	return span
}

// withCommentsAbove widens a span of YAML that starts a line by the comments just above it, at its indentation.
func (e *Editor) withCommentsAbove(span text.Span) text.Span {
	gap := text.Newline(e.Source) + text.Indent(e.Source, span.Start)
	for _, comment := range slices.Backward(e.YAMLComments) {
		if comment.End > span.Start {
			continue
		}
		before := e.Source[:comment.Start]
		if !strings.HasSuffix(before, gap) || e.Source[comment.End:span.Start] != gap {
			break
		}
		span.Start = comment.Start
	}
	return span
}

// liftedComments is those in a span of YAML, each on a line of its own at an entry's place.
func (e *Editor) liftedComments(span text.Span, entry *syntax.Node) string {
	var lines strings.Builder
	for _, comment := range e.YAMLComments {
		if span.Start <= comment.Start && comment.Start < span.End && !e.isInScalar(comment.Start, entry) {
			lines.WriteString(strings.TrimSpace(comment.In(e.Source)) + e.nextLine(entry))
		}
	}
	return lines.String()
}

func (e *Editor) isInScalar(offset int, within *syntax.Node) bool {
	return within.Contains(func(node *syntax.Node) bool {
		isScalar := node.IsOneOf(syntax.String, syntax.Other)
		return isScalar && e.Span(node).Start < offset && offset < e.Span(node).End
	})
}

// HasCommentBeforeValue reports whether an entry of a program has a comment that would go with its key.
func (e *Editor) HasCommentBeforeValue(entry *syntax.Node) bool {
	if !entry.Is(syntax.Entry) || !e.Holds(entry) || entry.Has(syntax.Embedded) || entry.Value == nil {
		return false
	}
	return e.hasComment(text.Span{Start: e.Span(entry).Start, End: e.Outer(entry.Value).Start})
}

// HasCommentBeside reports whether a comment follows an entry of a program, with nothing but its comma between them.
func (e *Editor) HasCommentBeside(entry *syntax.Node) bool {
	if !e.Holds(entry) || entry.Has(syntax.Embedded) {
		return false
	}
	end := e.Span(entry).End
	next := e.commentsFrom(end)
	return next < len(e.Comments) && strings.Trim(e.Source[end:e.Comments[next].Start], " \t,") == ""
}
