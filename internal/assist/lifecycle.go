package assist

import (
	"fmt"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/migrate"
)

// lifecycle says where a kind stands at the target, and how it got there.
func (a Assistant) lifecycle(kind *index.Kind) string {
	status := kind.StatusAt(a.Target.Release)
	sentences := a.standing(kind, status)
	if kind.OptIn && status <= index.Deprecated {
		sentences = append(sentences, "It is "+a.Format.strong("off by default")+", so the cluster must enable it")
	}
	if !kind.Auxiliary && a.Index.Cluster().Lacks(kind.Pair) {
		sentences = append(sentences, "The cluster in the snapshot does not serve it")
	}
	if next := a.replacement(kind, status); next != "" {
		sentences = append(sentences, next)
	}
	if len(sentences) == 0 {
		return ""
	}
	return strings.Join(sentences, ". ") + "."
}

// standing gives the sentences on a kind's status, from the source that knows it.
func (a Assistant) standing(kind *index.Kind, status index.Status) []string {
	switch {
	case kind.Life() != nil:
		return a.operatorStanding(kind, status)
	case kind.BuiltIn():
		return a.builtInStanding(kind, status)
	case status == index.Served:
		return nil
	case kind.Origin == index.FromCatalog:
		return []string{a.statusName(status) + " in the release of the operator that the catalogue has"}
	}
	sentence := a.statusName(status) + ", says its CRD"
	if warning := a.Format.words(shorten(kind.Warning, 300)); warning != "" {
		sentence += ": " + warning
	}
	return []string{sentence}
}

func (a Assistant) builtInStanding(kind *index.Kind, status index.Status) []string {
	name := func(release index.Release) string {
		if release == 0 {
			return ""
		}
		return release.String()
	}
	past := history(name(kind.Introduced), name(kind.DeprecatedIn), name(kind.RemovedIn))
	if kind.Auxiliary && past == nil {
		return []string{"Not a resource that a cluster stores"}
	}
	target := a.Target.Release.String() + ", the target"
	if !a.Target.Stated {
		target = a.Target.Release.String() + ", the default target"
	}
	return append([]string{a.statusIn(status, target)}, past...)
}

// operatorStanding goes by the release of the operator that was taken.
func (a Assistant) operatorStanding(kind *index.Kind, status index.Status) []string {
	life := kind.Life()
	taken := fmt.Sprintf("%s %s, the newest in the catalogue. Which release you run is not known",
		life.Operator, index.OperatorNamed(life.Operator).Newest.Minor())
	if kind.Installed != nil {
		taken = a.Format.words(kind.Installed.String())
	}
	name := func(release index.OperatorRelease) string {
		if release.IsZero() {
			return ""
		}
		return release.Short()
	}
	introduced := life.Served[len(life.Served)-1].From
	past := history(name(introduced), name(life.DeprecatedIn), name(life.RemovedIn()))
	return append([]string{a.statusIn(status, taken)}, past...)
}

// history is one sentence on the releases that are not empty, or none.
func history(introduced, deprecated, removed string) []string {
	var events []string
	if introduced != "" {
		events = append(events, "introduced in "+introduced)
	}
	if deprecated != "" {
		events = append(events, "deprecated in "+deprecated)
	}
	if removed != "" {
		events = append(events, "removed in "+removed)
	}
	if events == nil {
		return nil
	}
	return []string{"It was " + strings.Join(events, ", ")}
}

func (a Assistant) statusName(status index.Status) string {
	switch status {
	case index.Deprecated:
		return a.Format.strong("Deprecated")
	case index.Unavailable:
		return a.Format.strong("Not yet served")
	case index.Removed:
		return a.Format.strong("Removed")
	}
	return "Served"
}

func (a Assistant) statusIn(status index.Status, release string) string {
	if status == index.Deprecated || status == index.Removed {
		return a.statusName(status) + " as of " + release
	}
	return a.statusName(status) + " by " + release
}

func (a Assistant) replacement(kind *index.Kind, status index.Status) string {
	if status != index.Served {
		if successor := a.Index.Successor(kind, a.Target.Release); successor != nil {
			return "Use " + a.Format.code(successor.APIVersion)
		}
		if advice := migrate.Advice(kind); advice != "" {
			return "It has no later version: " + advice
		}
	}
	if kind.Replacement.Kind == kind.Kind && status != index.Unavailable {
		return "Later releases replace it with " + a.Format.code(kind.Replacement.APIVersion)
	}
	return ""
}

// fieldHistory says when a field came and went, in Kubernetes or in the kind's operator.
func (a Assistant) fieldHistory(kind *index.Kind, owner *index.Schema, name string) []string {
	var facts []string
	field := owner.Fields[name]
	life := index.LifeOf(owner.Name, name)
	if life.Introduced != 0 {
		facts = append(facts, "Introduced in "+life.Introduced.String())
	}
	if life.RemovedIn != 0 {
		facts = append(facts, a.Format.strong("Removed")+" in "+life.RemovedIn.String())
	}
	if from := field.Releases.From; !from.IsZero() && kind.Life() != nil {
		facts = append(facts, "Introduced in "+kind.Life().Operator+" "+from.Short())
	}
	if until := field.Releases.Until; !until.IsZero() && kind.Life() != nil {
		facts = append(facts, a.Format.strong("Removed")+" in "+kind.Life().Operator+" "+until.Short())
	}
	return facts
}
