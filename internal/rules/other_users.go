package rules

import (
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
)

// This file keeps a fix from harming the other users of the text that it changes, as the other callers of a helper are.

// objection is a rule and a place. A place has one finding, however many resources the rule objects to there.
type objection struct {
	rule *Rule
	node *syntax.Node
}

// usage is a place, as the value of one field.
type usage struct {
	node *syntax.Node
	key  string
}

func (p *pass) noteObjection(at place) {
	p.noted[at.resource] = true
	key := objection{p.rule, at.node}
	p.objections[key] = append(p.objections[key], at.resource)
}

// countUsages gives, for each place, the most values of one field that come from it.
func (p *pass) countUsages() map[*syntax.Node]int {
	counts, most := map[usage]int{}, map[*syntax.Node]int{}
	for _, part := range p.AllParts() {
		key := usage{part.Value.At(), part.Key}
		counts[key]++
		most[key.node] = max(most[key.node], counts[key])
	}
	return most
}

// rewriteFor is Rewrite for a finding of a rule. There is no edit if the text is right for some other object, or if
// Pulumi has its name from it, since with a new name it deletes the object.
func (p *pass) rewriteFor(rule *Rule, slot resource.Slot, value string) []text.Edit {
	faulty := p.objections[objection{rule, slot.Node}]
	if isRightElsewhere := faulty != nil && p.usages()[slot.Node] > len(faulty); isRightElsewhere {
		return nil
	}
	if rule.Severity < Error { // those objects may be running too
		faulty = nil
	}
	if slot.Node != nil && p.NamesOthers(slot.Node, faulty) {
		return nil
	}
	return p.Rewrite(slot, value)
}

// withReaders adds to a finding's risk that other code gets a value's new text too.
func (p *pass) withReaders(assessed risk, finding *Finding, slot resource.Slot) risk {
	if p.Observed(slot.Value, finding.resource) || p.MayBeReadUnseen(slot.Value) {
		assessed.warn("other code may use the same text, so it may stop, or have Pulumi replace something")
	}
	return assessed
}
