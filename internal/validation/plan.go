package validation

import (
	"cmp"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/lazy"
	"pulumi-k8s-ls/internal/resource"
)

// plan holds the constraints that one type has in one release, so that an object costs only those on the fields that it has.
type plan struct {
	onFields map[string][]step
	onWhole  []step
}

type step struct {
	*index.Constraint
	check check
}

type planKey struct {
	typeName string
	release  index.Release
}

var plans lazy.Map[planKey, *plan]

// typeNameOf is empty for a part whose type can have no constraints.
func typeNameOf(part *resource.Part) string {
	if part.Schema == nil || part.Schema.Name == "" && part.Parent != nil {
		return ""
	}
	return cmp.Or(part.Schema.Name, index.CustomType)
}

func planFor(typeName string, release index.Release) *plan {
	key := planKey{typeName, release}
	return plans.Get(key, func() *plan { return newPlan(key) })
}

func newPlan(key planKey) *plan {
	p, constraints := &plan{onFields: map[string][]step{}}, index.ConstraintsOf(key.typeName)
	for name, life := range index.DatedFields(key.typeName) {
		if !life.Covers(key.release) {
			p.onFields[name] = []step{{&index.Constraint{Path: []string{name}}, dropped}}
		}
	}
	for i := range constraints {
		switch constraint := &constraints[i]; {
		case !constraint.HoldsAt(key.release):
		case len(constraint.Path) == 0:
			p.onWhole = append(p.onWhole, step{constraint, checkNamed(constraint.Name)})
		default:
			p.onFields[constraint.Path[0]] = append(p.onFields[constraint.Path[0]], step{constraint, checkNamed(constraint.Name)})
		}
	}
	return p
}
