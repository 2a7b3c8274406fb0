package syntax

import (
	"slices"

	"pulumi-k8s-ls/internal/syntax/cst"
	"pulumi-k8s-ls/internal/text"
)

// Unit lowers one of a language's Units, and notes whether the result can later be replaced on its own.
func (b *Builder) Unit(at cst.Node, lower func(cst.Node) *Node) *Node {
	before := b.effects
	node := lower(at)
	if b.effects == before && (node.Is(Object) || node.Is(Call) && node.Head != nil) && node.Span == at.Span() {
		node.replaceable = true
	}
	return node
}

// unitAround finds the innermost replaceable unit whose brackets hold a span.
func (b *Builder) unitAround(span text.Span) *Node {
	var inner *Node
	for node := b.file.Root; node != nil; node = node.childAround(span) {
		if node.Inner.Len() > 0 { // in a template, the string has a say in what may be written
			break
		}
		if node.replaceable && node.Span.Start < span.Start && span.End < node.Span.End &&
			(node.Kind == Object || node.Head.Outer.End < span.Start) {
			inner = node
		}
	}
	return inner
}

func (n *Node) childAround(span text.Span) *Node {
	holds := func(child *Node) bool { return child != nil && child.Outer.Covers(span) }
	if i := slices.IndexFunc(n.Items, holds); i >= 0 {
		return n.Items[i]
	}
	for _, child := range [...]*Node{n.Value, n.Head} {
		if holds(child) {
			return child
		}
	}
	return nil
}

// replace makes old into fresh, which part has built, and moves what follows it.
func (b *Builder) replace(old, fresh *Node, part *Builder, tree cst.Node, source string) {
	former, growth := old.Span, len(source)-len(b.file.Source)
	shift := func(span *text.Span) {
		if span.Start >= former.End {
			span.Start += growth
		}
		if span.End >= former.End {
			span.End += growth
		}
	}
	for _, name := range b.names {
		if name.Binding != nil {
			name.Binding.Uses, name.Binding.changed = nil, nil
		}
	}
	inside := func(node *Node) bool { return former.Covers(node.Span) }
	b.names = append(slices.DeleteFunc(b.names, inside), part.names...)
	b.asides = append(slices.DeleteFunc(b.asides, inside), part.asides...)
	// The arenas also have the nodes that only a binding leads to.
	for i := range b.arenas {
		arena := &b.arenas[i]
		if arena.reach != 0 && arena.reach <= former.Start {
			continue
		}
		arena.reach = 0
		for j := range arena.nodes {
			node := &arena.nodes[j]
			node.replaceable = node.replaceable && (node == old || !inside(node))
			shift(&node.Span)
			shift(&node.Outer)
			shift(&node.Inner)
			arena.reach = max(arena.reach, node.Span.End, node.Outer.End)
		}
	}
	for _, statement := range b.file.Imports {
		shift(&statement.Span)
		shift(&statement.Whole)
		shift(&statement.Block)
		shift(&statement.ModuleSpan)
		for _, name := range statement.Names {
			shift(&name.Span)
		}
	}
	comments := slices.DeleteFunc(slices.Clone(b.file.Comments), former.Covers)
	for i := range comments {
		shift(&comments[i])
	}
	comments = slices.AppendSeq(comments, tree.Comments())
	slices.SortFunc(comments, func(a, b text.Span) int { return a.Start - b.Start })

	for _, arena := range part.arenas {
		for i := range arena.nodes {
			arena.nodes[i].scope = old.scope
		}
	}
	old.Head, old.Value, old.Items, fresh.replaceable = fresh.Head, fresh.Value, fresh.Items, false
	old.Link()
	b.arenas, b.splices = append(b.arenas, part.arenas...), b.splices+1
	b.file = &File{Language: b.file.Language, Source: source, Root: b.file.Root, Comments: comments, Imports: b.file.Imports,
		top: b.file.top}
	b.resolve()
}
