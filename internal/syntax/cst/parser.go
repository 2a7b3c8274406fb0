package cst

// #include "parse.h"
import "C"

import (
	"fmt"
	"sync"
	"unsafe"

	sitter "github.com/tree-sitter/go-tree-sitter"
)

// The limits of a parse, far above what real programs reach.
const (
	MaxDepth = 2000
	MaxNodes = 2_000_000
	// stepsPerByte bounds the parser's steps and the bytes that it reads. They are counted, so every machine gives the same result.
	stepsPerByte = 32
	freeSteps    = 200_000
)

// The errors of a text that is past a limit.
var (
	ErrTooManyNodes = fmt.Errorf("more than the limit of %d syntax nodes", MaxNodes)
	ErrTooDeep      = fmt.Errorf("nested deeper than the limit of %d levels", MaxDepth)
	errTooMuchWork  = fmt.Errorf("parsing a statement takes more than the limit of %d steps for each byte", stepsPerByte)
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
	parser  unsafe.Pointer
}

// NewParser makes a parser for a grammar.
func NewParser(grammar *Grammar) *Parser {
	grammar.names.Do(grammar.loadNames)
	parser := C.cst_new_parser(unsafe.Pointer(grammar.language.Inner))
	if parser == nil {
		panic("the grammar is of another version of tree-sitter") // they are linked in, so this cannot vary
	}
	return &Parser{grammar, parser}
}

// Close frees the parser's C memory.
func (p *Parser) Close() { C.ts_parser_delete(p.parser) }

// Parse never fails on bad syntax, only at a limit.
func (p *Parser) Parse(source string) (*Tree, error) {
	budget := C.int64_t(freeSteps + stepsPerByte*len(source))
	tree := C.cst_parse(p.parser, (*C.char)(unsafe.Pointer(unsafe.StringData(source))), C.uint32_t(len(source)), budget, budget)
	if tree == nil {
		return nil, errTooMuchWork
	}
	defer C.ts_tree_delete(tree)
	total := C.cst_size(tree)
	if total > MaxNodes {
		return nil, ErrTooManyNodes
	}
	nodes := make([]C.CstNode, total)
	count := C.cst_flatten(tree, &nodes[0], MaxDepth)
	if count == 0 {
		return nil, ErrTooDeep
	}
	return &Tree{p.grammar, source, nodes[:count]}, nil
}
