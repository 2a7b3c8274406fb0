package yaml

import (
	"bytes"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"

	"pulumi-k8s-ls/internal/syntax"
)

var separator = regexp.MustCompile(`^[ \t]*---[ \t]*(#.*)?$`)

// byteOrderMark is in the text that some editors send.
var byteOrderMark = []byte("\uFEFF")

// Documents parses each document on its own, so that an error in one hides no other. The failure is the last one, or nil.
func (t *Text) Documents() ([]*syntax.Node, *Failure) {
	var documents []*syntax.Node
	style := syntax.Embedded
	if t.isRigid() {
		style |= syntax.Rigid
	}
	margin := t.margin()
	add := func(start, end int) {
		if document := t.document(start, end, margin, style); document != nil {
			document.Link()
			document.Parent = t.host
			documents = append(documents, document)
		}
	}
	start := len(t.text) - len(bytes.TrimPrefix(t.text, byteOrderMark))
	for at, line := range t.lines() {
		// Further in, it is part of a block scalar.
		if bytes.Contains(line, []byte("---")) && separator.Match(line) && indentOf(string(line)) <= margin {
			add(start, at)
			start = at + len(line)
		}
	}
	add(start, len(t.text))
	return documents, t.failure
}

// margin is the indentation that the lines share, leaving out the first, which starts at the quote.
func (t *Text) margin() int {
	if t.grammar.IsData() {
		return 0
	}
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

func (t *Text) document(start, end, margin int, style syntax.Style) *syntax.Node {
	d := &document{Text: t, style: style, anchors: map[*yaml.Node]*syntax.Node{}}
	var source strings.Builder
	isFile, whole := t.grammar.IsData(), string(t.text[start:end])
	isJSONFile := isFile && isJSON(whole)
	pastedAt := 0
	for line := range strings.Lines(whole) {
		d.lines = append(d.lines, start)
		start += len(line)
		if isFile && !isJSONFile {
			source.WriteString(line)
			continue
		}
		indent := indentOf(line)
		if belongsToPasted := pastedAt > margin && (indent > pastedAt || strings.TrimSpace(line) == ""); belongsToPasted {
			source.WriteString("\n")
			continue
		}
		pastedAt = 0
		d.incomplete = d.incomplete || strings.Contains(line, longHole)
		if rest := strings.TrimSpace(line); strings.HasPrefix(rest, hole) && !strings.Contains(rest, ":") {
			d.incomplete, pastedAt = true, indent // whole entries may be pasted here
			source.WriteString("\n")
			continue
		}
		source.WriteString(strings.Repeat(" ", indent) + line[indent:]) // a margin of tabs is the program's, not YAML's
	}
	readable := source.String()
	if isJSONFile {
		readable = withYAMLEscapes(readable)
	}
	var root yaml.Node
	if err := yaml.Unmarshal([]byte(readable), &root); err != nil {
		d.fail(readable, err)
		return nil
	}
	if len(root.Content) == 0 {
		return nil
	}
	return d.lower(root.Content[0])
}
