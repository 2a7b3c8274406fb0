package migrate

import (
	"slices"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/syntax"
)

// This file tells whether a class of the new version takes a body. One that does not stops the program:
// Python raises a TypeError, and TypeScript does not compile.

// keyChanges says what edits do to the keys of objects.
type keyChanges struct {
	gone  map[*syntax.Node]bool
	added map[*syntax.Node][]string
	// taken holds the entries whose values are written elsewhere, and removed those in whose place nothing comes.
	taken, removed map[*syntax.Node]bool
}

func newKeyChanges() keyChanges {
	return keyChanges{
		gone: map[*syntax.Node]bool{}, added: map[*syntax.Node][]string{},
		taken: map[*syntax.Node]bool{}, removed: map[*syntax.Node]bool{},
	}
}

// fits reports whether an object that the old type took is, once edited, one that the new type takes.
func (c keyChanges) fits(fields eval.Fields, old, current *index.Schema, isPatch bool) bool {
	present := slices.Clone(c.added[fields.Object])
	for _, field := range fields.All {
		name := resource.FieldCalled(old, field.Key)
		if c.gone[field.Entry] {
			continue
		}
		if old.Fields[name] != nil && current.Fields[name] == nil {
			return false
		}
		present = append(present, name)
	}
	isNewlyMissing := func(name string) bool {
		return !slices.Contains(old.Required, name) && !slices.Contains(present, name)
	}
	return isPatch || fields.Open || !slices.ContainsFunc(current.Required, isNewlyMissing)
}

// stopsProgram reports whether a typed class's body is seen not to fit, for all that the rewrite did.
func (r *rewrite) stopsProgram() bool {
	if r.class() == nil || r.byHand == nil || r.class().Variant == "List" {
		return false
	}
	return !r.allFits(r.resource().Body, r.From.Schema(), r.To.Schema(), map[*syntax.Node]bool{})
}

func (r *rewrite) allFits(fields eval.Fields, old, current *index.Schema, seen map[*syntax.Node]bool) bool {
	old, current = old.Element(), current.Element()
	typesDiffer := old != nil && current != nil && old.Name != current.Name
	if !typesDiffer || fields.Object == nil || seen[fields.Object] {
		return true
	}
	seen[fields.Object] = true
	isCall := fields.Object.Is(syntax.Call) || fields.Object.AreKeywords()
	if (r.strictObjects || isCall) && !r.keys.fits(fields, old, current, r.resource().Patch) {
		return false
	}
	for _, field := range fields.All {
		name := resource.FieldCalled(old, field.Key)
		for _, value := range resource.OneOrMany(field.Value) {
			if !r.keys.gone[field.Entry] && !r.allFits(value.Fields(), old.Fields[name], current.Fields[name], seen) {
				return false
			}
		}
	}
	return true
}
