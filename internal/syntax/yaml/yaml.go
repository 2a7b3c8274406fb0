// Package yaml reads YAML, and so JSON, inside a program's strings into the syntax model.
// Its nodes have spans in the program's file.
package yaml

import (
	"regexp"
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
}

// Unfold evaluates a String or a Join as far as it is known.
func Unfold(file *syntax.File, host *syntax.Node) *Text {
	t := &Text{host: host}
	t.add(file, host)
	return t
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
	separator = regexp.MustCompile(`(?m)^[ \t]*---[ \t]*(#.*)?$`)
	comment   = regexp.MustCompile(`(?m)(?:^|[ \t])(#.*)$`)
)

// Comments lists where the text seems to have comments.
func (t *Text) Comments() []text.Span {
	var spans []text.Span
	for _, match := range comment.FindAllSubmatchIndex(t.text, -1) {
		spans = append(spans, t.span(match[2], match[3]))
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
	start, margin := 0, t.margin()
	for _, match := range append(separator.FindAllIndex(t.text, -1), []int{len(t.text), len(t.text)}) {
		if indent := indentOf(string(t.text[match[0]:match[1]])); indent > margin {
			continue // part of a block scalar
		}
		if document := t.document(start, match[0]); document != nil {
			document.Link()
			document.Parent = t.host
			documents = append(documents, document)
		}
		start = match[1]
	}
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
