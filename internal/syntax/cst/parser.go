package cst

// #include "parse.h"
import "C"

import (
	"fmt"
	"slices"
	"strings"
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

var limits = C.CstLimits{depth: MaxDepth, nodes: MaxNodes, steps_per_byte: stepsPerByte, free_steps: freeSteps}

// The errors of a text that is past a limit.
var (
	ErrTooManyNodes = fmt.Errorf("more than the limit of %d syntax nodes", MaxNodes)
	ErrTooDeep      = fmt.Errorf("nested deeper than the limit of %d levels", MaxDepth)
	errTooMuchWork  = fmt.Errorf("parsing a statement takes more than the limit of %d steps for each byte", stepsPerByte)
)

var errorsByStatus = map[C.CstStatus]error{
	C.CST_TOO_MUCH_WORK: errTooMuchWork, C.CST_TOO_MANY_NODES: ErrTooManyNodes, C.CST_TOO_DEEP: ErrTooDeep,
}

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

// Parse gives a tree for each of one or more texts. It never fails on bad syntax, only at a limit.
//
// They cross into C together, since Go's scheduler gives a thread's place away during all but the shortest calls.
func (g *Grammar) Parse(sources ...string) ([]*Tree, error) {
	g.names.Do(g.loadNames)
	lengths := make([]C.uint32_t, len(sources))
	for i, source := range sources {
		lengths[i] = C.uint32_t(len(source))
	}
	texts := (*C.char)(unsafe.Pointer(unsafe.StringData(strings.Join(sources, ""))))
	forest := C.cst_parse_all(unsafe.Pointer(g.language.Inner), texts, &lengths[0], C.uint32_t(len(sources)), limits)
	defer C.free(unsafe.Pointer(forest.nodes))
	if err := errorsByStatus[forest.status]; err != nil {
		return nil, err
	}
	nodes := slices.Clone(unsafe.Slice(forest.nodes, forest.count))
	trees := make([]*Tree, len(sources))
	for i, source := range sources {
		size := nodes[0].after
		trees[i], nodes = &Tree{g, source, nodes[:size], nodes[0].broken != 0}, nodes[size:]
	}
	return trees, nil
}
