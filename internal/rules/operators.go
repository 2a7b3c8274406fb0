package rules

import (
	"fmt"
	"slices"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/resource"
)

// This file holds what the rules on lifecycles say of an operator's kinds.

// operatorStatus is what the rules make of a kind in the catalogue, if its operator's release is not known:
// a version that has been dropped still works somewhere, and one that is deprecated may not be so yet.
func operatorStatus(kind *index.Kind) index.Status {
	if kind.Declared == index.Removed && kind.Life() != nil {
		return index.Deprecated
	}
	return index.Served
}

// isInDoubt reports whether a use may well meet another release than the one that its kind is judged at.
func isInDoubt(u use) bool {
	installed := u.kind.Installed
	if installed == nil {
		return false
	}
	r := resourceOf(u.site)
	mayBeForOtherStacks := installed.Stacks != nil && r != nil && r.IsConditional()
	return installed.IsDoubtful || mayBeForOtherStacks
}

// isForOtherStacks reports whether a resource is never made in the stacks that have the release which it is being judged at.
func (p *pass) isForOtherStacks(r *resource.Resource) bool {
	if r == nil || len(p.all) == 1 {
		return false
	}
	pair, _ := r.Pair()
	kind := p.Index.Lookup(pair)
	if kind == nil || kind.Installed == nil || kind.Installed.Stacks == nil {
		return false
	}
	return r.IsOnlyForOthersThan(kind.Installed.Stacks)
}

func operatorRemoval(kind *index.Kind) string {
	life := kind.Life()
	return fmt.Sprintf("%s was removed in %s %s (%s)", kind, life.Operator, life.RemovedIn().Short(), kind.Installed)
}

func operatorIntroduction(kind *index.Kind) string {
	life := kind.Life()
	return fmt.Sprintf("%s is not served before %s %s (%s)", kind, life.Operator, life.IntroducedAfter(kind.Installed.Release).Short(), kind.Installed)
}

func operatorDeprecation(kind *index.Kind) string {
	life, installed := kind.Life(), kind.Installed
	removal := life.RemovedIn().Short()
	switch {
	case installed == nil:
		return fmt.Sprintf("%s was removed in %s %s (the release that you run is not known; state it under operators)", kind, life.Operator, removal)
	case life.StatusAt(installed.Release) == index.Removed:
		return fmt.Sprintf("%s was removed in %s %s, and is served only while the chart has %s (%s)", kind, life.Operator, removal,
			installed.Revived.Value, installed)
	case life.RemovedIn().IsZero():
		return fmt.Sprintf("%s is deprecated since %s %s (%s)", kind, life.Operator, life.DeprecatedIn.Short(), installed)
	}
	return fmt.Sprintf("%s is deprecated since %s %s and removed in %s (%s)", kind, life.Operator, life.DeprecatedIn.Short(), removal, installed)
}

// unservedIn finds the release of another stack that does not serve a kind, so that no fix may move to it. It may be nil.
func (p *pass) unservedIn(kind *index.Kind) *index.Installed {
	lacks := func(program *resource.Program) bool {
		other := program.Index.Lookup(kind.Pair)
		return other != nil && other.Installed != nil && !other.ServedAt(p.Target.Release)
	}
	if i := slices.IndexFunc(p.all, lacks); i >= 0 {
		return p.all[i].Index.Lookup(kind.Pair).Installed
	}
	return nil
}

// doubtAbout says why the cluster may not serve what a step moves to. It is empty if that is sure.
func (p *pass) doubtAbout(to *index.Kind) string {
	installed := to.Installed
	if p.StillLacking != nil && installed != nil && installed.IsStated {
		if lacking := p.StillLacking(to); lacking != nil {
			return fmt.Sprintf("upgrade the operator first, since it is not served by %s", lacking)
		}
	}
	switch own := p.Index.InProject(to.Group(), to.Kind); {
	case !to.BuiltIn() && p.Index.Cluster().Lacks(to.Pair) && own == nil:
		return "upgrade the operator first, since the cluster in the snapshot does not serve it"
	case own != nil && !p.Index.IsServedByProject(to.Pair):
		return "upgrade the operator first, since the project's CRD does not serve it"
	case to.Prerequisite() != "":
		return "it needs " + to.Prerequisite()
	case to.BuiltIn() && !p.Target.Stated:
		return "your cluster may not serve it, since no kubeVersion is stated"
	case !to.BuiltIn() && (installed == nil || installed.IsDoubtful || installed.HasUnknownPeers):
		return "your cluster may not serve it, since its operator's release is not certain"
	case !to.BuiltIn() && to.Assurance() < index.OneRelease:
		return "what your release makes of it is not known"
	case p.IsServedToAll != nil && !p.IsServedToAll(to):
		return "the cluster of another project that uses this file may not serve it"
	}
	return ""
}
