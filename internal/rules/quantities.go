package rules

import (
	"strings"

	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/text"
	"pulumi-k8s-ls/internal/validation"
)

// This file reports the strings that are no quantities.

const noQuantity = "%s is not a quantity, so the cluster will refuse it; %s"

func (p *pass) reportQuantity(part *resource.Part, written string) {
	at := partPlace(part, validation.CulpritOfAmount(part.Slot()))
	if isNearMiss := written != "" && '0' <= written[0] && written[0] <= '9'; part.NeedsEvidence() && !isNearMiss {
		p.withhold(at)
		return
	}
	finding := p.report(at, noQuantity, text.Quote(written), validation.QuantityAdvice(part.Key))
	p.offerAll(finding, part, validation.QuantityCures(part.Key, written), part.Kind.BuiltIn())
}

// checkPartOfQuantity judges a string that is known in part, such as a unit after a number that is not.
func (p *pass) checkPartOfQuantity(part *resource.Part) {
	fault, isWrong := validation.FaultInAmount(part.Value)
	if !isWrong {
		return
	}
	at, cures := partPlace(part, fault.Node), validation.QuantityCures(part.Key, validation.SampleOf(part.Value))
	if part.NeedsEvidence() && cures == nil {
		p.withhold(at)
		return
	}
	finding := p.report(at, noQuantity, text.Quote(fault.Written), validation.QuantityAdvice(part.Key))
	p.offerUnits(finding, part.Slot(), cures, p.changing(part.Parent, part.Key))
}

// offerUnits adds the fixes for an amount whose number is not known, if its unit is written in its entry.
func (p *pass) offerUnits(finding *Finding, slot resource.Slot, cures []validation.Cure, assess func() risk) {
	if !slot.InPlace() || slot.Node != slot.Value.Literal() {
		return
	}
	for _, cure := range cures {
		finding.plan(func() []Fix {
			title := "Change the unit to " + strings.TrimPrefix(cure.Text, validation.AnyNumber)
			edits := p.Editor.SetEnd(slot.Node, validation.SampleOf(slot.Value), cure.Text)
			return []Fix{p.withReaders(assess(), finding, slot).fix(title, edits)}
		})
	}
}
