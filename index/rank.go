package index

import (
	"cmp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/version"
)

// Ranked sorts a copy of kinds for a target: served first, then stable, then the newest version.
func Ranked(kinds []*Kind, target Release) []*Kind {
	type entry struct {
		rank int
		*Kind
	}
	entries := make([]entry, len(kinds))
	for i, kind := range kinds {
		entries[i] = entry{rank(kind, target), kind}
	}
	slices.SortFunc(entries, func(a, b entry) int {
		switch {
		case a.rank != b.rank:
			return a.rank - b.rank
		case a.APIVersion == b.APIVersion:
			return cmp.Compare(a.Pair.Kind, b.Pair.Kind)
		case a.Group() != b.Group():
			return cmp.Compare(a.Group(), b.Group())
		}
		return cmp.Or(version.CompareKubeAwareVersionStrings(b.Version(), a.Version()), cmp.Compare(a.Version(), b.Version()))
	})
	ranked := make([]*Kind, len(kinds))
	for i := range entries {
		ranked[i] = entries[i].Kind
	}
	return ranked
}

// rank packs what orders kinds into one number, the weightiest first. Among groups Kubernetes' own come first, then
// the shorter name: a fork or an internal group adds to the original's, as azmonitoring.coreos.com does.
func rank(kind *Kind, target Release) int {
	status, group := kind.StatusAt(target), kind.Group()
	instability := strings.Count(kind.Version(), "beta") + 2*strings.Count(kind.Version(), "alpha")
	if kind.isOptional() {
		instability = 3
	}
	outside := 0
	if strings.Contains(group, ".") && !strings.HasSuffix(group, ".k8s.io") {
		outside = 1
	}
	packed := 0
	for _, part := range []int{int(max(status, Deprecated)), kind.Standing(), instability, int(status), outside} {
		packed = packed<<4 | min(part, 15)
	}
	return packed<<8 | min(len(group), 255)
}
