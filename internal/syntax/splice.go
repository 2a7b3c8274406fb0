package syntax

import (
	"iter"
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

// nodes yields every node that was made, also those that only a binding leads to.
func (b *Builder) nodes() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		for _, arena := range b.arenas {
			for i := range arena {
				if !yield(&arena[i]) {
					return
				}
			}
		}
	}
}

func (b *Builder) unitAt(span text.Span) *Node {
	for node := range b.nodes() {
		if node.replaceable && node.Span == span {
			return node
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
	for _, child := range slices.Concat([]*Node{old.Head, old.Value}, old.Items) {
		child.Walk(func(dead *Node) { dead.replaceable = false })
	}
	for node := range b.nodes() {
		if node.Outer.End >= former.End || node.Span.End >= former.End {
			shift(&node.Span)
			shift(&node.Outer)
			shift(&node.Inner)
		}
	}
	for _, statement := range b.file.Imports {
		shift(&statement.Span)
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

	for node := range part.nodes() {
		node.scope = old.scope
	}
	old.Head, old.Value, old.Items, fresh.replaceable = fresh.Head, fresh.Value, fresh.Items, false
	old.Link()
	b.arenas, b.splices = append(b.arenas, part.arenas...), b.splices+1
	b.file = &File{Language: b.file.Language, Source: source, Root: b.file.Root, Comments: comments, Imports: b.file.Imports, top: b.file.top}
	b.resolve()
}
