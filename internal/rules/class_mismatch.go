package rules

import (
	"fmt"
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/text"
)

var classMismatch = &Rule{
	Name: "class-mismatch", Severity: Warning,
	Summary: "A typed class sends its own apiVersion and kind, whatever this literal says.",
	Details: "The SDK overwrites both values, so the literal only misleads the reader. To send something else, use that other class. " +
		"In the source of an SDK, the rule reports a class whose constants disagree with its own type token.",
	Wrong: `new k8s.apps.v1.Deployment("web", { apiVersion: "apps/v1beta2" as any, spec });`,
	Right: `new k8s.apps.v1.Deployment("web", { spec });`,
	check: func(p *pass) {
		for r := range resource.Of[*resource.Resource](p.Program) {
			if class := resource.ClassOf(r); class != nil {
				p.checkLiteral(r, &r.APIVersion, "apiVersion", class.Sends().APIVersion)
				p.checkLiteral(r, &r.Kind, "kind", class.Sends().Kind)
			}
		}
		for definition := range resource.Of[*resource.Definition](p.Program) {
			p.checkDefinition(definition)
		}
	},
}

func (p *pass) checkLiteral(r *resource.Resource, slot *resource.Slot, key, sent string) {
	if slot.Known && slot.Text != sent && slot.Text != "" {
		p.reportLiteral(r, *slot, key, sent)
	}
}

func (p *pass) reportLiteral(r *resource.Resource, slot resource.Slot, key, sent string) {
	if slot.Unsure && !isNear(slot.Text, sent) {
		p.withhold(slotPlace(r, slot))
		return
	}
	class := resource.ClassOf(r)
	name := resource.ClassPath(class.Kind, class.Variant)
	finding := p.report(slotPlace(r, slot), "%s sends %s %q and drops %q; remove the literal, or use another class",
		name, key, sent, text.Shorten(slot.Text))
	assess := p.correcting(r, slot.Value, true)
	// Another user of a shared object may be one that does send the literal.
	finding.offer(fmt.Sprintf("Change to %q", sent), assess, func() []text.Edit { return p.unlessShared(slot.Entry, p.Rewrite(slot, sent)) })
	p.offerRemoval(finding, slot, assess)
}

func (p *pass) checkDefinition(site *resource.Definition) {
	own, ok := index.TokenPair(site.Token)
	if !ok {
		return
	}
	if own.APIVersion == "meta/v1" { // the SDK files Status under meta, though it is in the core group
		own.APIVersion = "v1"
	}
	check := func(slot resource.Slot, allowed ...string) {
		if !slices.Contains(allowed, slot.Text) {
			finding := p.report(place{node: slot.Node}, "%q disagrees with the class's own type, %s; use %q", text.Shorten(slot.Text),
				text.Shorten(site.Token), allowed[0])
			p.offerValue(finding, slot, allowed[0], unsafe)
		}
	}
	check(site.APIVersion, own.APIVersion)
	// A custom kind may itself end in Patch, and its own patch class then has the suffix twice.
	patched, isPatch := strings.CutSuffix(own.Kind, "Patch")
	if isPatch && p.Index.Lookup(index.Pair{APIVersion: own.APIVersion, Kind: patched}) != nil && p.Index.IsBuiltInGroup(own.Group()) {
		check(site.Kind, patched)
	} else {
		check(site.Kind, patched, own.Kind)
	}
}
