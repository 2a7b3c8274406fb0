package syntax

import (
	"slices"

	"pulumi-k8s-ls/internal/syntax/cst"
	"pulumi-k8s-ls/internal/text"
)

// Parser reads successive versions of one file. It is not safe for concurrent use, and must be closed.
type Parser struct {
	language *Language
	tree     *cst.Parser
	// base built the model of the last version without errors that Advance read.
	base *Builder
}

// NewParser makes a parser for one file.
func NewParser(language *Language) *Parser {
	return &Parser{language: language, tree: cst.NewParser(language.Grammar)}
}

// Close frees what is kept for the next version.
func (p *Parser) Close() {
	p.tree.Close()
	p.base = nil
}

// Parse never fails on bad syntax, only at a limit.
func (p *Parser) Parse(source string) (*File, error) {
	tree, err := p.tree.Parse(text.WithLineFeeds(source), false)
	if err != nil {
		return nil, err
	}
	return p.build(source, tree).file, nil
}

// maxSplices bounds what builds up between full builds: dead nodes, and the old texts that live ones point into.
const maxSplices = 64

// Advance is Parse for a file's next version. It keeps the model of whatever the edit did not touch,
// and so invalidates the files that it returned before.
func (p *Parser) Advance(source string) (*File, error) {
	if p.base != nil && (p.base.file.Source == source || p.base.splices < maxSplices && p.splice(source)) {
		return p.base.file, nil
	}
	tree, err := p.tree.Parse(text.WithLineFeeds(source), true)
	if err != nil {
		return nil, err
	}
	built := p.build(source, tree)
	if !tree.Root().Broken() {
		p.base = built
	}
	return built.file, nil
}

func (p *Parser) build(source string, tree *cst.Tree) *Builder {
	file := &File{Language: p.language, Source: source, top: &scope{}, Comments: slices.Collect(tree.Root().Comments())}
	builder := &Builder{file: file, scope: file.top, memberWrites: map[string]int{}}
	file.Root = p.language.Lower(builder, tree.Root())
	builder.finish()
	return builder
}

// maxUnit is the size above which parsing a unit alone gains little.
const maxUnit = 16 << 10

// splice handles an edit within the brackets of an object or a call, which cannot change how the rest of the file reads.
// It parses that unit alone, and puts it into the base's model. Neither form of it may declare or assign anything.
func (p *Parser) splice(source string) bool {
	former, current := text.Difference(p.base.file.Source, source)
	old := p.base.unitAround(former)
	if old == nil {
		return false
	}
	span := text.Span{Start: old.Span.Start, End: old.Span.End + current.Len() - former.Len()}
	if span.Len() > maxUnit {
		return false
	}
	tree := p.tree.Expression(text.WithLineFeeds(source), span)
	if !slices.Contains(p.language.Units, tree.Type()) {
		return false
	}
	part := &Builder{file: &File{Source: source}, scope: &scope{receiver: old.scope.receiver}, memberWrites: map[string]int{}, trial: true}
	fresh := p.language.Lower(part, tree)
	if part.effects > 0 || fresh.Kind != old.Kind || fresh.Span != span || fresh.Has(Merged) != old.Has(Merged) {
		return false
	}
	p.base.replace(old, fresh, part, tree, source)
	return true
}
