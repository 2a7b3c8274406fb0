package resource

import (
	"cmp"
	"slices"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/syntax"
)

// nameAccess is a test of the apiVersion or the kind of the object that a transformation receives, or a change to it.
type nameAccess struct {
	eval.Access
	object *eval.Symbol
	isKind bool
}

func nameAccesses(all []eval.Access) []nameAccess {
	var found []nameAccess
	for _, access := range all {
		root, keys := access.Subject.Root()
		if len(keys) == 2 && keys[0] == "props" {
			keys = keys[1:]
		}
		_, isObject := root.Label.(givenObject)
		if isObject && len(keys) == 1 && (keys[0] == "kind" || keys[0] == "apiVersion") {
			found = append(found, nameAccess{access, root, keys[0] == "kind"})
		}
	}
	return found
}

// maxAccesses bounds the tests among which one is looked for that goes with another.
const maxAccesses = 500

// transformationSteps adds a site for each test and change, completed with what the conditions around it say.
func (f *finder) transformationSteps(recording *Recording) {
	tests, stores := nameAccesses(recording.Tests), nameAccesses(recording.Stores)
	var alone []Site
	for i, test := range tests {
		earlier := tests[max(0, i-maxAccesses):i]
		if other, found := guardOf(test, earlier); found && !test.Negated {
			f.addSteps(test, other, func(names Names) { f.add(&Comparison{names}) })
		} else {
			f.addSteps(test, Slot{}, func(names Names) { alone = append(alone, &Comparison{names}) })
		}
	}
	// A test that is part of a larger one is best judged there.
	for _, site := range alone {
		if slot := cmp.Or(site.Named().Kind.Node, site.Named().APIVersion.Node); !f.claimed[slot] {
			f.add(site)
		}
	}
	for _, store := range stores {
		other, found := storedBeside(store, stores[:min(len(stores), maxAccesses)])
		guards := tests[:min(len(tests), maxAccesses)]
		if !found {
			other, found = guardOf(store, guards)
		}
		if !found && !store.isKind {
			other = f.kindMovedBy(store, namesRequired(store.Access, guards).APIVersion)
		}
		f.addSteps(store, other, func(names Names) { f.add(&Assignment{names}) })
	}
}

// kindMovedBy is the only built-in kind that both an old apiVersion and the one that takes its place have, if there is one.
func (f *finder) kindMovedBy(store nameAccess, old string) Slot {
	current, _ := store.Value.Text()
	moved := slices.DeleteFunc(f.Index.KindsOf(old), func(kind *index.Kind) bool {
		return !kind.BuiltIn() || kind.Auxiliary || f.Index.Lookup(index.Pair{APIVersion: current, Kind: kind.Kind}) == nil
	})
	if len(moved) != 1 {
		return Slot{}
	}
	return Slot{Text: moved[0].Kind, Known: true}
}

func (f *finder) addSteps(access nameAccess, other Slot, add func(Names)) {
	f.claimed[other.Node] = other.Node != nil
	for arm := range access.Value.Arms() {
		own := SlotOf(arm, nil).unlessPattern()
		names := Names{Node: access.Node, Loose: true, APIVersion: own, Kind: other}
		if access.isKind {
			names.APIVersion, names.Kind = other, own
		}
		isHere := f.File.Holds(own.Node) || f.File.Holds(access.Node) || f.File.Holds(arm.Literal())
		if isHere && arm.Kind() != eval.Null {
			add(names)
		}
	}
}

// guardOf finds the value that the other name must have for an access to be reached.
func guardOf(access nameAccess, tests []nameAccess) (Slot, bool) {
	for _, test := range slices.Backward(tests) {
		if test.object != access.object || test.isKind == access.isKind || !access.Follows(test.Access) {
			continue
		}
		slot := SlotOf(test.Value, nil).unlessPattern()
		// Only a value in the same condition shares the blame, and only with one that has no alternative.
		hasAlternatives := access.Node.Is(syntax.Compare) && access.Node.Text != "=="
		if hasAlternatives || !inOneCondition(test.Node, access.Node) {
			slot.Node = nil
		}
		return slot, true
	}
	return Slot{}, false
}

func inOneCondition(a, b *syntax.Node) bool {
	top := a
	for top.Parent.Is(syntax.And) || top.Parent.Has(syntax.InType) || top.Parent.Is(syntax.Entry) {
		top = top.Parent
	}
	return top.Holds(b) && !b.Is(syntax.Assign)
}

// storedBeside finds what the other name is given on the same condition.
func storedBeside(store nameAccess, stores []nameAccess) (Slot, bool) {
	for _, other := range stores {
		if other.object == store.object && other.isKind != store.isKind && other.Beside(store.Access) {
			return SlotOf(other.Value.Only(), nil).unlessPattern(), true
		}
	}
	return Slot{}, false
}
