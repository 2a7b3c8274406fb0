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
	sample := func(all []*Resource) []*Resource { return all[:min(len(all), samples)] }
	for r := range Of[*Resource](f.Program) {
		pair, _ := r.Pair()
		alike := sample(byKind[pair.Kind][pair.APIVersion])
		for apiVersion, others := range byKind[pair.Kind] {
			if apiVersion == pair.APIVersion {
				continue
			}
			others = sample(others)
			isAlternative := func(other *Resource) bool {
				if !r.presence.Excludes(other.presence) {
					return false
				}
				return r.isOfSameCall(other) || !r.comesWithCallOf(other, others) && !other.comesWithCallOf(r, alike)
			}
			r.Branched = r.Branched || slices.ContainsFunc(others, isAlternative)
		}
	}
}

// isOfSameCall reports whether one call of a helper makes either of two resources, whatever its other calls make.
func (r *Resource) isOfSameCall(other *Resource) bool {
	return r.send != nil && other.send != nil && r.send.stack != nil && r.send.stack == other.send.stack
}

// comesWithCallOf reports whether the runs that make a resource also make one at another's call, as a helper does that several branches use.
func (r *Resource) comesWithCallOf(other *Resource, among []*Resource) bool {
	return slices.ContainsFunc(among, func(twin *Resource) bool { return twin.Node == other.Node && r.presence.Needs(twin.presence) })
}

// markArms goes by where resources are written, which also holds where the condition is known.
func (f *finder) markArms() {
	type choice struct {
		condition *syntax.Node
		kind      string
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
		if choosesVersions(all) {
			for _, one := range all {
				one.resource.Branched = true
			}
		}
	}
}

// branch is a resource in an arm of a conditional.
type branch struct {
	arm        *syntax.Node
	apiVersion string
	resource   *Resource
}

// choosesVersions reports whether the arms of one conditional make a kind in different versions. A call that
// several arms make in the same version, as they do through a helper, is no part of that choice.
func choosesVersions(all []branch) bool {
	type origin struct {
		call       *syntax.Node
		apiVersion string
	}
	armOf, isShared := map[origin]*syntax.Node{}, map[origin]bool{}
	for _, one := range all {
		key := origin{one.resource.Node, one.apiVersion}
		isShared[key] = isShared[key] || armOf[key] != nil && armOf[key] != one.arm
		armOf[key] = one.arm
	}
	own := slices.DeleteFunc(slices.Clone(all), func(one branch) bool { return isShared[origin{one.resource.Node, one.apiVersion}] })
	return slices.ContainsFunc(own, func(other branch) bool { return other.arm != own[0].arm && other.apiVersion != own[0].apiVersion })
}

// armsAround yields the arms of the conditionals that a node stands in.
func armsAround(node *syntax.Node) iter.Seq[*syntax.Node] {
	return func(yield func(*syntax.Node) bool) {
		for arm := node; arm != nil && arm.Parent != nil; arm = arm.Parent {
			parent := arm.Parent
			chooses := parent.IsOneOf(syntax.If, syntax.Choice, syntax.Switch)
			if chooses && parent.Head != arm && !yield(arm) {
				return
			}
		}
	}
}
