// Package yaml reads YAML, and so JSON, inside a program's strings or in a file of its own into the syntax model.
// Its nodes belong to the statement that holds the string.
package yaml

import (
	"bytes"
	"cmp"
	"iter"
	"regexp"
	"sort"
	"strings"

	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
)

// hole stands in the text for an interpolation whose value is unknown. It is a private-use character.
const hole = "\uE000"

// longHole is a hole that is seen to have several lines in some run.
const longHole = hole + "\uE001"

// Text is a string's value, with the place in the file that each byte comes from.
type Text struct {
	grammar *syntax.Grammar
	host    *syntax.Node
	known   Holes
	text    []byte
	// origins has one entry for each byte. It is nil if the text is all of its statement, as it stands.
	origins []origin
	// pasted holds, in order, where the code is written whose known value stands in the text, and may be another the next time.
	pasted []text.Span
	// end is where a byte that is appended would be written.
	end int
	// formatted marks a format string, whose fields may go by their order.
	formatted bool
	failure   *Failure
}

// Holes gives the text of a part that is not written in a string, if it has one, and tells whether that part names a constant.
type Holes = func(*syntax.Node) (text string, isKnown, isConstant bool)

// origin is where a byte is written, and in which literal. That is nil for a value that is joined on.
type origin struct {
	text.Span
	literal *syntax.Node
}

// Unfold spells out a String or a Join.
func Unfold(grammar *syntax.Grammar, host *syntax.Node, known Holes) *Text {
	size := host.Local.Span.Len()
	if source := host.Statement.Text; grammar.IsData() && !strings.Contains(source, "\r") {
		return &Text{grammar: grammar, host: host, text: []byte(source), end: size}
	}
	t := &Text{grammar: grammar, host: host, known: known, text: make([]byte, 0, size), origins: make([]origin, 0, size)}
	t.add(host, nil)
	switch {
	case isPercentFormat(host):
		t.blank(percentField)
	case isBraceFormat(host):
		t.blank(braceField)
	}
	return t
}

func isPercentFormat(literal *syntax.Node) bool {
	parent := literal.Parent
	return parent.Is(syntax.Binary) && parent.Text == "%" && parent.Head == literal
}

func isBraceFormat(literal *syntax.Node) bool {
	parent := literal.Parent
	isReceiver := parent.Is(syntax.Member) && parent.Text == "format"
	return isReceiver || parent.Callee() == "format" && parent.Argument(0) == literal
}

var (
	braceField   = regexp.MustCompile(`\{\{|\}\}|\{[^{}\n]*\}`)
	percentField = regexp.MustCompile(`%%|%(\(\w+\))?[-#0-9.]*[a-z]`)
)

// blank makes holes of a format string's fields, and undoes its doubling of the characters that start one.
func (t *Text) blank(field *regexp.Regexp) {
	old := *t
	t.text, t.origins = nil, nil
	t.formatted = true
	done := 0
	for _, match := range field.FindAllIndex(old.text, -1) {
		value := hole
		if written := old.text[match[0]:match[1]]; len(written) == 2 && written[0] == written[1] {
			value = string(written[:1])
		}
		t.copyFrom(&old, done, match[0])
		whole := old.origins[match[0]]
		whole.End = old.origins[match[1]-1].End
		t.emit(value, whole)
		done = match[1]
	}
	t.copyFrom(&old, done, len(old.text))
}

func (t *Text) copyFrom(other *Text, start, end int) {
	t.text = append(t.text, other.text[start:end]...)
	t.origins = append(t.origins, other.origins[start:end]...)
}

func (t *Text) origin(at int) origin {
	if t.origins == nil {
		return origin{text.Span{Start: at, End: at + 1}, t.host}
	}
	return t.origins[at]
}

func (t *Text) emit(part string, from origin) {
	t.text = append(t.text, part...)
	for range len(part) {
		t.origins = append(t.origins, from)
	}
}

// add appends a node's value. Template is the literal that the node is a piece or a hole of, if any.
func (t *Text) add(node, template *syntax.Node) {
	isPiece := node.Has(syntax.Piece) && node.Parent == template
	switch {
	case node.Is(syntax.String) && (template == nil || isPiece):
		literal := cmp.Or(template, node)
		node.Unescape(func(part string, at text.Span) { t.emit(part, origin{at, literal}) })
		t.end = node.Local.Inner.End
	case node.Is(syntax.Join) && template == nil:
		if node.IsTemplate() {
			template = node
		}
		for _, part := range node.Items {
			t.add(part, template)
		}
	default:
		value, known, isConstant := t.known(node)
		if known && strings.Contains(value, "\n") {
			value = longHole
		} else if !known || !simple.MatchString(value) {
			value = hole
		} else if !isConstant {
			t.pasted = append(t.pasted, node.Local.Outer)
		}
		t.emit(value, origin{node.Local.Outer, template})
		t.end = node.Local.Outer.End
	}
}

// simple matches the values that cannot change the structure of the YAML that they are put into.
var simple = regexp.MustCompile(`^[\w./-]+$`)

// lines yields each line, without its break, and where it starts.
func (t *Text) lines() iter.Seq2[int, []byte] {
	return func(yield func(int, []byte) bool) {
		start := 0
		for line := range bytes.Lines(t.text) {
			if !yield(start, bytes.TrimSuffix(line, []byte("\n"))) {
				return
			}
			start += len(line)
		}
	}
}

// Comments lists the local spans in which the text seems to have comments.
func (t *Text) Comments() []text.Span {
	var spans []text.Span
	for start, line := range t.lines() {
		for i, c := range line {
			if c == '#' && (i == 0 || line[i-1] == ' ' || line[i-1] == '\t') {
				spans = append(spans, t.span(start+i, start+len(line)))
				break
			}
		}
	}
	return spans
}

func (t *Text) span(start, end int) text.Span {
	end = min(end, len(t.text))
	switch {
	case start < end:
		return text.Span{Start: t.origin(start).Start, End: t.origin(end - 1).End}
	case end < len(t.text):
		return text.At(t.origin(end).Start)
	}
	return text.At(t.end)
}

// scattered reports whether a stretch of the text cannot be rewritten as a part of one literal.
func (t *Text) scattered(start, end int) bool {
	end = min(end, len(t.text))
	return start < end && (t.origin(start).literal == nil || t.origin(start).literal != t.origin(end-1).literal)
}

// holdsPasted reports whether a stretch of the text has a value that is pasted in.
func (t *Text) holdsPasted(start, end int) bool {
	written := t.span(start, end)
	next := sort.Search(len(t.pasted), func(i int) bool { return t.pasted[i].End > written.Start })
	return next < len(t.pasted) && t.pasted[next].Start < written.End
}

// startsLine reports whether a byte starts a line both of the text and of a literal that may span lines.
func (t *Text) startsLine(at int) bool {
	from, source := t.origin(at), t.host.Statement.Text
	if !t.grammar.SpansLines(from.literal) || text.LineStart(source, from.Start) != from.Start {
		return false
	}
	if at == 0 {
		return true // after a backslash that follows the quotes
	}
	before := t.origin(at - 1)
	return t.text[at-1] == '\n' && before.End == from.Start && source[before.Start] != '\\'
}

// TakesComment reports whether the line at a local offset is one of the text, above which a comment can stand.
func (t *Text) TakesComment(line int) bool {
	isJSON := false
	fresh := true
	for start, content := range t.lines() {
		switch content = bytes.TrimSpace(content); {
		case separator.Match(content):
			fresh = true
		case fresh && len(content) > 0:
			fresh = false
			isJSON = content[0] == '{' || content[0] == '['
		}
		if t.origin(start).Start == line {
			return !isJSON && t.startsLine(start)
		}
	}
	return false
}

// isRigid reports whether some line of the text is no line of the file, or a format's field may go by its order.
func (t *Text) isRigid() bool {
	for start := range t.lines() {
		if start > 0 && !t.startsLine(start) {
			return true
		}
	}
	return t.formatted || t.scattered(0, len(t.text))
}

// Host is the String or the Join that holds the text.
func (t *Text) Host() *syntax.Node { return t.host }

// String is the text, with a mark for each part that is not known.
func (t *Text) String() string { return string(t.text) }
