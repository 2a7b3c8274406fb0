package edit

import (
	"strings"

	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
)

// This file keeps the comments of the YAML that an edit replaces.

func (e *Editor) withCommentBeside(span text.Span) text.Span {
	for _, comment := range e.YAMLComments {
		if comment.Start >= span.End && strings.Trim(e.Source[span.End:comment.Start], " \t") == "" {
			return text.Span{Start: span.Start, End: comment.End}
		}
	}
	return span
}

// liftedComments is those in a span, each on a line of its own at an entry's place.
func (e *Editor) liftedComments(span text.Span, entry *syntax.Node) string {
	var lines strings.Builder
	for _, comment := range e.YAMLComments {
		if span.Start <= comment.Start && comment.Start < span.End && !e.isInScalar(comment.Start, entry) {
			lines.WriteString(strings.TrimSpace(comment.In(e.Source)) + e.nextLine(entry))
		}
	}
	return lines.String()
}

func (e *Editor) isInScalar(offset int, within *syntax.Node) (found bool) {
	within.Walk(func(node *syntax.Node) {
		isScalar := node.Is(syntax.String) || node.Is(syntax.Other)
		found = found || isScalar && e.Span(node).Start < offset && offset < e.Span(node).End
	})
	return found
}
