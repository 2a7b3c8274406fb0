package migrate

import (
	"slices"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/sites"
	"pulumi-k8s-ls/internal/spelling"
	"pulumi-k8s-ls/internal/syntax"
)

// keepsMeaning reports whether a step, with its body rewritten, leaves the rest of the program meaning what it did.
func (p *Planner) keepsMeaning(body *rewrite) bool {
	readers := p.outsideReaders()
	isRead := func(key string) bool { return readers[spelling.Fold(key)] }
	return !body.unsure && len(body.byHand) == 0 && !readers[body.From.Token()] && !slices.ContainsFunc(body.moved, isRead)
}

// outsideReaders holds what other code in the file counts on: the fields that it reads from a spec, folded,
// and the type tokens that it tests for or looks up.
func (p *Planner) outsideReaders() map[string]bool {
	if p.readers != nil {
		return p.readers
	}
	p.readers = map[string]bool{}
	for _, site := range p.program.Sites {
		if site.Role == sites.Token && !site.Node.Parent.Is(syntax.Entry) { // an alias is an entry
			p.readers[site.Token] = true
		} else if pair, known := site.Pair(); known && site.Role == sites.Lookup {
			p.readers[pair.Token()] = true
		}
	}
	p.program.File.Root.Walk(func(node *syntax.Node) {
		if node.Is(syntax.Member) && readsSpec(node) {
			p.readers[spelling.Fold(node.Text)] = true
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

// isSettled reports whether a free mention can take its new type: that has the same fields, or what the mention
// builds or annotates was rewritten with a resource's body.
func (p *Planner) isSettled(mention sites.Mention, module string, opened map[*syntax.Node]bool) bool {
	ix, assign := p.program.Index, mention.Node.Enclosing(syntax.Assign)
	annotates := assign != nil && len(assign.Items) > 0 && assign.Items[0].Span.Covers(mention.Node.Span)
	if p.isResource(mention) {
		return !syntax.IsHandedOn(mention.Node)
	}
	return opened[mention.Node.Parent] || annotates && opened[assign.Value] ||
		keepsFields(ix.InputType(mention.Module, mention.TypeName()), ix.InputType(module, mention.TypeName()), map[string]bool{})
}

func keepsFields(old, current *index.Schema, seen map[string]bool) bool {
	old, current = old.Element(), current.Element()
	if old == nil || current == nil || old.Name == current.Name || seen[old.Name] {
		return current != nil
	}
	seen[old.Name] = true
	for name, field := range old.Fields {
		if name != "status" && !keepsFields(field, current.Fields[name], seen) {
			return false
		}
	}
	return !slices.ContainsFunc(current.Required, func(name string) bool { return old.Fields[name] == nil })
}
