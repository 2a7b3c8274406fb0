package naming

import (
	"fmt"
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/spelling"
)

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
	// One who writes that suffix means to patch an object, and not to own it.
	stem, meansPatch := strings.CutSuffix(j.Kind, "Patch")
	if near := Nearest(stem, kinds, spelling.Near); near != nil {
		verdict.Cures = near
		verdict.Evident = true
		verdict.Exact = len(near) == 1 && !meansPatch && spelling.IsEvident(stem, near[0].Kind)
		return verdict
	}
	if j.mayBeNew() {
		return Verdict{}
	}
	verdict.Cures = j.fartherKinds(kinds)
	return verdict
}

// fartherKinds guesses at a kind that is no near miss of any in its built-in apiVersion.
func (j judge) fartherKinds(kinds []*index.Kind) []*index.Kind {
	if elsewhere := index.Ranked(j.ix.Named(j.Kind), j.target); len(elsewhere) > 0 {
		return elsewhere[:1]
	}
	if loose := Nearest(j.Kind, kinds, spelling.Loose); loose != nil {
		return loose
	}
	if near := Nearest(j.Kind, j.ix.BuiltIn(), spelling.Near); near != nil {
		return j.homes(near[0].Kind, j.Group())[:1]
	}
	return nil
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
	if len(near) == 0 {
		return Verdict{}
	}
	// A kind that is real elsewhere may well have come to this group too.
	if len(j.ix.Named(j.Kind)) > 0 && !strings.EqualFold(near[0].Kind, j.Kind) {
		return Verdict{}
	}
	verdict := Verdict{Fault: UnknownKind, Cures: near, Evident: true, Guess: !near[0].Certain()}
	verdict.Reason = fmt.Sprintf("%s has no kind %q%s", j.APIVersion, j.Kind, AccordingTo(near[0]))
	return verdict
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
