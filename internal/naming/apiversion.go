package naming

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/spelling"
)

// apiVersion judges an apiVersion that no layer knows.
func (j judge) apiVersion() Verdict {
	tidy := strings.ToLower(strings.TrimSpace(j.APIVersion))
	group, version := index.SplitAPIVersion(tidy)
	if group == "" && j.readsAsGroup(version) {
		return j.withoutVersion(version)
	}
	if cures := j.candidates(group, version); len(cures) > 0 {
		return j.misspelt(cures, fmt.Sprintf("%q is not an apiVersion", j.APIVersion))
	}
	isWellFormed := index.WellFormed(j.APIVersion)
	switch {
	case len(j.ix.Group(group)) == 0:
		if verdict := j.unknownGroup(group, version); verdict.Fault != None {
			return verdict
		}
	case j.ix.IsBuiltInGroup(group):
		return j.builtInVersion(group, version)
	case isWellFormed:
		if versions := j.ix.Versions(group, j.Kind); len(versions) > 0 {
			return j.customVersion(versions)
		}
	}
	if isWellFormed {
		return Verdict{}
	}
	verdict := j.malformed()
	verdict.Cures = j.homes(j.Kind, group)
	return verdict
}

func (j judge) readsAsGroup(word string) bool {
	return word != "" && (len(j.ix.Group(word)) > 0 || strings.Contains(word, "."))
}

func (j judge) malformed() Verdict {
	return Verdict{Fault: UnknownAPIVersion, Reason: fmt.Sprintf("%q is not of the form group/version", j.APIVersion)}
}

// candidates lists the pairs that a group and a version make with the kind or, if that is unknown, any one.
func (j judge) candidates(group, version string) []*index.Kind {
	apiVersion := index.JoinAPIVersion(group, version)
	if j.Kind == "" {
		kinds := index.Ranked(j.ix.KindsOf(apiVersion), j.target)
		return kinds[:min(1, len(kinds))]
	}
	if kind := j.ix.Lookup(index.Pair{APIVersion: apiVersion, Kind: j.Kind}); kind != nil {
		return []*index.Kind{kind}
	}
	return nil
}

// misspelt is the verdict on a near miss.
func (j judge) misspelt(cures []*index.Kind, reason string) Verdict {
	first := cures[0]
	verdict := Verdict{Fault: UnknownAPIVersion, Reason: reason + AccordingTo(first), Cures: cures, Evident: j.Kind != ""}
	if !first.BuiltIn() {
		verdict.Guess = !first.Certain() && index.WellFormed(j.APIVersion)
	} else if successor := j.ix.Successor(first, j.target); successor != nil && !first.ServedAt(j.target) {
		verdict.Cures = []*index.Kind{successor}
	} else {
		verdict.Exact = j.only(cures)
	}
	return verdict
}

func (j judge) withoutVersion(group string) Verdict {
	verdict := j.malformed()
	if cut := strings.LastIndex(group, "."); cut > 0 && index.IsVersion(group[cut+1:]) { // apps.v1, as in the SDK's paths
		slashed := j
		slashed.APIVersion = group[:cut] + "/" + group[cut+1:]
		if fixed := slashed.apiVersion(); fixed.Cures != nil {
			fixed.Reason = verdict.Reason
			return fixed
		}
	}
	if j.ix.IsBuiltInGroup(group) {
		verdict.Cures = j.homes(j.Kind, group)
		verdict.Exact = j.only(verdict.Cures)
	} else {
		verdict.Cures = index.Ranked(j.ix.Versions(group, j.Kind), j.target)
	}
	verdict.Evident = len(verdict.Cures) > 0 && verdict.Cures[0].Group() == group
	return verdict
}

// builtInVersion judges a version that a built-in group never had.
func (j judge) builtInVersion(group, version string) Verdict {
	if j.mayBeNew() && index.IsVersion(version) {
		return Verdict{}
	}
	verdict := Verdict{Fault: UnknownAPIVersion, Cures: j.homes(j.Kind, group)}
	verdict.Reason = fmt.Sprintf("the group %s has no version %q", group, version)
	if j.APIVersion == "" {
		verdict.Reason = "the apiVersion is missing"
	} else if group == "" {
		verdict.Reason = fmt.Sprintf("%q is not an apiVersion", j.APIVersion)
	}
	verdict.Exact = j.only(verdict.Cures)
	// Many products number their formats v2, so the core group is no evidence.
	verdict.Evident = group != "" && j.isFamiliar(j.Kind) && len(j.ix.Versions(group, j.Kind)) > 0
	return verdict
}

// customVersion judges a custom kind that is known, but not in the version that is written.
func (j judge) customVersion(versions []*index.Kind) Verdict {
	versions = index.Ranked(versions, j.target)
	verdict := Verdict{Fault: UnknownAPIVersion, Evident: true}
	if !index.IsVersion(j.Version()) {
		isFar := func(k *index.Kind) bool { return !spelling.NearVersion(j.Version(), k.Version()) }
		verdict.Cures = slices.DeleteFunc(slices.Clone(versions), isFar)
	}
	switch best := versions[0]; {
	case len(verdict.Cures) > 0:
		verdict.Guess = !verdict.Cures[0].Certain()
	case j.ix.Pending():
		return Verdict{}
	case best.Origin == index.FromProject && best.Certain():
		verdict.Cures = versions[:1]
	case best.Origin == index.FromCatalog && best.Life() != nil && best.Assurance() > index.NearMisses:
		verdict.Cures = versions[:1]
		verdict.Evident = false
		verdict.Weak = best.Assurance() == index.AnyRelease
		verdict.Guess = verdict.Weak || best.Installed.IsDoubtful
	default:
		return Verdict{}
	}
	verdict.Reason = fmt.Sprintf("%s %s has no version %q%s", j.Group(), j.Kind, j.Version(), AccordingTo(verdict.Cures[0]))
	return verdict
}

// unknownGroup looks for the group that was meant.
func (j judge) unknownGroup(group, version string) Verdict {
	if meant, isModule := j.ix.ModuleGroup(group); isModule {
		reason := fmt.Sprintf("%q is the SDK's module, not the API group", group)
		if cures := j.candidates(meant, version); len(cures) > 0 {
			return j.misspelt(cures, reason)
		}
		return Verdict{Fault: UnknownAPIVersion, Reason: reason, Cures: j.homes(j.Kind, meant)}
	}
	var cures []*index.Kind
	for _, known := range j.nearGroups(group) {
		cures = append(cures, j.candidates(known, version)...)
	}
	// A CRD's group has a dot, so without one nothing but a built-in group can be meant.
	dotless := !strings.Contains(group, ".")
	if len(cures) > 0 && (j.Kind != "" || dotless) {
		return j.misspelt(index.Ranked(cures, j.target), fmt.Sprintf("%q is not an API group", group))
	}
	return Verdict{}
}

func (j judge) nearGroups(written string) []string {
	kinds := j.ix.BuiltIn()
	if j.Kind != "" {
		kinds = j.ix.Named(j.Kind)
	}
	return NearGroups(written, kinds)
}

// NearGroups lists the groups, among those of some kinds, that a written one is a near miss of.
func NearGroups(written string, kinds []*index.Kind) []string {
	var groups []string
	for _, kind := range kinds {
		group := kind.Group()
		if !slices.Contains(groups, group) && spelling.NearGroup(written, cmp.Or(group, "core"), kind.BuiltIn()) {
			groups = append(groups, group)
		}
	}
	return groups
}
