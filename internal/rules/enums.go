package rules

import (
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/naming"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/spelling"
	"pulumi-k8s-ls/internal/text"
)

// This file reports the values that an enum lacks.

func (p *pass) reportEnum(part *resource.Part, written string, sure bool) {
	allowed, slot := part.Schema.Enum, resource.SlotOf(part.Value, part.Entry)
	var finding *Finding
	near := spelling.Closest(text.Shorten(written), allowed, spelling.Careful)
	at := partPlace(part, part.Value.At())
	if part.NeedsEvidence() && near == nil {
		p.withhold(at)
		return
	}
	if sure {
		shown := written
		if part.Schema.Type == index.String {
			shown = text.Quote(written)
		}
		near = orElse(spelling.Meant(text.Shorten(written), allowed), holding(written, allowed))
		outcome, isStored := p.refusal(part)
		sure = !isStored
		finding = p.report(at, isStored, "%s cannot be %s, so %s; use %s", part.Label(), shown, outcome, text.Either(orElse(near, allowed)))
	} else if near != nil {
		finding = p.report(at, true, "%q is no known value of %s%s%s", written, part.Label(),
			naming.AccordingTo(part.Kind), didYouMean(near))
	}
	for _, value := range near {
		_, exact := spelling.Distance(written, value, spelling.Near)
		assess := p.changing(part.Parent, part.Key)
		if sure {
			assess = p.correcting(part.Resource, part.Value, exact && len(near) == 1 && part.Kind.BuiltIn())
		}
		if part.Schema.Type == index.String {
			p.offerValue(finding, slot, value, assess)
		}
	}
}

// reportListedEnum reports a value that an enum in the catalogue lacks.
func (p *pass) reportListedEnum(part *resource.Part, written string) {
	ceiling, at := p.ceilingOf(part), partPlace(part, part.Value.At())
	if part.NeedsEvidence() || part.Schema.Open || isTemplate(part) {
		ceiling = Off
	}
	near := nearNames(written, part.Schema.Enum, ceiling)
	if ceiling == Off && near == nil {
		p.withhold(at)
		return
	}
	home := p.otherVersion(part, func(schema *index.Schema) bool { return slices.Contains(schema.Enum, written) })
	if near != nil || home != "" {
		ceiling = max(ceiling, Warning)
	}
	if near == nil && ceiling > Hint {
		near = orElse(holding(written, part.Schema.Enum), spelling.Meant(text.Shorten(written), part.Schema.Enum))
	}
	advice := "use " + text.Either(orElse(near, part.Schema.Enum))
	if home != "" {
		advice = "that belongs to " + home + ", so " + advice
	}
	finding := p.reportUpTo(at, ceiling, "%s cannot be %s%s; %s", part.Label(), text.Quote(written), verdictOf(part.Kind), advice)
	for _, value := range near {
		if part.Schema.Type == index.String {
			p.offerValue(finding, resource.SlotOf(part.Value, part.Entry), value, p.changing(part.Parent, part.Key))
		}
	}
}

// holding finds the one value that a written one is a part of, as Prefix is of PathPrefix.
func holding(written string, values []string) []string {
	const shortest = 4
	found := slices.DeleteFunc(slices.Clone(values), func(value string) bool {
		return !strings.Contains(spelling.Fold(value), spelling.Fold(written)) || spelling.IsOpposite(written, value)
	})
	if len(found) != 1 || len(written) < shortest {
		return nil
	}
	return found
}
