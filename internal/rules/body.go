package rules

import (
	"iter"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/syntax"
)

// This file holds what the three rules on bodies share.

// checkedParts yields the values whose schema surely applies.
func (p *pass) checkedParts() iter.Seq[*resource.Part] {
	return func(yield func(*resource.Part) bool) {
		for _, part := range p.Parts {
			// An API that the target does not serve has been reported.
			if part.Checked && p.statusOf(part.Kind) <= index.Deprecated && !part.IsReplaced() && !yield(part) {
				return
			}
		}
	}
}

// knowsAll reports whether a kind has no field or value that the index lacks, as one may beyond the last known release.
func (p *pass) knowsAll(kind *index.Kind) bool {
	return kind.Certain() && (!kind.BuiltIn() || p.Target.Release <= index.Newest)
}

// inStatus reports whether a part is in a status, which a cluster decodes and then drops.
func inStatus(part *resource.Part) bool {
	for ; part.Parent != nil; part = part.Parent {
		if part.Key == "status" && (part.Parent.Parent == nil || part.Kind.BuiltIn()) {
			return true
		}
	}
	return false
}

// isTemplate reports whether a part is in YAML that something may yet fill in.
func isTemplate(part *resource.Part) bool {
	return part.Resource.Loose && part.Value.At().Has(syntax.Embedded)
}

// label names a part for a message: "Service.spec.ports".
func label(part *resource.Part) string {
	kind, keys := part.Kind.Kind, part.Keys()
	for i := range keys {
		keys[i] = shorten(keys[i])
	}
	const most = 4
	if len(keys) > most {
		return kind + "…" + strings.Join(keys[len(keys)-most+1:], ".")
	}
	return strings.Join(append([]string{kind}, keys...), ".")
}
