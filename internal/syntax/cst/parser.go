package cst

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
	"time"
	"unsafe"

	sitter "github.com/tree-sitter/go-tree-sitter"
)

// The limits of a parse, far above what real programs reach.
const (
	MaxDepth = 2000
	MaxNodes = 2_000_000
	MaxTime  = 10 * time.Second
)

// ErrTooManyNodes is the error of a text beyond MaxNodes.
var ErrTooManyNodes = fmt.Errorf("more than the limit of %d syntax nodes", MaxNodes)

var (
	errTooDeep = fmt.Errorf("nested deeper than the limit of %d levels", MaxDepth)
	errTooSlow = fmt.Errorf("parsing took longer than the limit of %s", MaxTime)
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

// Parser parses one text after another. It is not safe for concurrent use, and must be closed.
type Parser struct {
	grammar *Grammar
	parser  *sitter.Parser
}

// NewParser makes a parser for a grammar.
func NewParser(grammar *Grammar) *Parser {
	grammar.names.Do(grammar.loadNames)
	parser := sitter.NewParser()
	if err := parser.SetLanguage(grammar.language); err != nil {
		panic(err) // the grammars are linked in, so their versions cannot vary
	}
	parser.SetTimeoutMicros(uint64(MaxTime.Microseconds())) //nolint:staticcheck // its successor leaks a handle on every parse
	return &Parser{grammar, parser}
}

// Close frees the parser's C memory.
func (p *Parser) Close() { p.parser.Close() }

// Parse never fails on bad syntax, only at a limit.
func (p *Parser) Parse(source string) (*Tree, error) {
	if err := estimate(source); err != nil {
		return nil, err
	}
	tree := p.run(source)
	if tree == nil {
		return nil, errTooSlow
	}
	defer tree.Close()
	return flatten(p.grammar, source, tree.RootNode())
}

func (p *Parser) run(source string) *sitter.Tree {
	// The binding copies whatever it is handed and keeps the copies, so it gets small pieces.
	const piece = 8 << 10
	return p.parser.ParseWithOptions(func(offset int, _ sitter.Point) []byte {
		rest := source[min(offset, len(source)):]
		return unsafe.Slice(unsafe.StringData(rest), min(len(rest), piece))
	}, nil, nil)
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
		return ErrTooManyNodes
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
