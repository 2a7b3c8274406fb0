package yaml

import (
	"bytes"
	"regexp"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
)

// document lowers one parsed document.
type document struct {
	*Text
	style      syntax.Style
	lines      []int
	incomplete bool
	anchors    map[*yaml.Node]*syntax.Node
	last       place
	// lastEnd is where the last scalar, alias or bracket ends in the text.
	lastEnd int
}

type place struct{ line, column, offset int }

// offset converts the library's line and column, which count characters from 1.
func (d *document) offset(node *yaml.Node) int {
	if node.Line < 1 || node.Line > len(d.lines) {
		return len(d.text)
	}
	// Nodes come in order, so a long line is counted through once.
	if d.last.line != node.Line || d.last.column > node.Column {
		d.last = place{node.Line, 1, d.lines[node.Line-1]}
	}
	for ; d.last.column < node.Column; d.last.column++ {
		_, size := utf8.DecodeRune(d.text[d.last.offset:])
		d.last.offset += size
	}
	return d.last.offset
}

func (d *document) node(kind syntax.Kind, span text.Span) *syntax.Node {
	return &syntax.Node{Kind: kind, Style: d.style, Local: syntax.Spans{Span: span, Outer: span}, Statement: d.host.Statement}
}

func (d *document) lower(source *yaml.Node) *syntax.Node {
	start := d.offset(source)
	node := d.node(syntax.Other, d.span(start, start))
	switch source.Kind {
	case yaml.ScalarNode:
		node = d.scalar(source, start)
	case yaml.AliasNode:
		d.lastEnd = start + 1 + len(source.Value)
		node = d.node(syntax.Alias, d.span(start, d.lastEnd))
		node.Value = d.anchors[source.Alias]
	case yaml.SequenceNode:
		node.Kind = syntax.List
		if d.incomplete {
			node.Style |= syntax.Incomplete
		}
		for _, item := range source.Content {
			node.Add(d.lower(item))
		}
	case yaml.MappingNode:
		d.mapping(node, source)
	}
	if len(node.Items) > 0 {
		node.Local.Span.End = max(node.Local.Span.End, node.Items[len(node.Items)-1].Local.Span.End)
		node.Local.Outer = node.Local.Span
	}
	if source.Style&yaml.FlowStyle != 0 {
		node.Style |= syntax.Flow
		d.takeInBracket(node, source, start)
	}
	if source.Anchor != "" {
		d.anchors[source] = node
		node.Style |= syntax.Shared
	}
	return node
}

var (
	openingBracket = regexp.MustCompile(`^(?:&[\w-]+\s+)?[{\[]`)
	closingBracket = regexp.MustCompile(`^(?:[\s,]|#.*\n)*[}\]]`)
)

// takeInBracket extends a collection to its closing bracket. The library gives no ends, so one whose end is not found is Rigid.
func (d *document) takeInBracket(node *syntax.Node, source *yaml.Node, start int) {
	opening := openingBracket.Find(d.text[start:])
	lastEnd := max(d.lastEnd, start+len(opening))
	closing := closingBracket.Find(d.text[lastEnd:])
	isPairInList := source.Kind == yaml.MappingNode && !bytes.HasSuffix(opening, []byte("{"))
	if opening == nil || closing == nil || isPairInList {
		node.Style |= syntax.Rigid
		return
	}
	d.lastEnd = lastEnd + len(closing)
	node.Local.Span = d.span(start, d.lastEnd)
	node.Local.Outer = node.Local.Span
}

// isTemplateField tells a template's {name} or {{ name }}, which reads as a mapping.
func isTemplateField(mapping *yaml.Node) bool {
	if mapping.Style&yaml.FlowStyle == 0 || len(mapping.Content) != 2 {
		return false
	}
	key, value := mapping.Content[0], mapping.Content[1]
	return key.Style == 0 && value.Value == "" && value.Tag == "!!null"
}

func (d *document) mapping(object *syntax.Node, source *yaml.Node) {
	if isTemplateField(source) {
		return
	}
	object.Kind = syntax.Object
	if d.incomplete {
		object.Style |= syntax.Incomplete
	}
	for i := 0; i+1 < len(source.Content); i += 2 {
		key, value := d.lower(source.Content[i]), d.lower(source.Content[i+1])
		if mayBePasted := d.incomplete && value.Is(syntax.Null) && value.Text == ""; mayBePasted {
			value.Kind = syntax.Other
		}
		if IsOldBoolean(key) { // whichever way it is read, it hides no other key
			key.Kind = syntax.String
		}
		entry := d.node(syntax.Entry, text.Span{Start: key.Local.Span.Start, End: max(key.Local.Span.End, value.Local.Span.End)})
		entry.Head, entry.Text, entry.Value = key, key.Text, value
		if source.Content[i].Tag == "!!merge" {
			entry.Kind, entry.Head = syntax.Spread, nil
		}
		object.Add(entry)
	}
}

var (
	// placeholder matches what other template languages fill in later.
	placeholder = regexp.MustCompile(hole + `|\{\{|\{[\w.\[\]]*(?:[!:][^{}\s]*)?\}|\$[{(\w]|%[(sd]|^<.*>$|^__\w+__$`)
	// oldBoolean is true or false to Kubernetes' YAML 1.1, and a string to this library.
	oldBoolean    = regexp.MustCompile(`^(?:[yYnN]|[yY]es|YES|[nN]o|NO|[oO]n|ON|[oO]ff|OFF)$`)
	anchorAtStart = regexp.MustCompile(`^&[\w-]+[ \t]+`)
	quotedScalar  = regexp.MustCompile(`^(?:"(?:[^"\\]|\\.)*"|'(?:[^']|'')*')`)
	scalarTags    = map[string]syntax.Kind{
		"!!str": syntax.String, "!!timestamp": syntax.String, "!!merge": syntax.String,
		"!!int": syntax.Number, "!!float": syntax.Number, "!!bool": syntax.Bool, "!!null": syntax.Null,
	}
)

// IsOldBoolean reports whether a node is a bare word such as yes or off, whose type depends on who reads it.
func IsOldBoolean(node *syntax.Node) bool {
	return node.Is(syntax.Other) && node.Has(syntax.Embedded) && oldBoolean.MatchString(node.Text)
}

var plainNumber = regexp.MustCompile(`^-?(0|[1-9]\d*)(\.\d+)?$`)

// IsAmbiguous reports whether libraries differ on a scalar, as they do on yes, 0644 and 12e3.
func IsAmbiguous(node *syntax.Node) bool {
	return IsOldBoolean(node) || node.Is(syntax.Number) && !plainNumber.MatchString(node.Text)
}

func (d *document) scalar(source *yaml.Node, start int) *syntax.Node {
	if source.Anchor != "" {
		start += len(anchorAtStart.Find(d.text[start:]))
	}
	quote := 0
	if source.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0 {
		quote = 1
	}
	from := min(start+quote, len(d.text))
	if !bytes.HasPrefix(d.text[from:], []byte(source.Value)) {
		// A block, a folded line, an escape or a tag: its first line stands for it. Only a block in a file has its text judged.
		line, _, _ := bytes.Cut(d.text[start:], []byte("\n"))
		if inQuotes := quotedScalar.Find(line); inQuotes != nil {
			line = inQuotes
		}
		d.lastEnd = start + len(line)
		node := d.node(syntax.Other, d.span(start, d.lastEnd))
		node.Style |= syntax.Incomplete
		isBlockInFile := source.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 && d.grammar.IsData() // a program may trim its string
		if isBlockInFile && source.Tag == "!!str" && !placeholder.MatchString(source.Value) {
			node.Kind, node.Text = syntax.String, source.Value
			node.With(syntax.Scattered)
		}
		return node
	}
	to := from + len(source.Value)
	d.lastEnd = min(to+quote, len(d.text))
	node := d.node(scalarTags[source.Tag], d.span(start, to+quote))
	node.Local.Inner, node.Text = d.span(from, to), source.Value
	if source.Anchor != "" || d.scattered(start, to+quote) || d.holdsPasted(start, to+quote) {
		node.Style |= syntax.Scattered
	}
	switch {
	case placeholder.MatchString(source.Value), quote == 0 && oldBoolean.MatchString(source.Value):
		node.Kind = syntax.Other
	case node.Kind == syntax.Bool:
		node.Text = strings.ToLower(node.Text)
	}
	return node
}
