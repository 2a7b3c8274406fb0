package rules

import (
	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/resource"
)

// This file holds what the rules on lifecycles say of fields.

// datedFields yields the fields that are sent, and that some release lacks.
func (p *pass) datedFields(yield func(*resource.Part, index.FieldLife) bool) {
	for part := range p.checkedParts() {
		if part.KeyNode == nil || part.Parent.Schema == nil || part.Value.Kind() == eval.Null {
			continue
		}
		life := index.LifeOf(part.Parent.Schema.Name, part.Key)
		if life == (index.FieldLife{}) || part.InStatus() {
			continue
		}
		// A value that may be left out is how a program serves several releases.
		if part.NeedsEvidence() || part.Value.Conditional() || part.Value.Kind() == eval.Unknown {
			p.withhold(partPlace(part, part.KeyNode))
		} else if !yield(part, life) {
			return
		}
	}
}

func (p *pass) reportRemovedFields() {
	for part, life := range p.datedFields {
		if life.RemovedIn != 0 && life.RemovedIn <= p.Target.Release {
			p.report(partPlace(part, part.KeyNode), false, "%s was removed in Kubernetes %s (%s), so it has no effect; remove it",
				part.Label(), life.RemovedIn, p.Target)
		}
	}
}

func (p *pass) reportUnavailableFields() {
	for part, life := range p.datedFields {
		if life.Introduced > p.Target.Release {
			p.report(partPlace(part, part.KeyNode), false, "%s is not there before Kubernetes %s (%s), so it has no effect; remove it, or raise the target",
				part.Label(), life.Introduced, p.Target)
		}
	}
}
