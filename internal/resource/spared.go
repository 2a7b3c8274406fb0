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
	// given is the argument, and props and opts are its members of those names. Each may be nil.
	given, props, opts *eval.Symbol
	// second is the argument in which a loader gives the options.
	second *eval.Symbol
	// otherBodies are the results that hold other properties than it was given.
	otherBodies []eval.View
	// tested lists the types and the kinds that it tests for.
	tested []string
	// mayTestOthers means that it takes one of those from outside the test, where it may change after this run.
	mayTestOthers bool
}

// identity is what a transformation can test to tell a resource from others.
type identity struct {
	token string
	// The Pair of a component is empty.
	index.Pair
}

func pairIdentity(pair index.Pair) identity { return identity{pair.Token(), pair} }

// isSpared reports whether no transformation gets at a resource's body, or at anything that bears on it.
func (f *finder) isSpared(r *Resource) bool {
	pair, isKnown := r.Pair()
	if !isKnown || r.send == nil || !r.send.isTransformed() {
		return false
	}
	identities := slices.Concat(r.ownIdentities(pair), r.send.holders())
	if !f.Index.IsBuiltInGroup(pair.Group()) {
		for _, version := range []string{"v1", "v1beta1"} {
			identities = append(identities, pairIdentity(index.Pair{APIVersion: "apiextensions.k8s.io/" + version, Kind: "CustomResourceDefinition"}))
		}
	}
	return !slices.ContainsFunc(r.send.transformers, func(t *transformer) bool {
		mayReach := func(one identity) bool {
			return t.reached.Get(one, func() bool { return t.mayReach(one, r.send.run.Trace) })
		}
		return t.mayChangeBody() && slices.ContainsFunc(identities, mayReach)
	})
}

// ownIdentities includes those of the lists that the resource may come in.
func (r *Resource) ownIdentities(pair index.Pair) []identity {
	all := []identity{pairIdentity(pair)}
	if r.Patch {
		all = append(all, identity{pair.Token() + "Patch", pair})
	}
	if class := ClassOf(r); MadeBy[Group](r) || class != nil && class.Variant == "List" {
		list := index.Pair{APIVersion: pair.APIVersion, Kind: pair.Kind + "List"}
		all = append(all, pairIdentity(list), pairIdentity(index.Pair{APIVersion: "v1", Kind: "List"}))
	}
	return all
}

// holders lists the components from whose arguments a call's resources may be made: its loader, and all of the program's own.
func (s *send) holders() (all []identity) {
	for _, token := range s.run.componentTypes {
		all = append(all, identity{token: token})
	}
	if len(s.classes) > 0 && s.classes[0].isCollection() {
		loader := s.classes[0]
		for _, name := range []string{loader.Name, "ConfigFile"} { // the older group makes one of those for each file
			all = append(all, identity{token: index.TokenPrefix + loader.Module + ":" + name})
		}
	}
	return all
}

func (t *transformer) readTests(tests []eval.Access) {
	for _, test := range tests {
		root, _ := test.Subject.Root()
		name, isKnown := test.Value.Text()
		if !isKnown || root.Label != (givenObject{t}) || !isNameKey(test.Subject.Key) {
			continue
		}
		t.run.tested = append(t.run.tested, name)
		if !isWrittenInto(test) {
			t.run.mayTestOthers = true
		}
	}
}

func isWrittenInto(test eval.Access) bool {
	literal := test.Value.Literal()
	return literal != nil && literal == test.Value.At() && test.Node.Holds(literal)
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
	case t.run.given == nil, t.run.mayTestOthers, addsOthers, t.run.isMeantFor(one):
		return true
	case t.takesManifests:
		return one.Kind != "" && t.run.mayReachManifest(one, trace)
	}
	return t.run.mayReachResource(one, trace)
}

func (w watchedRun) mayReachManifest(one identity, trace *eval.Trace) bool {
	outcomes := trace.Given(slices.Concat(answers(w.given, one.Kind, "kind"), answers(w.given, one.APIVersion, "apiVersion")))
	return outcomes.IsEmpty() || trace.MayTouch(w.given, []string{"kind", "apiVersion"}, outcomes) || trace.MayTouch(w.second, nil, outcomes)
}

func (w watchedRun) mayReachResource(one identity, trace *eval.Trace) bool {
	outcomes := trace.Given(slices.Concat(answers(w.given, one.token, typeMembers...), answers(w.props, one.Kind, "kind")))
	if outcomes.IsEmpty() || trace.MayTouch(w.given, besideProperties, outcomes) {
		return true
	}
	if trace.MayTouch(w.props, []string{"kind"}, outcomes) || trace.MayTouch(w.opts, nil, outcomes) {
		return true
	}
	return slices.ContainsFunc(w.otherBodies, func(body eval.View) bool { return !body.IsRuledOut(outcomes) })
}

// answers gives a text to those of some members that were read. The owner may be nil.
func answers(owner *eval.Symbol, text string, keys ...string) (all []eval.Answer) {
	for _, key := range keys {
		if owner != nil && owner.Member(key) != nil {
			all = append(all, eval.Answer{Symbol: owner.Member(key), Kind: eval.Text, Text: text})
		}
	}
	return all
}
