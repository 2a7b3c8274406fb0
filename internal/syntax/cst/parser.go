package cst

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
	"time"
	"unsafe"

	sitter "github.com/tree-sitter/go-tree-sitter"

	"pulumi-k8s-ls/internal/text"
)

// The limits of a parse, far above what real programs reach.
const (
	MaxDepth = 2000
	MaxNodes = 2_000_000
	MaxTime  = 10 * time.Second
)

var (
	errTooDeep      = fmt.Errorf("nested deeper than the limit of %d levels", MaxDepth)
	errTooManyNodes = fmt.Errorf("more than the limit of %d syntax nodes", MaxNodes)
	errTooSlow      = fmt.Errorf("parsing took longer than the limit of %s", MaxTime)
)

// Grammar is a tree-sitter language.
type Grammar struct {
	language *sitter.Language
	names    sync.Once
	types    []string
	fields   []string
}

// NewGrammar wraps what a grammar's Go binding returns.
func NewGrammar(language unsafe.Pointer) *Grammar {
	return &Grammar{language: sitter.NewLanguage(language)}
}

func (g *Grammar) loadNames() {
	for id := range g.language.NodeKindCount() {
		g.types = append(g.types, g.language.NodeKindForId(uint16(id)))
	}
	for id := range g.language.FieldCount() + 1 {
		g.fields = append(g.fields, g.language.FieldNameForId(uint16(id)))
	}
}

// Parser parses successive versions of one text, reusing what did not change.
// It is not safe for concurrent use, and must be closed.
type Parser struct {
	grammar *Grammar
	// base is the last tree without errors, and source its text.
	base   *sitter.Tree
	source string
}

// NewParser makes a parser with no history.
func NewParser(grammar *Grammar) *Parser {
	grammar.names.Do(grammar.loadNames)
	return &Parser{grammar: grammar}
}

// Close frees the tree that is kept for the next parse.
func (p *Parser) Close() {
	if p.base != nil {
		p.base.Close()
		p.base, p.source = nil, ""
	}
}

// Parse never fails on bad syntax, only at a limit. Its result does not depend on earlier calls.
// With keep, later parses start from this one unless it has errors.
func (p *Parser) Parse(source string, keep bool) (*Tree, error) {
	if err := estimate(source); err != nil {
		return nil, err
	}
	tree := p.reparse(source)
	if tree == nil {
		if tree = p.run(source, nil); tree == nil {
			return nil, errTooSlow
		}
	}
	root := tree.RootNode()
	flat, err := flatten(p.grammar, source, root)
	if !keep || err != nil || root.HasError() {
		tree.Close()
		return flat, err
	}
	p.Close()
	p.base, p.source = tree, source
	return flat, nil
}

// Expression parses one span of a source on its own. It gives the zero Node unless that is exactly one expression.
func (p *Parser) Expression(source string, span text.Span) Node {
	tree, err := (&Parser{grammar: p.grammar}).Parse("("+span.In(source)+")", false)
	if err != nil || tree.Root().Broken() {
		return Node{}
	}
	inner := tree.Root().Child(0).Child(0).Child(0) // in a statement, in parentheses
	if inner.Span() != (text.Span{Start: 1, End: 1 + span.Len()}) {
		return Node{}
	}
	tree.move(source, span.Start-1)
	return inner
}

// reparse gives up on a text with errors, because tree-sitter's recovery depends on what it reuses.
func (p *Parser) reparse(source string) *sitter.Tree {
	if p.base == nil {
		return nil
	}
	edited := p.base.Clone()
	defer edited.Close()
	former, current := text.Difference(p.source, source)
	edited.Edit(&sitter.InputEdit{
		StartByte: uint(former.Start), OldEndByte: uint(former.End), NewEndByte: uint(current.End),
		StartPosition: endPoint(source[:current.Start]), OldEndPosition: endPoint(p.source[:former.End]),
		NewEndPosition: endPoint(source[:current.End]),
	})
	tree := p.run(source, edited)
	if tree != nil && tree.RootNode().HasError() {
		tree.Close()
		return nil
	}
	return tree
}

func (p *Parser) run(source string, old *sitter.Tree) *sitter.Tree {
	parser := sitter.NewParser()
	defer parser.Close()
	if err := parser.SetLanguage(p.grammar.language); err != nil {
		panic(err) // the grammars are linked in, so their versions cannot vary
	}
	parser.SetTimeoutMicros(uint64(MaxTime.Microseconds())) //nolint:staticcheck // its successor leaks a handle on every parse
	// The binding copies whatever it is handed and keeps the copies, so it gets small pieces.
	const piece = 8 << 10
	return parser.ParseWithOptions(func(offset int, _ sitter.Point) []byte {
		rest := source[min(offset, len(source)):]
		return unsafe.Slice(unsafe.StringData(rest), min(len(rest), piece))
	}, old, nil)
}

func endPoint(prefix string) sitter.Point {
	return sitter.Point{
		Row:    uint(strings.Count(prefix, "\n")),
		Column: uint(len(prefix) - strings.LastIndexByte(prefix, '\n') - 1),
	}
}

// estimate refuses what is far past a limit, since the parser would grow large before the exact check.
// It cannot tell code from strings, so it leaves a wide margin.
func estimate(source string) error {
	depth, marks := 0, 0
	for i := range len(source) {
		switch source[i] {
		case '(', '[', '{':
			if depth, marks = depth+1, marks+1; depth > 10*MaxDepth {
				return errTooDeep
			}
		case ')', ']', '}':
			depth = max(depth-1, 0)
		case ',', ';', '.', '=', '+':
			marks++
		}
	}
	if marks > MaxNodes/2 { // each is a node, and has another beside it
		return errTooManyNodes
	}
	return nil
}

var comments = regexp.MustCompile(`(?s)#[^\n]*|//[^\n]*\n|/\*.*?\*/|\\`)

func operatorWords(between string) string {
	if strings.ContainsAny(between, "\n/") {
		return strings.Join(strings.Fields(comments.ReplaceAllString(between, " ")), " ")
	}
	return strings.TrimSpace(between)
}
