package access

import (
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
			cures := []string{meant}
			misses = append(misses, Miss{Groups, i, text.Quote(group) + " is no API group", suggestion(cures), cures, true})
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
		if isShortFor(name, group) || group != "" && isMisspelt(name, group) {
			return group, true
		}
	}
	return j.meantOtherGroup(name)
}

func isShortFor(written, group string) bool {
	return strings.HasPrefix(group, written+".") || written == group+".k8s.io" || written == "rbac.k8s.io" && strings.HasPrefix(group, "rbac.")
}

// isMisspelt leaves alone a name under another domain, which may well be somebody's own.
func isMisspelt(written, group string) bool {
	_, ownDomain, _ := strings.Cut(written, ".")
	_, domain, _ := strings.Cut(group, ".")
	return ownDomain == domain && spelling.NearGroup(written, group, true)
}

// meantOtherGroup needs a slip of one letter, or a missing domain.
func (j *Judge) meantOtherGroup(written string) (string, bool) {
	if j.ix.Pending() {
		return "", false
	}
	for _, group := range j.known() {
		label, domain, _ := strings.Cut(group.name, ".")
		lacksDomain := written == label && domain != "" && !strings.Contains(domain, ".") && group.isOfOperator
		if lacksDomain || spelling.IsSlip(written, group.name) {
			return group.name, true
		}
	}
	return "", false
}
