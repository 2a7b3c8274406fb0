package syntax

import (
	"strings"

	"pulumi-k8s-ls/internal/syntax/cst"
	"pulumi-k8s-ls/internal/text"
)

// withoutFalseDedents parses a text with each line that is indented less than its block, and yet does not end that, joined to
// the one before: a line in brackets, or a comment. The grammar ends the block there. It gives nil unless that leaves no error.
func (g *Grammar) withoutFalseDedents(readable, source string) (*cst.Tree, error) {
	joins := g.falseDedents(readable)
	if joins == nil {
		return nil, nil
	}
	trees, err := g.Parser.Parse(text.Apply(readable, joins))
	if err != nil || trees[0].HasError() {
		return nil, err
	}
	trees[0].Restore(source, nil)
	return trees[0], nil
}

// falseDedents blanks the line breaks before such lines. It gives nil for a text whose brackets do not match.
func (g *Grammar) falseDedents(source string) (joins []text.Edit) {
	l := lexer{Grammar: g, source: source}
	depth, previousEnd := 0, 0 // the indentation of the statement at hand, and where the last token or comment ends
	var end int
	for at := 0; at < len(source); at = end {
		isInBrackets, followsCode := len(l.open) > 0, previousEnd == l.last
		if end = l.step(at); strings.IndexByte(" \t\r\n", source[at]) >= 0 {
			continue
		}
		gap := text.Span{Start: previousEnd, End: at}
		previousEnd = end
		lineBreak := strings.LastIndexByte(gap.In(source), '\n')
		indent, isComment := gap.Len()-lineBreak-1, l.last != end
		switch {
		case lineBreak < 0 || strings.HasSuffix(source[:gap.Start], `\`):
		case !isInBrackets && !isComment:
			depth = indent
		case indent < depth && (isComment || followsCode):
			joins = append(joins, text.Edit{Span: gap, Text: strings.Repeat(" ", gap.Len())})
		}
	}
	if len(l.open) > 0 || l.stray {
		return nil
	}
	return joins
}
