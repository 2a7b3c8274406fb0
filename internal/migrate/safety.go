package migrate

import (
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/sites"
	"pulumi-k8s-ls/internal/spelling"
	"pulumi-k8s-ls/internal/syntax"
)

// isSafe reports whether a step, with its body rewritten, leaves the program meaning what it did.
func (p *Planner) isSafe(body *rewrite) bool {
	readers := p.outsideReaders()
	return !body.unsure && len(body.byHand) == 0 && keepsIdentity(body.Step) && !readers[body.From.Token()] &&
		!slices.ContainsFunc(body.moved, func(key string) bool { return readers[spelling.Fold(key)] })
}

// keepsIdentity reports whether Pulumi will see the moved resource as the one that it has.
func keepsIdentity(step Step) bool {
	switch site := step.Site; site.Role {
	case sites.Custom:
		return true // by the alias that the plan adds
	case sites.Typed, sites.Manifest:
		// yaml.v2 registers its objects without aliases, and nobody knows where a free-standing one goes.
		return site.Read || (site.Role == sites.Typed || site.Aliased) && slices.Contains(step.To.Aliases, step.From.APIVersion)
	}
	return false
}

// outsideReaders holds what other code in the file counts on: the fields that it reads from a spec or names in
// a resource's options, folded, and the type tokens that it tests for.
func (p *Planner) outsideReaders() map[string]bool {
	if p.readers != nil {
		return p.readers
	}
	p.readers = map[string]bool{}
	for _, site := range p.program.Sites {
		if site.Role == sites.Token && !site.Node.Parent.Is(syntax.Entry) { // an alias is an entry
			p.readers[site.Token] = true
		}
	}
	p.program.File.Root.Walk(func(node *syntax.Node) {
		switch key := spelling.Fold(node.Text); {
		case node.Is(syntax.Member) && readsSpec(node):
			p.readers[key] = true
		case node.Is(syntax.Entry) && (key == "ignorechanges" || key == "replaceonchanges"):
			for _, element := range syntax.Elements(node.Value) {
				path, _ := syntax.Text(element)
				for _, field := range strings.FieldsFunc(path, func(r rune) bool { return strings.ContainsRune(`.[]"`, r) }) {
					p.readers[spelling.Fold(field)] = true
				}
			}
		}
	})
	return p.readers
}

// readsSpec reports whether a member is reached through a spec, directly or in the callback of its apply.
func readsSpec(member *syntax.Node) bool {
	through := func(node *syntax.Node) bool {
		for node.Is(syntax.Member) && node.Text != "spec" {
			node = node.Head
		}
		return node != nil && node.Text == "spec"
	}
	callback := member.Enclosing(syntax.Function)
	return through(member.Head) || callback != nil && callback.Parent.Callee() == "apply" && through(callback.Parent.Head)
}
