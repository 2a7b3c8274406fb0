// Package cst parses with tree-sitter and copies the tree into Go memory in a single call.
//
// Asking tree-sitter for one node at a time crosses into C several times a node, which costs as much as
// parsing. The copy also leaves no C memory for the rest of the program to free.
package cst

// #include "parse.h"
import "C"

import (
	"iter"
	"regexp"
	"sort"
	"strings"

	"pulumi-k8s-ls/internal/text"
)

// The binding routes every allocation through Go and back to the same libc. Skipping the detour halves the time of a parse.
func init() { C.cst_use_libc_allocator() }

// Tree is a parsed source: its named nodes, in pre-order.
type Tree struct {
	grammar *Grammar
	source  string
	nodes   []C.CstNode
	// hasError is the parser's own verdict, whatever Restore marks.
	hasError bool
}

// Insertion is some bytes that a parsed text has, and its source has not. At is an offset in the source.
type Insertion struct {
	At   int
	Text string
}

// Restore makes the tree that of a source which differs from the parsed text by some insertions, in order, and else
// only in ways that move nothing. The nodes that reach an insertion count as broken.
func (t *Tree) Restore(source string, insertions []Insertion) {
	t.source = source
	if len(insertions) == 0 {
		return
	}
	starts, before := make([]int, len(insertions)), make([]int, len(insertions)+1)
	for i, one := range insertions {
		starts[i] = one.At + before[i]
		before[i+1] = before[i] + len(one.Text)
	}
	back := func(offset int) (restored, passed int) {
		if passed = sort.SearchInts(starts, offset); passed == 0 {
			return offset, 0
		}
		return max(offset-before[passed], insertions[passed-1].At), passed
	}
	for i := range t.nodes {
		node := &t.nodes[i]
		start, passedAtStart := back(int(node.start))
		end, passedAtEnd := back(int(node.end))
		if passedAtEnd > passedAtStart || start == end || i == 0 {
			node.broken = 1
		}
		node.start, node.end = C.uint32_t(start), C.uint32_t(end)
	}
}

// Unreadable counts the bytes that the parser could make nothing of.
func (t *Tree) Unreadable() (size int) {
	for i := 0; i < len(t.nodes); {
		if node := (Node{t, i}); node.Type() == "ERROR" {
			size += node.Span().Len()
			i = int(t.nodes[i].after)
		} else {
			i++
		}
	}
	return size
}

// HasError reports whether the text that was parsed has a syntax error.
func (t *Tree) HasError() bool { return t.hasError }

// Nodes yields them all, each before those below it.
func (t *Tree) Nodes() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for i := range t.nodes {
			if !yield(Node{t, i}) {
				return
			}
		}
	}
}

// Size is the number of nodes.
func (t *Tree) Size() int { return len(t.nodes) }

// Root is the node of the whole source.
func (t *Tree) Root() Node { return Node{t, 0} }

// Comments yields the span of every comment in the node.
func (n Node) Comments() iter.Seq[text.Span] {
	return func(yield func(text.Span) bool) {
		for i := n.index; i < int(n.tree.nodes[n.index].after); i++ {
			if node := (Node{n.tree, i}); node.Type() == "comment" && !yield(node.Span()) {
				return
			}
		}
	}
}

// Node is a named node. The zero Node stands for one that is absent, and is safe to use.
type Node struct {
	tree  *Tree
	index int
}

// Exists is false for the zero Node.
func (n Node) Exists() bool { return n.tree != nil }

// Type is the grammar's name for the node.
func (n Node) Type() string {
	if n.tree == nil {
		return ""
	}
	if symbol := int(n.tree.nodes[n.index].symbol); symbol < len(n.tree.grammar.types) {
		return n.tree.grammar.types[symbol]
	}
	return "ERROR"
}

// Role is the name of the field of its parent that the node fills, if any.
func (n Node) Role() string { return n.tree.grammar.fields[n.tree.nodes[n.index].field] }

// Span is where the node stands.
func (n Node) Span() text.Span {
	if n.tree == nil {
		return text.Span{}
	}
	return text.Span{Start: int(n.tree.nodes[n.index].start), End: int(n.tree.nodes[n.index].end)}
}

// Text is the node's source.
func (n Node) Text() string {
	if n.tree == nil {
		return ""
	}
	return n.Span().In(n.tree.source)
}

// Broken reports whether the node holds a syntax error.
func (n Node) Broken() bool { return n.tree != nil && n.tree.nodes[n.index].broken != 0 }

// Children yields the named children, without comments.
func (n Node) Children() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		if n.tree == nil {
			return
		}
		nodes := n.tree.nodes
		for i := n.index + 1; i < int(nodes[n.index].after); i = int(nodes[i].after) {
			child := Node{n.tree, i}
			if kind := child.Type(); kind != "comment" && kind != "line_continuation" && !yield(child) {
				return
			}
		}
	}
}

// Child is the named child at a position from 0.
func (n Node) Child(position int) Node {
	for child := range n.Children() {
		if position == 0 {
			return child
		}
		position--
	}
	return Node{}
}

// Field is the first child that fills a field.
func (n Node) Field(role string) Node {
	for child := range n.Children() {
		if child.Role() == role {
			return child
		}
	}
	return Node{}
}

// Operator is the punctuation or the keywords between two neighbours, without comments.
func Operator(left, right Node) string {
	if !left.Exists() || !right.Exists() || left.Span().End > right.Span().Start {
		return ""
	}
	return WithoutComments(left.tree.source[left.Span().End:right.Span().Start])
}

// Before lists the words of a node up to one of its children, where its keywords stand.
func (n Node) Before(child Node) []string {
	if !child.Exists() {
		return nil
	}
	return strings.Fields(WithoutComments(n.tree.source[n.Span().Start:child.Span().Start]))
}

var comments = regexp.MustCompile(`(?s)#[^\n]*|//[^\n]*\n|/\*.*?\*/|\\`)

// WithoutComments is the punctuation and the keywords in some text between nodes.
func WithoutComments(between string) string {
	if strings.ContainsAny(between, "\n/") {
		return strings.Join(strings.Fields(comments.ReplaceAllString(between, " ")), " ")
	}
	return strings.TrimSpace(between)
}
