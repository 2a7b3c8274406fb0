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
	source := otherLineBreaks.Replace(string(t.text[start:end]))
	for line := range bytes.Lines(t.text[start:end]) {
		d.lines = append(d.lines, start)
		start += len(line)
	}
	switch {
	case !t.grammar.IsData():
		source, d.incomplete = withoutPastedLines(source, margin)
	case isJSON(source):
		source = withYAMLEscapes(leadingTabs.ReplaceAllStringFunc(source, asSpaces))
	}
	var root yaml.Node
	if err := yaml.Unmarshal([]byte(source), &root); err != nil {
		d.fail(source, err)
		return nil
	}
	if len(root.Content) == 0 {
		return nil
	}
	return d.lower(root.Content[0])
}

// otherLineBreaks hides those that only the library counts, since it gives places by line.
var otherLineBreaks = strings.NewReplacer("\u0085", "\uFFFD", "\u2028", "\uFFFD", "\u2029", "\uFFFD")

var leadingTabs = regexp.MustCompile(`(?m)^[ \t]*\t`)

func asSpaces(indent string) string { return strings.Repeat(" ", len(indent)) }

// withoutPastedLines empties the lines of a program's string where it may paste whole entries, and those that belong to them.
func withoutPastedLines(source string, margin int) (readable string, isIncomplete bool) {
	var kept strings.Builder
	pastedAt := 0
	for line := range strings.Lines(source) {
		indent, content := indentOf(line), strings.TrimSpace(line)
		if belongsToPasted := pastedAt > margin && (indent > pastedAt || content == ""); belongsToPasted {
			kept.WriteString("\n")
			continue
		}
		pastedAt = 0
		isIncomplete = isIncomplete || strings.Contains(line, longHole)
		if strings.HasPrefix(content, hole) && !strings.Contains(content, ":") {
			isIncomplete, pastedAt = true, indent
			kept.WriteString("\n")
			continue
		}
		kept.WriteString(asSpaces(line[:indent]) + line[indent:]) // a margin of tabs is the program's, not YAML's
	}
	return kept.String(), isIncomplete
}
