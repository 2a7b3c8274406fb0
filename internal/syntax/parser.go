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
	tree, err := p.tree.Parse(text.WithLineFeeds(source))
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
	if p.base != nil && p.base.file.Source == source {
		return p.base.file, nil
	}
	tree, err := p.tree.Advance(text.WithLineFeeds(source), func(kind string, former, changed text.Span, node func() cst.Node) bool {
		return p.base != nil && p.base.splices < maxSplices && slices.Contains(p.language.Units, kind) && p.splice(source, former, changed, node)
	})
	if err != nil {
		return nil, err
	}
	if tree == nil {
		return p.base.file, nil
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

// splice puts the new form of one object or call into the base's model. Neither form may declare or assign anything.
func (p *Parser) splice(source string, former, changed text.Span, node func() cst.Node) bool {
	base := p.base
	old := base.unitAt(former)
	if old == nil || old.Is(Call) && changed.Start <= old.Head.Outer.End {
		return false
	}
	part := &Builder{file: &File{Source: source}, scope: &scope{receiver: old.scope.receiver}, memberWrites: map[string]int{}, trial: true}
	tree := node()
	fresh := p.language.Lower(part, tree)
	if part.effects > 0 || fresh.Kind != old.Kind || fresh.Span != tree.Span() || fresh.Has(Merged) != old.Has(Merged) {
		return false
	}
	base.replace(old, fresh, part, tree, source)
	return true
}
