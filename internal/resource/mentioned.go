package resource

import (
	"path"
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/syntax"
)

// This file finds the SDK's names in a program's files, by their imports alone.

func (p *Program) mentionAt(node *syntax.Node) (Mention, bool) {
	found, ok := choose(p.Index, mentionsIn(&p.File.Language.SDK, p.Editor.Paths(node)))
	found.Node = node
	return found, ok
}

// IsMention reports whether the file's own imports show a node to be one of the SDK's names.
func (p *Program) IsMention(node *syntax.Node) bool {
	_, is := p.mentionAt(node)
	return is
}

func (p *Program) findMentions() []Mention {
	var mentions []Mention
	p.File.Walk(func(node *syntax.Node) {
		if !node.Is(syntax.Member) && (!node.Is(syntax.Name) || p.Editor.IsTarget(node)) {
			return
		}
		// In a path such as v1.Lease.Lease, the first Lease is only Python's file.
		isFile := len(mentions) > 0 && mentions[len(mentions)-1].Node.Head == node
		if found, ok := p.mentionAt(node); ok && !isFile {
			mentions = append(mentions, found)
		}
	})
	slices.SortStableFunc(mentions, func(a, b Mention) int { return p.File.Span(a.Node).Start - p.File.Span(b.Node).Start })
	return mentions
}

// MentionsElsewhere lists the names of a module that the program's other files use, outside the constructors of its classes.
func (p *Program) MentionsElsewhere(module string) []Mention {
	var found []Mention
	for _, source := range p.ownSources() {
		if source != p.File && strings.Contains(source.Source, path.Base(module)) {
			found = append(found, newProgram(p.Index, Alone(source), nil).mentionsOutsideConstructors(module)...)
			found = append(found, mentionsInStrings(source, module)...)
		}
	}
	return found
}

func (p *Program) mentionsOutsideConstructors(module string) []Mention {
	var outside []Mention
	var constructor *syntax.Node
	for _, mention := range p.Mentions() {
		_, isClass := p.Index.Class(mention.Module, mention.Name)
		switch call := mention.Node.Parent; {
		case mention.Module != module || constructor.Holds(mention.Node):
		case isClass && call.Is(syntax.Call) && call.Head == mention.Node:
			constructor = call
		default:
			outside = append(outside, mention)
		}
	}
	return outside
}

// mentionsInStrings finds the names of a module that are written as dotted paths in strings, as they are to have a test patch them.
func mentionsInStrings(source *lang.Source, module string) (found []Mention) {
	dotted := strings.ReplaceAll(module, "/", ".") + "."
	source.Walk(func(node *syntax.Node) {
		if _, rest, isNamed := strings.Cut(node.Text, dotted); isNamed && node.Is(syntax.String) && !strings.Contains(node.Text, " ") {
			name, _, _ := strings.Cut(rest, ".")
			found = append(found, Mention{Node: node, Module: module, Name: name})
		}
	})
	return found
}
