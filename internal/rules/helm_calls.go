package rules

import (
	"cmp"
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
	"pulumi-k8s-ls/internal/validation"
)

// This file judges a call that installs a chart, as far as that needs no chart.

func (p *pass) checkHelmCalls() {
	for _, call := range p.HelmCalls {
		for _, name := range call.Names {
			p.checkReleaseName(call, name)
		}
		for _, namespace := range call.Namespaces {
			if fault, isWrong := validation.FaultInNamespace(namespace.Slot); isWrong {
				p.reportNoNamespace(placeIn(call, namespace, fault.Node), fault, "the chart's objects")
			}
		}
		for _, amount := range call.Amounts {
			p.checkAmount(call, amount)
		}
		for _, choice := range call.Choices {
			p.checkChoice(placeIn(call, choice.HelmText, choice.Node), choice)
		}
	}
}

func placeIn(call *resource.HelmCall, given resource.HelmText, node *syntax.Node) place {
	return place{node: node, route: given.Value.Route(), resource: call.Caller, fromStacks: given.FromStacks}
}

// checkReleaseName offers no fix, since the names of a chart's objects and of its Services' hosts follow from the release's.
func (p *pass) checkReleaseName(call *resource.HelmCall, name resource.ReleaseName) {
	const advice = "use at most 53 lower-case letters, digits, hyphens and dots"
	fault, isWrong := validation.FaultInRelease(name)
	if !isWrong {
		return
	}
	at, whole := placeIn(call, name.HelmText, cmp.Or(fault.Node, name.Node)), text.Quote(fault.Written)
	switch {
	case name.IsAutomatic: // an alias may lead to a release that has a name already
		p.reportDoubtful(at, "Pulumi names this release like %s, so Helm will refuse it; set name, or rename the resource: %s", whole, advice)
	case name.IsOwn:
		p.report(at, "Pulumi names this release %s after the resource, so Helm will refuse it; %s", whole, advice)
	default:
		p.report(at, "a release cannot be named %s, so Helm will refuse it; %s", whole, advice)
	}
}

// checkAmount takes only a unit that is nearly right for evidence, since a chart may read anything.
func (p *pass) checkAmount(call *resource.HelmCall, amount resource.Amount) {
	hasWrongUnit := func(written string) bool {
		return validation.QuantityCures(amount.Key, written) != nil && !validation.IsQuantity(written)
	}
	written := validation.SampleOf(amount.Value)
	if !hasWrongUnit(written) || p.hasOwnSpelling(amount.Slot, hasWrongUnit) {
		return
	}
	at := placeIn(call, amount.HelmText, validation.CulpritOfAmount(amount.Slot))
	cures := validation.QuantityCures(amount.Key, written)
	finding := p.reportDoubtful(at, "%s is not a quantity, so the cluster will refuse it if the chart passes it on; %s",
		text.Quote(amount.Text), validation.QuantityAdvice(amount.Key))
	if _, isKnown := amount.Value.Text(); !isKnown {
		p.offerUnits(finding, amount.Slot, cures, warning(helmApplies))
		return
	}
	for _, cure := range cures {
		p.offerValue(finding, amount.Slot, cure.Text, warning(helmApplies))
	}
}

// checkChoice takes only a near miss for evidence, since a chart may have values of its own beside the cluster's.
func (p *pass) checkChoice(at place, choice resource.Choice) {
	written, _ := choice.Value.Text()
	near := choice.MeantBy(written, p.Index)
	if near == nil || p.hasOwnSpelling(choice.Slot, func(own string) bool { return choice.MeantBy(own, p.Index) != nil }) {
		return
	}
	finding := p.reportDoubtful(at, "%s cannot be %s, so the cluster will refuse it if the chart passes it on; use %s",
		choice.Field, text.Quote(written), text.Either(near))
	for _, value := range near {
		p.offerValue(finding, choice.Slot, value, warning(helmApplies))
	}
}

// hasOwnSpelling reports whether a chart that is at hand has the same sort of slip in its own default or enum for a value, and so reads it otherwise.
func (p *pass) hasOwnSpelling(slot resource.Slot, isSlip func(string) bool) bool {
	isPunctuation := func(r rune) bool { return strings.ContainsRune(`"[], `, r) }
	return slices.ContainsFunc(p.Parts, func(part *resource.Part) bool {
		if part.Kind.Origin != index.FromChart || part.Entry != slot.Entry {
			return false
		}
		own := slices.Concat(strings.FieldsFunc(part.Schema.Default, isPunctuation), part.Schema.Element().Enum)
		return slices.ContainsFunc(own, isSlip)
	})
}
