package migrate

import (
	"slices"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/edit"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/spelling"
	"pulumi-k8s-ls/internal/syntax"
)

// keepsMeaning reports whether a step, with its body rewritten, leaves the rest of the program meaning what it did.
func (p *Planner) keepsMeaning(body *rewrite) bool {
	readers := p.outsideReaders()
	isRead := func(key string) bool { return readers[spelling.Fold(key)] }
	isWhole := !body.unsure && len(body.byHand) == 0
	isObserved := readers[body.From.Token()] || slices.ContainsFunc(body.moved, isRead)
	return isWhole && !isObserved
}

// outsideReaders holds what other code counts on: the fields that it reads from a spec, folded,
// and the type tokens that it tests for or looks up.
func (p *Planner) outsideReaders() map[string]bool {
	if p.readers != nil {
		return p.readers
	}
	p.readers = map[string]bool{}
	for _, token := range p.program.TestedTypes() {
		p.readers[token] = true
	}
	for _, key := range p.program.ReadFields() {
		p.readers[spelling.Fold(key)] = true
	}
	return p.readers
}

// isSettled reports whether a free mention can take its new type: that has the same fields, or what the mention
// builds or annotates was rewritten with a resource's body.
func (p *Planner) isSettled(mention resource.Mention, module string, opened map[*syntax.Node]bool) bool {
	if p.isResource(mention) {
		return !edit.IsHandedOn(mention.Node)
	}
	assign := mention.Node.Enclosing(syntax.Assign)
	annotatesOpened := assign != nil && assign.Type.Holds(mention.Node) && opened[assign.Value]
	if opened[mention.Node.Parent] || annotatesOpened {
		return true
	}
	old, current := p.inputTypes(mention, module)
	return keepsFields(old, current, map[string]bool{})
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
