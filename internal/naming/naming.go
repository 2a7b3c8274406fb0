// Package naming says what is wrong with an apiVersion and a kind that the index does not know, how sure that is,
// and what was probably meant. It knows nothing of programs.
package naming

import (
	"fmt"
	"path/filepath"
	"slices"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/text"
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
	j := judge{ix: ix, Pair: pair, target: target}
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
	return j.vetted(verdict)
}

// vetted holds a verdict's first cure against what is still being loaded, and against the target.
func (j judge) vetted(verdict Verdict) Verdict {
	if len(verdict.Cures) == 0 {
		return verdict
	}
	first := verdict.Cures[0]
	if !first.BuiltIn() {
		if verdict.Evident && j.ix.Pending() {
			return Verdict{} // the project may yet turn out to define the name
		}
		return verdict
	}
	// A cure that is itself an error helps nobody.
	if !first.ServedAt(j.target) && first.APIVersion != j.APIVersion {
		verdict.Cures = nil
		verdict.Exact = false
		if first.RemovedIn != 0 {
			verdict.Reason += fmt.Sprintf(" (%s was removed in Kubernetes %s)", first, first.RemovedIn)
		}
	}
	return verdict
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

// AccordingTo names the source of a custom kind, since the reader may know better.
func AccordingTo(kind *index.Kind) string {
	switch kind.Origin {
	case index.FromProject:
		return " in the project's CRDs (" + text.Printable(filepath.Base(kind.File)) + ")"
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
