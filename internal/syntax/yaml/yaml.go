// Package yaml reads YAML, and so JSON, inside a program's strings into the syntax model.
// Its nodes have spans in the program's file.
package yaml

import (
	"bytes"
	"iter"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
)

// hole stands in the text for an interpolation whose value is unknown. It is a private-use character.
const hole = "\uE000"

// Text is a string's value, with the place in the file that each byte comes from.
type Text struct {
	host *syntax.Node
	text []byte
	// starts has one offset for each byte, and one more for the end.
	starts []int
	// formatted marks a format string, whose fields may go by their order.
	formatted bool
}

// Unfold evaluates a String or a Join as far as it is known.
func Unfold(file *syntax.File, host *syntax.Node) *Text {
	t := &Text{host: host, text: make([]byte, 0, host.Span.Len()), starts: make([]int, 0, host.Span.Len()+1)}
	t.add(file, host)
	if parent := host.Parent; parent.Is(syntax.Member) && parent.Text == syntax.Percent {
		t.blank(percentField)
	} else if parent.Is(syntax.Member) && parent.Text == "format" || parent.Callee() == "format" && parent.Argument(0) == host {
		t.blank(braceField)
	}
	return t
}

var (
	braceField   = regexp.MustCompile(`\{\{|\}\}|\{[^{}\n]*\}`)
	percentField = regexp.MustCompile(`%%|%(\(\w+\))?[-#0-9.]*[a-z]`)
)

// blank makes holes of a format string's fields, and undoes its doubling of the characters that start one.
func (t *Text) blank(field *regexp.Regexp) {
	old := *t
	t.text, t.starts, t.formatted = nil, nil, true
	done := 0
	for _, match := range field.FindAllIndex(old.text, -1) {
		value := hole
		if written := old.text[match[0]:match[1]]; len(written) == 2 && written[0] == written[1] {
			value = string(written[:1])
		}
		t.text = append(append(t.text, old.text[done:match[0]]...), value...)
		t.starts = append(append(t.starts, old.starts[done:match[0]]...), slices.Repeat(old.starts[match[0]:match[0]+1], len(value))...)
		done = match[1]
	}
	t.text, t.starts = append(t.text, old.text[done:]...), append(t.starts, old.starts[done:]...)
}

func (t *Text) add(file *syntax.File, node *syntax.Node) {
	emit := func(part string, offset int) {
		t.starts = t.starts[:len(t.text)]
		t.text = append(t.text, part...)
		for range len(part) {
			t.starts = append(t.starts, offset)
		}
	}
	end := node.Outer.End
	switch node.Kind {
	case syntax.String:
		file.Unescape(node, emit)
		end = node.Inner.End
	case syntax.Join:
		for _, part := range node.Items {
			t.add(file, part)
		}
		return
	default:
		value, known := syntax.Text(node)
		if !known || !simple.MatchString(value) {
			value = hole
		}
		emit(value, node.Outer.Start)
	}
	t.starts = append(t.starts[:len(t.text)], end)
}

var (
	simple    = regexp.MustCompile(`^[\w./-]+$`)
	separator = regexp.MustCompile(`^[ \t]*---[ \t]*(#.*)?$`)
)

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

// Comments lists where the text seems to have comments.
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
	return text.Span{Start: t.starts[min(start, end)], End: t.starts[end]}
}

// Documents parses each document on its own, so that an error in one hides no other.
func (t *Text) Documents() []*syntax.Node {
	var documents []*syntax.Node
	add := func(start, end int) {
		if document := t.document(start, end); document != nil {
			document.Link()
			document.Parent = t.host
			documents = append(documents, document)
		}
	}
	start, margin := 0, t.margin()
	for at, line := range t.lines() {
		// Further in, it is part of a block scalar.
		if bytes.Contains(line, []byte("---")) && separator.Match(line) && indentOf(string(line)) <= margin {
			add(start, at)
			start = at + len(line)
		}
	}
	add(start, len(t.text))
	return documents
}

// margin is the indentation that the lines share, leaving out the first, which starts at the quote.
func (t *Text) margin() int {
	margin, first := len(t.text), true
	for line := range strings.Lines(string(t.text)) {
		if !first && strings.TrimSpace(line) != "" {
			margin = min(margin, indentOf(line))
		}
		first = false
	}
	return margin
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }

func (t *Text) document(start, end int) *syntax.Node {
	d := &document{Text: t, anchors: map[*yaml.Node]*syntax.Node{}}
	var source strings.Builder
	for line := range strings.Lines(string(t.text[start:end])) {
		d.lines = append(d.lines, start)
		start += len(line)
		indent := indentOf(line)
		if rest := strings.TrimSpace(line); strings.HasPrefix(rest, hole) && !strings.Contains(rest, ":") {
			d.incomplete = true // whole entries may be pasted here
			source.WriteString("\n")
			continue
		}
		source.WriteString(strings.Repeat(" ", indent) + line[indent:]) // a margin of tabs is the program's, not YAML's
	}
	var root yaml.Node
	if yaml.Unmarshal([]byte(source.String()), &root) != nil || len(root.Content) == 0 {
		return nil
	}
	return d.lower(root.Content[0])
}
