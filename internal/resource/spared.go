package resource

import (
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/spelling"
)

// This file tells the resources that a transformation is seen to pass over, by its tests of their type or their kind.

// watchedRun is what a transformation did with an argument that is not known.
type watchedRun struct {
	// given is the argument, and props its member of that name, or nil.
	given, props *eval.Symbol
	// otherBodies are the results that may hold another body than it was given.
	otherBodies []eval.View
	// tested lists the types and the kinds that it tests for.
	tested []string
}

// identity is what a transformation can test to tell a resource from others.
type identity struct {
	token string
	// The Pair of a component is empty.
	index.Pair
}

// isSpared reports whether no transformation gets at a resource's body, or at anything that the body is a part of.
func (r *Resource) isSpared() bool {
	pair, isKnown := r.Pair()
	if !isKnown || !r.Transformed() {
		return false
	}
	identities := r.identities(pair)
	mayChange := func(t *transformer) bool {
		return t.mayChangeBody() && slices.ContainsFunc(identities, func(one identity) bool { return t.mayReach(one, r.send.run.Trace) })
	}
	return !slices.ContainsFunc(r.send.transformers, mayChange)
}

// identities lists the resource's own, and those of the lists and the loaders that it may come in.
func (r *Resource) identities(pair index.Pair) []identity {
	all := []identity{{pair.Token(), pair}}
	class := ClassOf(r)
	if r.Patch {
		all = append(all, identity{pair.Token() + "Patch", pair})
	}
	if MadeBy[Group](r) || class != nil && class.Variant == "List" {
		for _, list := range []index.Pair{{APIVersion: pair.APIVersion, Kind: pair.Kind + "List"}, {APIVersion: "v1", Kind: "List"}} {
			all = append(all, identity{list.Token(), list})
		}
	}
	if MadeBy[Group](r) {
		loader := r.send.classes[0]
		for _, name := range []string{loader.Name, "ConfigFile"} { // the older group makes one of those for each file
			all = append(all, identity{token: index.TokenPrefix + loader.Module + ":" + name})
		}
	}
	return all
}

func (t *transformer) readTests(tests []eval.Access) {
	for _, test := range tests {
		root, _ := test.Subject.Root()
		isOfName := slices.Contains([]string{"type", "type_", "kind"}, test.Subject.Key)
		if name, known := test.Value.Text(); known && isOfName && root.Label == (givenObject{t}) {
			t.run.tested = append(t.run.tested, name)
		}
	}
}

// isMeantFor reports whether a test just misses a resource, which is then a mistake of the test's.
func (w watchedRun) isMeantFor(one identity) bool {
	return slices.ContainsFunc(w.tested, func(name string) bool {
		isExact := name == one.token || name == one.Kind
		return !isExact && spelling.IsEvident(name[strings.LastIndex(name, ":")+1:], one.Kind)
	})
}

func (t *transformer) mayReach(one identity, trace *eval.Trace) bool {
	addsOthers := slices.Contains(t.options, "transformations") || slices.Contains(t.options, "transforms")
	switch {
	case t.run.given == nil || addsOthers || t.run.isMeantFor(one):
		return true
	case t.takesManifests:
		return one.Kind != "" && t.run.mayReachManifest(one, trace)
	}
	return t.run.mayReachResource(one, trace)
}

func (w watchedRun) mayReachManifest(one identity, trace *eval.Trace) bool {
	outcomes := trace.Given(slices.Concat(answerFor(w.given, "kind", one.Kind), answerFor(w.given, "apiVersion", one.APIVersion)))
	return outcomes.IsEmpty() || trace.MayTouch(w.given, []string{"kind", "apiVersion"}, outcomes)
}

func (w watchedRun) mayReachResource(one identity, trace *eval.Trace) bool {
	outcomes := trace.Given(slices.Concat(
		answerFor(w.given, "type", one.token), answerFor(w.given, "type_", one.token), answerFor(w.props, "kind", one.Kind),
	))
	if outcomes.IsEmpty() || trace.MayTouch(w.given, besideProperties, outcomes) {
		return true
	}
	mayBeReturned := func(body eval.View) bool { return !body.IsRuledOut(outcomes) }
	return trace.MayTouch(w.props, []string{"kind"}, outcomes) || slices.ContainsFunc(w.otherBodies, mayBeReturned)
}

// answerFor gives nothing for a member that was not read. The owner may be nil.
func answerFor(owner *eval.Symbol, key, text string) []eval.Answer {
	if owner == nil || owner.Member(key) == nil {
		return nil
	}
	return []eval.Answer{{Symbol: owner.Member(key), Kind: eval.Text, Text: text}}
}
