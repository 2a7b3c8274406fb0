package resource

import (
	"iter"
	"slices"

	"pulumi-k8s-ls/internal/syntax"
)

// markBranches finds the resources that a program makes in one version or another, as it does to serve several releases.
func (f *finder) markBranches() {
	byKind := map[string]map[string][]*Resource{}
	hasRivals := false
	for r := range Of[*Resource](f.Program) {
		pair, known := r.Pair()
		if !known {
			continue
		}
		if byKind[pair.Kind] == nil {
			byKind[pair.Kind] = map[string][]*Resource{}
		}
		byKind[pair.Kind][pair.APIVersion] = append(byKind[pair.Kind][pair.APIVersion], r)
		hasRivals = hasRivals || len(byKind[pair.Kind]) > 1
	}
	if hasRivals {
		f.markArms()
		f.markExclusive(byKind)
	}
}

// markExclusive goes by the conditions on which resources are made. They are listed by kind and apiVersion.
func (f *finder) markExclusive(byKind map[string]map[string][]*Resource) {
	const samples = 8
	for r := range Of[*Resource](f.Program) {
		pair, _ := r.Pair()
		for apiVersion, others := range byKind[pair.Kind] {
			if apiVersion == pair.APIVersion {
				continue
			}
			excludes := func(other *Resource) bool { return r.presence.Excludes(other.presence) }
			r.Branched = r.Branched || slices.ContainsFunc(others[:min(len(others), samples)], excludes)
		}
	}
}

// markArms goes by where resources are written, which also holds where the condition is known.
func (f *finder) markArms() {
	type choice struct {
		condition *syntax.Node
		kind      string
	}
	type branch struct {
		arm        *syntax.Node
		apiVersion string
		resource   *Resource
	}
	branches := map[choice][]branch{}
	for r := range Of[*Resource](f.Program) {
		pair, known := r.Pair()
		if !known {
			continue
		}
		for _, start := range append(r.Callers(), r.Node) {
			for arm := range armsAround(start) {
				key := choice{arm.Parent, pair.Kind}
				branches[key] = append(branches[key], branch{arm, pair.APIVersion, r})
			}
		}
	}
	for _, all := range branches {
		differs := slices.ContainsFunc(all, func(other branch) bool { return other.arm != all[0].arm && other.apiVersion != all[0].apiVersion })
		for _, one := range all {
			one.resource.Branched = one.resource.Branched || differs
		}
	}
}

// armsAround yields the arms of the conditionals that a node stands in.
func armsAround(node *syntax.Node) iter.Seq[*syntax.Node] {
	return func(yield func(*syntax.Node) bool) {
		for arm := node; arm != nil && arm.Parent != nil; arm = arm.Parent {
			parent := arm.Parent
			chooses := parent.Is(syntax.If) || parent.Is(syntax.Choice) || parent.Is(syntax.Switch)
			if chooses && parent.Head != arm && !yield(arm) {
				return
			}
		}
	}
}
