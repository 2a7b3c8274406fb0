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
			statement = newDocument(p.path, document)
		}
		statements = append(statements, statement)
	}
	return newFile(p.grammar, p.path, source, statements)
}

func newDocument(path, source string) *Statement {
	statement := &Statement{Path: path, Text: strings.Clone(source)}
	b := &Builder{statement: statement}
	whole := text.Span{End: len(source)}
	content := b.NewAt(String, whole).With(Verbatim)
	content.Local.Inner = whole
	statement.Root = b.NewAt(Block, whole)
	statement.Root.Add(content)
	statement.Root.Link()
	return statement
}
