package resource

import (
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/syntax"
)

// This file finds the values that a transformation assigns, where its tests show the kind of the object.

func (f *finder) assignedValues(recording *Recording) {
	if len(recording.Stores) == 0 {
		return
	}
	tests := recording.Tests[:min(len(recording.Tests), maxAccesses)]
	named := nameAccesses(tests)
	for _, store := range recording.Stores {
		root, keys := store.Subject.Root()
		if _, isObject := root.Label.(givenObject); !isObject {
			continue
		}
		pair, isOfType := typeRequired(store, tests)
		if !isOfType {
			pair = namesRequired(store, named)
		}
		if kind := f.newestBuiltIn(pair); kind != nil {
			f.assigned(store, kind, keys)
		}
	}
}

// typeRequired is the pair of the Pulumi type that a resource must have for a change to be reached.
func typeRequired(store eval.Access, tests []eval.Access) (index.Pair, bool) {
	object, _ := store.Subject.Root()
	for _, test := range tests {
		isOfType := test.Subject.Owner == object && (test.Subject.Key == "type" || test.Subject.Key == "type_")
		if token, known := test.Value.Text(); known && isOfType && store.Follows(test) {
			return index.TokenPair(token)
		}
	}
	return index.Pair{}, false
}

// newestBuiltIn goes by the kind's name, since a transformation may well move an object from an old version. The apiVersion may be empty.
func (f *finder) newestBuiltIn(pair index.Pair) *index.Kind {
	if pair.APIVersion != "" && !f.Index.IsBuiltInGroup(pair.Group()) {
		return nil
	}
	kinds := slices.DeleteFunc(f.Index.Named(pair.Kind), func(kind *index.Kind) bool { return !kind.BuiltIn() || kind.RemovedIn != 0 })
	if exact := f.Index.Lookup(pair); slices.Contains(kinds, exact) {
		return exact
	}
	if len(kinds) == 0 {
		return nil
	}
	return index.Ranked(kinds, index.Newest)[0]
}

// assigned walks the one entry that a change gives an object, of whose others nothing is known.
func (f *finder) assigned(store eval.Access, kind *index.Kind, keys []string) {
	isOfProperties := keys[0] == "props"
	if isOfProperties {
		keys = keys[1:]
	}
	if len(keys) < 2 || !store.Node.Is(syntax.Assign) { // the names at the top are sites of their own
		return
	}
	translated := isOfProperties && f.File.Language.SDK.Translates
	owner := &Part{Kind: kind, Schema: kind.Schema(), Untyped: true, SchemaApplies: true, Unsure: true, Translated: translated, index: f.Index}
	for _, key := range keys[:len(keys)-1] {
		if owner = owner.stepInto(key); owner.Schema == nil {
			return
		}
	}
	field := eval.Field{Key: keys[len(keys)-1], KeyNode: store.Node.Head.Key(), Entry: store.Node, Value: store.Value}
	owner.Fields = eval.Fields{Object: store.Node, All: []eval.Field{field}, Open: true, Unsure: true}
	if owner.Schema.Type == index.Object {
		f.Parts = append(f.Parts, owner)
		f.walkBelow(owner)
	}
}

// stepInto is the part under a key or a position, of whose value nothing is known.
func (p *Part) stepInto(key string) *Part {
	name := p.FieldName(key)
	inner := p.child(name, p.Schema.Field(name))
	if isPosition := strings.Trim(key, "0123456789") == ""; isPosition {
		inner = p.child(p.Key, p.Schema.Items)
		inner.IsElement = true
	}
	return &inner
}
