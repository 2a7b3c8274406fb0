package resource

import (
	"iter"
	"slices"

	"pulumi-k8s-ls/internal/eval"
)

// This file takes a body apart by its conditions, so that the values which one of them chooses can be held against the rest.

// The limits on the cases of one body.
const (
	maxCases       = 8
	maxPartsInCase = 2000
)

// Cases yields the parts of a body, parents first, as they are in the runs that have one of its conditional values.
// What hangs on any other condition is unsure there, since nothing says that the two ever hold together.
func (p *Program) Cases() iter.Seq[[]*Part] {
	return func(yield func([]*Part) bool) {
		assumed := map[*Part][]eval.View{}
		for _, part := range p.Parts {
			if !part.provesItsCondition() {
				continue
			}
			root := part.root()
			isSame := func(earlier eval.View) bool { return earlier.Needs(part.Value) && part.Value.Needs(earlier) }
			if len(assumed[root]) == maxCases || slices.ContainsFunc(assumed[root], isSame) {
				continue
			}
			assumed[root] = append(assumed[root], part.Value)
			if parts := root.partsGiven(part.Value); len(parts) <= maxPartsInCase && !yield(parts) {
				return
			}
		}
	}
}

// provesItsCondition reports whether a value shows that the program counts on the runs which have it.
// One that is empty or not known may be there only to satisfy a type.
func (p *Part) provesItsCondition() bool {
	if !p.Value.Conditional() || p.NeedsEvidence() || !p.Kind.BuiltIn() || !p.Value.FollowsOneTest() {
		return false
	}
	isEmptyObject := p.Value.Kind() == eval.Object && len(p.Fields.All) == 0
	return p.Value.Kind() != eval.Unknown && p.Value.Kind() != eval.Null && !p.IsBlank() && !isEmptyObject
}

func (p *Part) root() *Part {
	for p.Parent != nil {
		p = p.Parent
	}
	return p
}

func (p *Part) partsGiven(value eval.View) []*Part {
	root := *p
	root.Fields, root.inner = p.Fields.Given(value), nil
	parts := []*Part{&root}
	for i := 0; i < len(parts) && len(parts) <= maxPartsInCase; i++ {
		owner := parts[i]
		owner.inner = owner.Inner()
		for j := range owner.inner {
			inner := &owner.inner[j]
			inner.Unsure = inner.Unsure || inner.Value.Conditional()
			if inner.Schema != nil && inner.Value.At() != nil {
				parts = append(parts, inner)
			}
		}
	}
	return parts
}
