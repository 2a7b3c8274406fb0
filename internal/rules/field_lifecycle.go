package rules

import (
	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/resource"
)

// This file holds what the rules on lifecycles say of fields.

// droppedFields yields the fields that are surely sent, and that the target lacks.
func (p *pass) droppedFields(yield func(*resource.Part, index.FieldLife) bool) {
	for _, part := range p.validated.Dropped {
		// A value that may be left out is how a program serves several releases.
		if part.NeedsEvidence() || part.Value.Conditional() || part.Value.Kind() == eval.Unknown {
			p.withhold(partPlace(part, part.KeyNode))
		} else if !yield(part, index.LifeOf(part.Parent.Schema.Name, part.Key)) {
			return
		}
	}
}

func (p *pass) reportRemovedFields() {
	for part, life := range p.droppedFields {
		if life.RemovedIn != 0 && life.RemovedIn <= p.Target.Release {
			p.report(partPlace(part, part.KeyNode), "%s was removed in Kubernetes %s (%s), so it has no effect; remove it",
				part.Label(), life.RemovedIn, p.Target)
		}
	}
}

func (p *pass) reportUnavailableFields() {
	for part, life := range p.droppedFields {
		if life.Introduced > p.Target.Release {
			p.report(partPlace(part, part.KeyNode), "%s is not there before Kubernetes %s (%s), so it has no effect; remove it, or raise the target",
				part.Label(), life.Introduced, p.Target)
		}
	}
}
