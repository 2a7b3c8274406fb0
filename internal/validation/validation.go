// Package validation applies the index's constraints to the bodies of a program, as an API server would to its objects.
// It says only what holds whatever the parts that cannot be seen turn out to be.
package validation

import (
	"cmp"
	"slices"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/resource"
)

// Result is what the constraints say of a program.
type Result struct {
	Problems []Problem
	Uses     []Use

	// lenient holds the values that the cluster does not look into.
	lenient map[*resource.Part]Leniency
}

// Leniency says what becomes of a mistake in some part of a body.
type Leniency int

// The leniencies, from the least.
const (
	Refused Leniency = iota
	// Deferred means that the cluster stores it, and refuses the objects that a controller makes from it.
	Deferred
	Ignored
)

// Leniency says what becomes of a mistake in a part.
func (r *Result) Leniency(part *resource.Part) Leniency {
	most := Refused
	for ; part != nil && len(r.lenient) > 0; part = part.Parent {
		most = max(most, r.lenient[part])
	}
	return most
}

// checker is one run over one program.
type checker struct {
	Result
	program *resource.Program
	release index.Release
	// subject is the object whose type has the constraint that is being applied.
	subject    *resource.Part
	constraint *index.Constraint
}

// Run applies the constraints of a release. IsServed tells the kinds that it has.
func Run(program *resource.Program, release index.Release, isServed func(*index.Kind) bool) *Result {
	c := &checker{Result: Result{lenient: map[*resource.Part]Leniency{}}, program: program, release: release}
	for _, part := range program.Parts {
		if !hasField(release, part) {
			c.lenient[part] = Ignored
		}
		isObject := part.Fields.Object != nil || part.Parent == nil
		if !isObject || part.IsRepeat() || !isDescribed(part) || !isServed(part.Kind) || part.InStatus() {
			continue
		}
		c.subject = part
		c.applyAll(constraintsOf(part))
		c.checkSchema(part)
	}
	c.Problems = slices.DeleteFunc(c.Problems, func(p Problem) bool { return c.Leniency(p.subject) == Ignored || c.Leniency(p.Part) == Ignored })
	return &c.Result
}

func hasField(release index.Release, part *resource.Part) bool {
	return part.KeyNode == nil || part.Parent.Schema == nil || index.LifeOf(part.Parent.Schema.Name, part.Key).Covers(release)
}

// isDescribed reports whether a part is meant as what its schema describes. All kinds have the same metadata.
func isDescribed(part *resource.Part) bool {
	if part.Checked || part.Resource == nil || part.Resource.Loose {
		return part.Checked
	}
	return part.Key == "metadata" && part.Parent.Parent == nil
}

func constraintsOf(part *resource.Part) []index.Constraint {
	if part.Schema == nil || part.Schema.Name == "" && part.Parent != nil {
		return nil
	}
	return index.ConstraintsOf(cmp.Or(part.Schema.Name, index.CustomType))
}

func (c *checker) applyAll(constraints []index.Constraint) {
	for i := range constraints {
		if c.constraint = &constraints[i]; c.constraint.HoldsAt(c.release) {
			c.apply(whole(c.subject), c.constraint.Path)
		}
	}
}

// apply follows a constraint's path through every arm and item.
func (c *checker) apply(at value, path []string) {
	if len(path) > 0 {
		for owner := range at.leaves {
			if next := field(owner, path[0]); len(next.arms) > 0 {
				c.apply(next, path[1:])
			}
		}
		return
	}
	if holds(c.subject, c.constraint.If) {
		checkNamed(c.constraint.Name)(c, at, c.constraint.Arguments)
	}
}

// holds reports whether some conditions are known to hold of an object.
func holds(subject *resource.Part, conditions []index.Condition) bool {
	for _, condition := range conditions {
		state, known := whole(subject).get(condition.Path...).state()
		if !known || slices.Contains(condition.Values, state) == condition.Negated {
			return false
		}
		// A misspelt value has a finding of its own, and may be meant as one of the others.
		if part := whole(subject).get(condition.Path...).only; state != "" && isOutsideEnum(part, state) {
			return false
		}
	}
	return true
}

func isOutsideEnum(part *resource.Part, written string) bool {
	return part.Schema != nil && len(part.Schema.Enum) > 0 && !slices.Contains(part.Schema.Enum, written)
}

func lenient(leniency Leniency) check {
	return func(c *checker, at value, _ []string) {
		for part := range at.parts {
			c.lenient[part] = leniency
		}
	}
}
