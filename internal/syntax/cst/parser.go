package cst

import (
	"fmt"
	"regexp"
	"slices"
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

// Parse never fails on bad syntax, only at a limit. Its result does not depend on earlier calls, nor does it affect later ones.
func (p *Parser) Parse(source string) (*Tree, error) {
	tree, _, err := p.parse(source)
	if err != nil {
		return nil, err
	}
	defer tree.Close()
	return flatten(p.grammar, source, tree.RootNode())
}

// Splice is offered the one node in which two versions differ: its type, its former span, the span of the
// difference in the new text, and the means to get it.
type Splice func(kind string, former, changed text.Span, node func() Node) (accepted bool)

// Advance is Parse for the next version of the text, which later parses start from unless it has errors.
//
// If all that differs from the last such version lies within one node, splice is offered that, and then each of
// its ancestors. Once it accepts one, the result is nil.
func (p *Parser) Advance(source string, splice Splice) (*Tree, error) {
	tree, changed, err := p.parse(source)
	if err != nil {
		return nil, err
	}
	root, growth := tree.RootNode(), len(source)-len(p.source)
	var flat *Tree
	if changed == nil || !p.offer(source, root, *changed, growth, splice) {
		flat, err = flatten(p.grammar, source, root)
	}
	if err != nil || root.HasError() {
		tree.Close()
		return flat, err
	}
	p.Close()
	p.base, p.source = tree, source
	return flat, nil
}

func (p *Parser) offer(source string, root *sitter.Node, changed text.Span, growth int, splice Splice) bool {
	// Both are far below the limits of a whole tree, so that a splice never passes what a parse would refuse.
	const maxDepth, maxSize = MaxDepth / 10, MaxDepth / 2
	var path []*sitter.Node
	inner := root.DescendantForByteRange(uint(changed.Start), uint(changed.End))
	for node := root; node != nil && inner != nil && node.Id() != inner.Id(); path = append(path, node) {
		if node = node.ChildWithDescendant(inner); len(path) > maxDepth || node == nil {
			return false
		}
	}
	for _, node := range slices.Backward(path) {
		start, end := int(node.StartByte()), int(node.EndByte())
		if node.DescendantCount() > maxSize || root.DescendantCount() > MaxNodes {
			break
		}
		lower := func() Node {
			part, _ := flatten(p.grammar, source, node)
			return part.Root()
		}
		if start < changed.Start && changed.End < end && splice(node.Kind(), text.Span{Start: start, End: end - growth}, changed, lower) {
			return true
		}
	}
	return false
}

// parse also says where the tree differs from the base, if it could start from that.
func (p *Parser) parse(source string) (*sitter.Tree, *text.Span, error) {
	if err := estimate(source); err != nil {
		return nil, nil, err
	}
	if tree, changed := p.reparse(source); tree != nil {
		return tree, &changed, nil
	}
	if tree := p.run(source, nil); tree != nil {
		return tree, nil, nil
	}
	return nil, nil, errTooSlow
}

// reparse gives up on a text with errors, because tree-sitter's recovery depends on what it reuses.
func (p *Parser) reparse(source string) (*sitter.Tree, text.Span) {
	if p.base == nil {
		return nil, text.Span{}
	}
	edited, edit := p.base.Clone(), difference(p.source, source)
	defer edited.Close()
	edited.Edit(edit)
	changed := text.Span{Start: int(edit.StartByte), End: int(edit.NewEndByte)}
	tree := p.run(source, edited)
	if tree == nil {
		return nil, changed
	}
	if tree.RootNode().HasError() {
		tree.Close()
		return nil, changed
	}
	for _, other := range edited.ChangedRanges(tree) {
		changed = text.Span{Start: min(changed.Start, int(other.StartByte)), End: max(changed.End, int(other.EndByte))}
	}
	return tree, changed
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

// difference describes the change from one text to the next as a single edit.
func difference(before, after string) *sitter.InputEdit {
	start, tail, shorter := 0, 0, min(len(before), len(after))
	for start < shorter && before[start] == after[start] {
		start++
	}
	for tail < shorter-start && before[len(before)-1-tail] == after[len(after)-1-tail] {
		tail++
	}
	oldEnd, newEnd := len(before)-tail, len(after)-tail
	return &sitter.InputEdit{
		StartByte: uint(start), OldEndByte: uint(oldEnd), NewEndByte: uint(newEnd),
		StartPosition: endPoint(before[:start]), OldEndPosition: endPoint(before[:oldEnd]), NewEndPosition: endPoint(after[:newEnd]),
	}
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
