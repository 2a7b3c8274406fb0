package access

import (
	"maps"
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/spelling"
	"pulumi-k8s-ls/internal/text"
)

// This file judges the groups that a rule names.

// groupMisses also lists the groups that are left. One that stands beside its own cure does no harm, and is neither.
func (j *Judge) groupMisses(rule Rule) (misses []Miss, groups []string) {
	for i, group := range rule.Groups.Names {
		meant, isMistaken := j.meantGroup(group)
		switch {
		case !isMistaken:
			groups = append(groups, group)
		case slices.Contains(rule.Groups.Names, meant) || slices.Contains(rule.Groups.Names, "*"):
		case !rule.Groups.More || spelling.IsSlip(group, meant):
			miss := Miss{Field: Groups, Position: i, Fault: text.Quote(group) + " is no API group"}
			miss.asSlipOf(meant)
			misses = append(misses, miss)
		}
	}
	return misses, groups
}

// meantGroup finds the group behind a name that is none: an apiVersion, a short form or a misspelling.
func (j *Judge) meantGroup(written string) (string, bool) {
	if written == "*" || j.inGroup(written) != nil {
		return "", false
	}
	name, _, hasVersion := strings.Cut(written, "/")
	switch folded := strings.ToLower(strings.TrimSpace(name)); {
	case folded == "" || folded == "core" || index.IsVersion(folded):
		return "", true
	case j.inGroup(folded) != nil:
		return folded, true
	case hasVersion && strings.Contains(name, "."):
		return name, true
	}
	for _, group := range j.builtIn() {
		if isShortFor(name, group) || isMisspelt(name, group) {
			return group, true
		}
	}
	return j.meantOtherGroup(name)
}

func isShortFor(written, group string) bool {
	if written == "rbac.k8s.io" && strings.HasPrefix(group, "rbac.") {
		return true
	}
	return strings.HasPrefix(group, written+".") || written == group+".k8s.io"
}

// isMisspelt leaves alone a name under another domain, which may well be somebody's own.
func isMisspelt(written, group string) bool {
	_, ownDomain, _ := strings.Cut(written, ".")
	_, domain, _ := strings.Cut(group, ".")
	return group != "" && ownDomain == domain && spelling.NearGroup(written, group, true)
}

// meantOtherGroup needs a slip of one letter, or a missing domain.
func (j *Judge) meantOtherGroup(written string) (string, bool) {
	if j.ix.Pending() {
		return "", false
	}
	for _, group := range j.known() {
		label, domain, _ := strings.Cut(group.name, ".")
		hasPlainDomain := domain != "" && !strings.Contains(domain, ".")
		lacksDomain := written == label && hasPlainDomain && group.isOfOperator
		if lacksDomain || spelling.IsGroupSlip(written, group.name) {
			return group.name, true
		}
	}
	return "", false
}

type knownGroup struct {
	name string
	// isOfOperator is false for one that only a collection of schemas has.
	isOfOperator bool
}

func knownGroups(ix *index.Index) []knownGroup {
	isOfOperator := map[string]bool{}
	for group := range virtual {
		isOfOperator[group] = false
	}
	for _, kind := range ix.All() {
		isDescribed := !kind.BuiltIn() && (kind.Origin != index.FromCatalog || kind.Source != "")
		isOfOperator[kind.Group()] = isOfOperator[kind.Group()] || isDescribed
	}
	var groups []knownGroup
	for _, name := range slices.Sorted(maps.Keys(isOfOperator)) {
		groups = append(groups, knownGroup{name, isOfOperator[name]})
	}
	return groups
}
