package rules

import (
	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/syntax"
)

// This file holds what the rules on bodies share.

// checkedParts lists the values whose schema surely applies.
func (p *pass) checkedParts() []*resource.Part {
	checked := make([]*resource.Part, 0, len(p.Parts))
	for _, part := range p.Parts {
		if part.Checked && p.isServed(part.Kind) && !part.IsReplaced() {
			checked = append(checked, part)
		}
	}
	return checked
}

// isServed is false for an API that has a finding of its own, so that its body needs none.
func (p *pass) isServed(kind *index.Kind) bool { return p.statusOf(kind) <= index.Deprecated }

// knowsAll reports whether a kind has no field or value that the index lacks, as one may beyond the last known release.
func (p *pass) knowsAll(kind *index.Kind) bool {
	return kind.Certain() && (!kind.BuiltIn() || p.Target.Release <= index.Newest)
}

// isTemplate reports whether a part is in YAML that something may yet fill in.
func isTemplate(part *resource.Part) bool {
	return part.Resource != nil && part.Resource.Loose && part.Value.At().Has(syntax.Embedded)
}
