package rules

import (
	"cmp"
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/text"
	"pulumi-k8s-ls/internal/validation"
)

// This file reports what a chart's schema refuses, for the three rules on bodies.

type violation struct {
	validation.Violation
	chart string
}

func (p *pass) judgeValues() []violation {
	var all []violation
	for _, values := range p.Values {
		for _, one := range validation.CheckValues(values) {
			all = append(all, violation{one, values.Chart.Name})
		}
	}
	return all
}

func (p *pass) reportExtraChartValues() {
	for _, v := range p.violations {
		if v.Extra != nil && len(v.Below) == 0 {
			p.reportExtraValues(v)
		}
	}
}

func (p *pass) reportMissingChartValues() {
	for _, v := range p.violations {
		if v.Missing != nil {
			p.report(valuesPlace(v.Part), "%s lacks %s, so Helm will refuse the chart %s; add %s",
				v.Part.Label(v.Below...), requiredFields(v.Missing), v.chart, text.Sentence(strings.Join(v.Missing, ", ")))
		}
	}
}

func (p *pass) reportRefusedChartValues() {
	for _, v := range p.violations {
		if v.Extra == nil && v.Missing == nil {
			p.reportRefusedValue(v)
		}
	}
}

// valuesPlace is the call, if that gives no values.
func valuesPlace(part *resource.Part) place {
	return partPlace(part, cmp.Or(part.Value.At(), part.Resource.Call()))
}

func (p *pass) reportExtraValues(v violation) {
	for _, field := range v.Part.Fields.All {
		if !slices.Contains(v.Extra, field.Key) || field.Value.Kind() == eval.Unknown && field.Value.Conditional() {
			continue
		}
		var near []string
		if v.Part.Schema != nil {
			near = withoutSiblings(v.Part, field, nearNames(field.Key, v.Part.Schema.FieldNames(), Error))
		}
		finding := p.report(partPlace(v.Part, field.KeyNode), "%s has no key %q in the schema of the chart %s, so Helm will refuse it%s",
			v.Part.Label(), text.Shorten(field.Key), v.chart, didYouMean(near))
		p.offerNames(finding, v.Part, field, near)
	}
}

func (p *pass) reportRefusedValue(v violation) {
	finding := p.report(valuesPlace(v.Part), "%s breaks the schema of the chart %s, so Helm will refuse it: %s",
		v.Part.Label(v.Below...), v.chart, text.Sentence(v.Reason))
	if written, known := v.Part.Value.Text(); known && v.Part.Schema != nil && !slices.Contains(v.Part.Schema.Enum, written) {
		for _, value := range nearNames(written, v.Part.Schema.Enum, Error) {
			p.offerValue(finding, v.Part.Slot(), value, unsafe)
		}
	}
}
