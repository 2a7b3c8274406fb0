package rules

import (
	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/naming"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/syntax"
)

// This file holds what the rules on bodies share.

// checkedParts lists the values whose schema surely applies.
func (p *pass) checkedParts() []*resource.Part {
	checked := make([]*resource.Part, 0, len(p.Parts))
	for _, part := range p.Parts {
		if part.SchemaApplies && p.isServed(part.Kind) && !part.IsReplaced() {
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

// ceilingOf is the gravest that can be said of what a part's schema does not allow, without further evidence.
func (p *pass) ceilingOf(part *resource.Part) Severity {
	if p.knowsAll(part.Kind) || isCatalogueMetadata(part) {
		return Error
	}
	if part.Kind.BuiltIn() {
		return Off
	}
	switch part.Kind.Assurance() {
	case index.OneRelease:
		return Warning
	case index.AnyRelease:
		return Hint
	}
	return Off
}

// isCatalogueMetadata reports whether a part is the metadata of a kind in the catalogue, which is the same in any release.
func isCatalogueMetadata(part *resource.Part) bool {
	return part.Kind.Origin == index.FromCatalog && part.IsOwnMetadata()
}

// verdictOf ends a message on a custom kind's body with who says so, and what follows.
func verdictOf(kind *index.Kind) string {
	switch kind.Assurance() {
	case index.Whole:
		return ", so the cluster will refuse it"
	case index.OneRelease:
		return naming.AccordingTo(kind) + ", so the cluster will refuse it"
	}
	if kind.Origin == index.FromCatalog {
		return ", says the catalogue"
	}
	return naming.AccordingTo(kind)
}
