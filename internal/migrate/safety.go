package migrate

import (
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/sites"
	"pulumi-k8s-ls/internal/spelling"
	"pulumi-k8s-ls/internal/syntax"
)

// isSafe reports whether a step, with its body rewritten, leaves the program meaning what it did.
func (p *Planner) isSafe(body *rewrite) bool {
	readers := p.outsideReaders()
	if len(body.edits) > 0 && strings.Contains(body.Site.Node.Span.In(p.program.File.Source), "transform") {
		return false // a transformation may count on the old shape
	}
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
// a resource's options, folded, and the type tokens that it tests for or looks up.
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

// isSettled reports whether a free mention can take its new type: that has the same fields, or what the mention
// builds or annotates was rewritten with a resource's body.
func (p *Planner) isSettled(mention sites.Mention, module string, opened map[*syntax.Node]bool) bool {
	ix, assign := p.program.Index, mention.Node.Enclosing(syntax.Assign)
	annotates := assign != nil && len(assign.Items) > 0 && assign.Items[0].Span.Covers(mention.Node.Span)
	return p.isResource(mention) || opened[mention.Node.Parent] || annotates && opened[assign.Value] ||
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
