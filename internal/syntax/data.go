package syntax

import (
	"strings"

	"pulumi-k8s-ls/internal/text"
)

// IsData reports whether the language is one of data, such as YAML. Each of its documents is a statement of one verbatim String.
func (g *Grammar) IsData() bool { return g.Documents != nil }

func (p *parser) parseData(source string) *File {
	var statements []*Statement
	for _, document := range p.grammar.Documents(source) {
		statement := p.take(document)
		if statement == nil {
			statement = &Statement{Path: p.path, Text: strings.Clone(document)}
			b, whole := &Builder{statement: statement}, text.Span{End: len(document)}
			content := b.NewAt(String, whole).With(Verbatim)
			content.Local.Inner, statement.Root = whole, b.NewAt(Block, whole)
			statement.Root.Add(content)
			statement.Root.Link()
		}
		statements = append(statements, statement)
	}
	return newFile(p.grammar, p.path, source, statements)
}
