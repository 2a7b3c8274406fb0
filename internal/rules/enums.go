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

// reportEnum reports any value that an enforced enum lacks, and only a near miss of another.
func (p *pass) reportEnum(part *resource.Part, written string, isEnforced bool) {
	near := spelling.Closest(text.Shorten(written), part.Schema.Enum, spelling.Careful)
	at := partPlace(part, part.Value.At())
	switch {
	case part.NeedsEvidence() && near == nil:
		p.withhold(at)
	case isEnforced:
		p.reportRefusedEnum(part, written)
	case near != nil:
		finding := p.reportDoubtful(at, "%q is no known value of %s%s%s", written, part.Label(), naming.AccordingTo(part.Kind), didYouMean(near))
		for _, value := range near {
			p.offerEnumValue(finding, part, value, p.changing(part.Parent, part.Key))
		}
	}
}

func (p *pass) reportRefusedEnum(part *resource.Part, written string) {
	shown, allowed := written, part.Schema.Enum
	if part.Schema.Type == index.String {
		shown = text.Quote(written)
	}
	meant := orElse(spelling.Meant(text.Shorten(written), allowed), holding(written, allowed))
	outcome, isStored := p.refusal(part)
	finding := p.reportUpTo(partPlace(part, part.Value.At()), p.ceiling(isStored), "%s cannot be %s, so %s; use %s",
		part.Label(), shown, outcome, text.Either(spelling.Choices(text.Shorten(written), meant, allowed)))
	for _, value := range meant {
		assess := p.changing(part.Parent, part.Key)
		if !isStored {
			isSure := len(meant) == 1 && spelling.IsEvident(written, value) && part.Kind.BuiltIn()
			assess = p.correcting(part.Resource, part.Value, isSure)
		}
		p.offerEnumValue(finding, part, value, assess)
	}
}

func (p *pass) offerEnumValue(finding *Finding, part *resource.Part, value string, assess func() risk) {
	if part.Schema.Type == index.String {
		p.offerValue(finding, part.Slot(), value, assess)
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
	advice := "use " + text.Either(spelling.Choices(text.Shorten(written), near, part.Schema.Enum))
	if home != "" {
		advice = "that belongs to " + home + ", so " + advice
	}
	finding := p.reportUpTo(at, ceiling, "%s cannot be %s%s; %s", part.Label(), text.Quote(written), verdictOf(part.Kind), advice)
	for _, value := range near {
		p.offerEnumValue(finding, part, value, p.changing(part.Parent, part.Key))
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
