package syntax

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"pulumi-k8s-ls/internal/syntax/cst"
	"pulumi-k8s-ls/internal/text"
)

// Hole is an expression in a template, and the span of its braces.
type Hole struct {
	Span  text.Span
	Value *Node
}

// Template makes a String, or a Join if the literal has holes. Content is what lies between its quotes.
func (b *Builder) Template(at cst.Node, content text.Span, style Style, holes []Hole) *Node {
	if at.Broken() || content.Len() < 0 {
		return b.New(Other, at)
	}
	if len(holes) == 0 {
		return withContent(b.New(String, at), content, style)
	}
	join := b.New(Join, at)
	join.Local.Inner = content
	start := content.Start
	for _, hole := range append(holes, Hole{Span: text.At(content.End)}) {
		if piece := (text.Span{Start: start, End: hole.Span.Start}); piece.Len() > 0 {
			join.Add(withContent(b.NewAt(String, piece), piece, style|Piece))
		}
		if hole.Value != nil {
			hole.Value.Local.Outer = hole.Span
			join.Add(hole.Value)
		}
		start = hole.Span.End
	}
	return join
}

// withContent gives a String the text that is written in a span.
func withContent(node *Node, inner text.Span, style Style) *Node {
	node.Local.Inner = inner
	node.Style = style
	node.Text = inner.In(node.Statement.Text)
	if strings.ContainsAny(node.Text, "\\{}\r") {
		var decoded strings.Builder
		unescape(node.Text, style, func(part string, _ text.Span) { decoded.WriteString(part) })
		node.Text = decoded.String()
	}
	return node
}

// Unescape calls emit with each part of a String's text and the local span in which it is written.
func (n *Node) Unescape(emit func(part string, at text.Span)) {
	inner := n.Local.Inner
	unescape(inner.In(n.Statement.Text), n.Style, func(part string, at text.Span) { emit(part, at.Shift(inner.Start)) })
}

// SpansLines reports whether a literal has the quotes between which a line may break.
func (g *Grammar) SpansLines(literal *Node) bool {
	if g.IsData() {
		return true
	}
	if literal == nil {
		return false
	}
	return slices.ContainsFunc(g.LongQuotes, func(quote string) bool {
		opening := literal.Statement.Text[literal.Local.Span.Start:literal.Local.Inner.Start]
		return strings.HasSuffix(opening, quote)
	})
}

var (
	simpleEscapes = map[byte]string{
		'n': "\n", 't': "\t", 'r': "\r", 'b': "\b", 'f': "\f", 'v': "\v",
		'\\': "\\", '"': `"`, '\'': "'", '\n': "",
	}
	hexEscape   = regexp.MustCompile(`^\\(?:x([[:xdigit:]]{2})|u([[:xdigit:]]{4})|U([[:xdigit:]]{8})|u\{([[:xdigit:]]{1,6})\})`)
	octalEscape = regexp.MustCompile(`^\\([0-7]{1,3})`)
)

func unescape(raw string, style Style, emit func(part string, at text.Span)) {
	for i := 0; i < len(raw); {
		part, size := raw[i:i+1], 1
		switch rest := raw[i:]; {
		case strings.HasPrefix(rest, "\r\n"):
			part, size = "\n", 2
		case part == "\r":
			part = "\n"
		case style&Formatted != 0 && (strings.HasPrefix(rest, "{{") || strings.HasPrefix(rest, "}}")):
			size = 2
		case style&Verbatim == 0 && rest[0] == '\\' && len(rest) > 1:
			part, size = escape(rest, style)
		}
		emit(part, text.Span{Start: i, End: i + size})
		i += size
	}
}

func escape(rest string, style Style) (part string, size int) {
	if strings.HasPrefix(rest, "\\\r\n") {
		return "", 3
	}
	if simple, ok := simpleEscapes[rest[1]]; ok {
		return simple, 2
	}
	const longest = len(`\u{10FFFF}`)
	head := rest[:min(len(rest), longest)]
	if match := hexEscape.FindStringSubmatch(head); match != nil {
		return character(strings.Join(match[1:], ""), 16), len(match[0])
	}
	if match := octalEscape.FindStringSubmatch(head); match != nil {
		return character(match[1], 8), len(match[0])
	}
	if style&Lenient != 0 {
		return `\`, 1
	}
	return rest[1:2], 2
}

func character(digits string, base int) string {
	code, _ := strconv.ParseInt(digits, base, 32)
	return string(rune(code))
}
