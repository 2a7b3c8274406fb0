// Package naming says what is wrong with an apiVersion and a kind that the index does not know, how sure that is,
// and what was probably meant. It knows nothing of programs.
package naming

import (
	"fmt"
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/spelling"
)

// Fault says which name is wrong.
type Fault int

// The faults.
const (
	None              Fault = iota
	UnknownAPIVersion       // the apiVersion does not exist, or not for this custom kind
	WrongAPIVersion         // both are built in, but not together
	UnknownKind             // the apiVersion has no such kind
)

// Verdict is what can be said against a pair.
type Verdict struct {
	Fault Fault
	// Reason says what is wrong, without the consequence or the cure.
	Reason string
	// Cures are what may have been meant, the likeliest first. If the kind is not known, only their apiVersions count.
	Cures []*index.Kind
	// Evident means that the names themselves show Kubernetes to be meant, wherever they stand.
	Evident bool
	// Guess means that the verdict rests on a source that may be out of date.
	Guess bool
	// Weak means that its only ground is that the catalogue lacks the name.
	Weak bool
	// Exact means that the first cure is a built-in name, and the only correction.
	Exact bool
}

// Judge looks at an apiVersion and a kind. An empty kind is one that cannot be known.
func Judge(ix *index.Index, pair index.Pair, target index.Release) Verdict {
	if pair.APIVersion == "/v1" { // the API server reads it as v1
		pair.APIVersion = "v1"
	}
	if pair.Kind != "" && ix.Lookup(pair) != nil {
		return Verdict{}
	}
	j := judge{ix, pair, target}
	var verdict Verdict
	switch {
	case !ix.HasAPIVersion(pair.APIVersion):
		verdict = j.apiVersion()
	case pair.Kind == "":
	case ix.IsBuiltInGroup(pair.Group()):
		verdict = j.builtInKind(ix.KindsOf(pair.APIVersion))
	default:
		verdict = j.customKind()
	}
	if first := firstOf(verdict.Cures); first != nil && !first.BuiltIn() && verdict.Evident && ix.Pending() {
		return Verdict{} // the project may yet turn out to define the name
	}
	// A cure that is itself an error helps nobody.
	if first := firstOf(verdict.Cures); first != nil && first.BuiltIn() && !first.ServedAt(target) && first.APIVersion != pair.APIVersion {
		verdict.Cures, verdict.Exact = nil, false
		if first.RemovedIn != 0 {
			verdict.Reason += fmt.Sprintf(" (%s was removed in Kubernetes %s)", first, first.RemovedIn)
		}
	}
	return verdict
}

func firstOf(kinds []*index.Kind) *index.Kind {
	if len(kinds) == 0 {
		return nil
	}
	return kinds[0]
}

type judge struct {
	ix *index.Index
	index.Pair
	target index.Release
}

// mayBeNew reports whether the target may have built-in names that the index lacks.
func (j judge) mayBeNew() bool { return j.target > index.Newest }

// homes lists where a built-in kind can be found at the target, within one group if that has it.
func (j judge) homes(name, group string) []*index.Kind {
	kinds := slices.DeleteFunc(j.ix.Named(name), func(k *index.Kind) bool { return !k.BuiltIn() })
	for _, keep := range []func(*index.Kind) bool{
		func(k *index.Kind) bool { return k.ServedAt(j.target) },
		func(k *index.Kind) bool { return !k.Auxiliary },
		func(k *index.Kind) bool { return k.Group() == group },
		func(k *index.Kind) bool { return !k.OptIn },
	} {
		if slices.ContainsFunc(kinds, keep) {
			kinds = slices.DeleteFunc(kinds, func(k *index.Kind) bool { return !keep(k) })
		}
	}
	return index.Ranked(kinds, j.target)
}

// isFamiliar reports whether a name is so well known as a built-in kind that nothing else is likely to be meant.
func (j judge) isFamiliar(name string) bool {
	return slices.ContainsFunc(j.ix.Named(name), func(k *index.Kind) bool { return k.BuiltIn() && !k.Auxiliary && !k.OptIn })
}

func (j judge) only(cures []*index.Kind) bool { return len(cures) == 1 && cures[0].ServedAt(j.target) }

func (j judge) builtInKind(kinds []*index.Kind) Verdict {
	if homes := j.homes(j.Kind, j.Group()); len(homes) > 0 && !homes[0].Auxiliary {
		if j.mayBeNew() && homes[0].Group() == j.Group() {
			return Verdict{}
		}
		return Verdict{
			Fault: WrongAPIVersion, Reason: fmt.Sprintf("%s is not in %s", j.Kind, j.APIVersion),
			Cures: homes, Evident: j.isFamiliar(j.Kind), Exact: j.only(homes),
		}
	}
	verdict := Verdict{Fault: UnknownKind, Reason: fmt.Sprintf("%s has no kind %q", j.APIVersion, j.Kind)}
	if verdict.Cures = Nearest(strings.TrimSuffix(j.Kind, "Patch"), kinds, spelling.Near); verdict.Cures != nil {
		verdict.Evident, verdict.Exact = true, len(verdict.Cures) == 1
		return verdict
	}
	if j.mayBeNew() {
		return Verdict{}
	}
	if elsewhere := index.Ranked(j.ix.Named(j.Kind), j.target); len(elsewhere) > 0 {
		verdict.Cures = elsewhere[:1]
	} else if verdict.Cures = Nearest(j.Kind, kinds, spelling.Loose); verdict.Cures == nil {
		if near := Nearest(j.Kind, j.ix.BuiltIn(), spelling.Near); near != nil {
			verdict.Cures = j.homes(near[0].Kind, j.Group())[:1]
		}
	}
	return verdict
}

func (j judge) customKind() Verdict {
	if versions := j.ix.Versions(j.Group(), j.Kind); len(versions) > 0 {
		return j.customVersion(versions)
	}
	alike := slices.DeleteFunc(j.ix.Resembling(j.Group(), j.Kind), func(k *index.Kind) bool { return k.APIVersion != j.APIVersion })
	near := Nearest(j.Kind, alike, spelling.Careful)
	if near == nil {
		near = slices.DeleteFunc(j.ix.KindsOf(j.APIVersion), func(k *index.Kind) bool { return !spelling.IsSlip(j.Kind, k.Kind) })
	}
	// A kind that is real elsewhere may well have come to this group too.
	if len(near) == 0 || len(j.ix.Named(j.Kind)) > 0 && !strings.EqualFold(near[0].Kind, j.Kind) {
		return Verdict{}
	}
	verdict := Verdict{Fault: UnknownKind, Cures: near, Evident: true, Guess: !near[0].Certain()}
	verdict.Reason = fmt.Sprintf("%s has no kind %q%s", j.APIVersion, j.Kind, AccordingTo(near[0]))
	return verdict
}

// customVersion judges a custom kind that is known, but not in the version that is written.
func (j judge) customVersion(versions []*index.Kind) Verdict {
	versions = index.Ranked(versions, j.target)
	verdict := Verdict{Fault: UnknownAPIVersion, Evident: true}
	if !index.IsVersion(j.Version()) {
		verdict.Cures = slices.DeleteFunc(slices.Clone(versions), func(k *index.Kind) bool { return !spelling.NearVersion(j.Version(), k.Version()) })
	}
	switch best := versions[0]; {
	case len(verdict.Cures) > 0:
		verdict.Guess = !verdict.Cures[0].Certain()
	case j.ix.Pending():
		return Verdict{}
	case best.Origin == index.FromProject && best.Certain():
		verdict.Cures = versions[:1]
	case best.Origin == index.FromCatalog && best.Life() != nil && best.Assurance() > index.NearMisses:
		verdict.Cures, verdict.Evident, verdict.Weak = versions[:1], false, best.Assurance() == index.AnyRelease
		verdict.Guess = verdict.Weak || best.Installed.IsDoubtful
	default:
		return Verdict{}
	}
	verdict.Reason = fmt.Sprintf("%s %s has no version %q%s", j.Group(), j.Kind, j.Version(), AccordingTo(verdict.Cures[0]))
	return verdict
}

// AccordingTo names the source of a custom kind, since the reader may know better.
func AccordingTo(kind *index.Kind) string {
	switch kind.Origin {
	case index.FromProject:
		return " in the project's CRDs"
	case index.FromPull:
		return " in the CRDs of " + kind.Source
	case index.FromCluster:
		return " in the cluster snapshot"
	case index.FromCatalog:
		if kind.Assurance() == index.OneRelease {
			return " (" + kind.Installed.String() + ")"
		}
		return " in the catalogue"
	}
	return ""
}

// Nearest lists the kinds whose name a written one most nearly is, one for each name.
func Nearest(written string, kinds []*index.Kind, strictness spelling.Strictness) []*index.Kind {
	var names []string
	for _, kind := range kinds {
		// The options and lists that no program writes must not draw guesses.
		if !kind.Auxiliary || strings.EqualFold(kind.Kind, written) {
			names = append(names, kind.Kind)
		}
	}
	var nearest []*index.Kind
	for _, name := range spelling.Closest(written, names, strictness) {
		nearest = append(nearest, kinds[slices.IndexFunc(kinds, func(k *index.Kind) bool { return k.Kind == name })])
	}
	return nearest
}
