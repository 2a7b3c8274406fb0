package resource

import (
	"slices"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
)

// This file finds the values that a transformation assigns, where its tests show the kind of the object.

// assignment is a change to the object that a transformation is given.
type assignment struct {
	eval.Access
	by     *transformer
	object *eval.Symbol
	// keys lead from the object's body, which with isOfProperties is its member props.
	keys           []string
	isOfProperties bool
}

func assignmentsIn(stores []eval.Access) (all []assignment) {
	for _, store := range stores[:min(len(stores), maxAccesses)] {
		root, keys := store.Subject.Root()
		given, isObject := root.Label.(givenObject)
		if !isObject {
			continue
		}
		one := assignment{Access: store, by: given.transformer, object: root, keys: keys, isOfProperties: keys[0] == "props"}
		if one.isOfProperties {
			one.keys = keys[1:]
		}
		all = append(all, one)
	}
	return all
}

func (f *finder) assignedValues(recording *Recording) {
	all := assignmentsIn(recording.Stores)
	tests := recording.Tests[:min(len(recording.Tests), maxAccesses)]
	for i, one := range all {
		// The names at the top are sites of their own.
		if len(one.keys) < 2 || !one.Node.Is(syntax.Assign) || slices.ContainsFunc(all[i+1:], one.mayBeUndoneBy) {
			continue
		}
		if owner := f.ownerFor(one, f.kindsFor(one, tests)); owner != nil {
			field := eval.Field{Key: one.keys[len(one.keys)-1], KeyNode: one.Node.Head.Key(), Entry: one.Node, Value: one.Value}
			owner.Fields = eval.Fields{Object: one.Node, All: []eval.Field{field}, Open: true, Unsure: true}
			f.Parts = append(f.Parts, owner)
			f.walkBelow(owner)
		}
	}
}

func (a assignment) mayBeUndoneBy(later assignment) bool {
	overlaps := text.PathStartsWith(a.keys, later.keys) || text.PathStartsWith(later.keys, a.keys)
	return later.object == a.object && overlaps && !a.Excludes(later.Access)
}

// kindsFor lists the built-in kinds that the object may be of once the transformation is done, the likeliest first.
func (f *finder) kindsFor(a assignment, tests []eval.Access) []*index.Kind {
	pair := a.pairRequired(tests)
	mayBeOfOtherGroup := !f.Index.IsBuiltInGroup(pair.Group())
	if pair.APIVersion == "" {
		mayBeOfOtherGroup = a.mindsVersion(tests)
	}
	if mayBeOfOtherGroup || a.by.replaces(pair, []string{"kind"}) {
		return nil
	}
	versions := slices.DeleteFunc(f.Index.Named(pair.Kind), func(kind *index.Kind) bool { return !kind.BuiltIn() })
	if staysAt := f.Index.Lookup(pair); staysAt != nil && !a.by.replaces(pair, []string{"apiVersion"}) {
		return []*index.Kind{staysAt}
	}
	return index.Ranked(versions, index.Newest)
}

// pairRequired is what an object must be for the change to be reached, as far as tests for equality say.
func (a assignment) pairRequired(tests []eval.Access) index.Pair {
	for _, test := range tests {
		token, _ := test.Value.Text()
		isOfType := test.Subject.Owner == a.object && slices.Contains(typeMembers, test.Subject.Key)
		if typed, isToken := index.TokenPair(token); isToken && isOfType && a.Follows(test) {
			return typed
		}
	}
	return namesRequired(a.Access, nameAccesses(tests))
}

// mindsVersion reports whether the transformation has any test of the apiVersion.
func (a assignment) mindsVersion(tests []eval.Access) bool {
	isOfVersion := func(test nameAccess) bool { return test.object == a.object && !test.isKind }
	return a.by.texts != nil || slices.ContainsFunc(nameAccesses(tests), isOfVersion)
}

// ownerFor is the object that gets the entry, in the first kind that has such a field, or else in the first that has the object. It may be nil.
func (f *finder) ownerFor(a assignment, kinds []*index.Kind) (first *Part) {
	translated := a.isOfProperties && f.File.Language.SDK.Translates
	last := len(a.keys) - 1
	for _, kind := range kinds {
		owner := &Part{Kind: kind, Schema: kind.Schema(), Untyped: true, SchemaApplies: true, Unsure: true, Translated: translated, index: f.Index}
		for _, key := range a.keys[:last] {
			owner = owner.stepInto(key)
		}
		switch {
		case owner.Schema == nil || owner.Schema.Type != index.Object:
		case owner.stepInto(a.keys[last]).Schema != nil:
			return owner
		case first == nil:
			first = owner
		}
	}
	return first
}

// stepInto is the part under a key or a position, of whose value nothing is known.
func (p *Part) stepInto(key string) *Part {
	if p.Schema == nil {
		return p
	}
	if isPosition(key) {
		item := p.child(p.Key, p.Schema.Items)
		item.IsElement = true
		return &item
	}
	name := p.FieldName(key)
	field := p.child(name, p.Schema.Field(name))
	return &field
}
