package syntax

import (
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/syntax/cst"
	"pulumi-k8s-ls/internal/text"
)

// Builder is what a grammar's Lower function makes a statement's nodes with.
type Builder struct {
	statement *Statement
	// unused holds nodes that were allocated together.
	unused []Node
}

// New makes a node that stands where a syntax node does.
func (b *Builder) New(kind Kind, at cst.Node) *Node {
	node := b.NewAt(kind, at.Span())
	if at.Broken() {
		node.Style = Incomplete
	}
	return node
}

// NewAt makes a node at a span.
func (b *Builder) NewAt(kind Kind, span text.Span) *Node {
	const most = 64
	if len(b.unused) == 0 {
		b.unused = slices.Grow([]Node{}, min(b.statement.size/8+1, most))
		b.unused = b.unused[:cap(b.unused)]
	}
	node := &b.unused[0]
	b.unused = b.unused[1:]
	node.Kind = kind
	node.Local = Spans{Span: span, Outer: span}
	node.Statement = b.statement
	if kind == Class {
		b.statement.hasClass = true
	}
	return node
}

// Leaf makes a node whose text is its source.
func (b *Builder) Leaf(kind Kind, at cst.Node) *Node {
	node := b.New(kind, at)
	node.Text = at.Text()
	return node
}

// Dotted makes the name, or the chain of members, that a span spells with dots.
func (b *Builder) Dotted(span text.Span) *Node {
	var node *Node
	start := span.Start
	for part := range strings.SplitSeq(span.In(b.Source()), ".") {
		name := strings.TrimSpace(part)
		at := start + strings.Index(part, name)
		word := b.NewAt(Word, text.Span{Start: at, End: at + len(name)})
		word.Text = name
		start += len(part) + len(".")
		if node == nil {
			word.Kind = Name
			node = word
			continue
		}
		member := b.NewAt(Member, text.Span{Start: span.Start, End: at + len(name)})
		member.Head, member.Value, member.Text = node, word, name
		node = member
	}
	return node
}

// Source is the text that is being lowered.
func (b *Builder) Source() string { return b.statement.Text }

// Group makes a node of some items, of which nil ones are left out.
func (b *Builder) Group(kind Kind, at cst.Node, items ...*Node) *Node {
	node := b.New(kind, at)
	node.Items = slices.DeleteFunc(items, func(item *Node) bool { return item == nil })
	return node
}

// Children makes a node of all the children of a syntax node.
func (b *Builder) Children(kind Kind, at cst.Node, lower func(cst.Node) *Node) *Node {
	node := b.New(kind, at)
	for child := range at.Children() {
		node.Add(lower(child))
	}
	return node
}

// Discard makes the node of an expression whose value is dropped.
func (b *Builder) Discard(at cst.Node, lower func(cst.Node) *Node) *Node {
	if at.Child(1).Exists() {
		return b.Children(Other, at, lower)
	}
	node := lower(at.Child(0))
	if node != nil {
		node.Style |= Discarded
	}
	return node
}

// Pair makes a node of two parts. An Entry or a Member takes its Text from a key that is written out.
func (b *Builder) Pair(kind Kind, at cst.Node, head, value *Node) *Node {
	node := b.New(kind, at)
	node.Head, node.Value = head, value
	if key := node.Key(); key.IsOneOf(Word, String) {
		node.Text = key.Text
	}
	return node
}

// Operation makes a node of an operator and its operands.
func (b *Builder) Operation(kind Kind, at cst.Node, left *Node, operator string, right *Node) *Node {
	node := b.Pair(kind, at, left, right)
	node.Text = operator
	return node
}

// Wrap returns the inner node of something that does not change its value.
func (b *Builder) Wrap(at cst.Node, inner *Node) *Node {
	if inner == nil {
		return b.New(Other, at)
	}
	inner.Local.Outer = at.Span()
	return inner
}

// BuiltIn notes that a node stands for a call of something which has the name of a built-in, with some types as its other arguments.
func (b *Builder) BuiltIn(node, callee *Node, types ...*Node) *Node {
	call := b.NewAt(Call, callee.Local.Span)
	call.Head, call.Items = callee, types
	if len(types) > 0 {
		call.Local.Span.End = types[len(types)-1].Local.Span.End
		call.Local.Outer = call.Local.Span
	}
	return b.Typed(node, call)
}

// Typed adds a type to a node, beside any that it has.
func (b *Builder) Typed(node, annotation *Node) *Node {
	switch {
	case annotation == nil:
	case node.Type == nil:
		node.Type = annotation
	default:
		both := b.NewAt(Other, annotation.Local.Span)
		both.Items = []*Node{node.Type, annotation}
		node.Type = both
	}
	return node
}
