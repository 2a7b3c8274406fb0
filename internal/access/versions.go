package access

import (
	"fmt"
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/text"
)

// This file judges the versions that an admission rule names.

func (j *Judge) versionMisses(rule Rule, siblings []Rule) []Miss {
	if rule.Versions.isOpen() || len(rule.Versions.Names) == 0 || !j.areBuiltIn(rule.Groups) {
		return nil
	}
	served := j.servedVersions(rule)
	isServed := func(version string) bool { return slices.Contains(served, version) }
	standsIn := func(other Rule) bool {
		isAboutTheSame := slices.Equal(other.Groups.Names, rule.Groups.Names) && slices.Equal(other.Resources.Names, rule.Resources.Names)
		return isAboutTheSame && slices.ContainsFunc(other.Versions.Names, isServed)
	}
	if len(served) == 0 || standsIn(rule) || slices.ContainsFunc(siblings, standsIn) {
		return nil
	}
	fault := fmt.Sprintf("Kubernetes %s serves none of the rule's resources as %s", j.release, text.Quote(rule.Versions.Names[0]))
	return []Miss{{Field: Versions, Fault: fault, Advice: suggestion(served), Cures: served[:1]}}
}

// servedVersions lists, in order, the versions of all the resources that a rule may be about.
func (j *Judge) servedVersions(rule Rule) []string {
	var served []string
	for _, group := range rule.Groups.Names {
		for _, resource := range j.inGroup(group) {
			if rule.mayBeAbout(resource) {
				served = append(served, resource.versionsLeftAt(j.release)...)
			}
		}
	}
	slices.Sort(served)
	return slices.Compact(served)
}

func (r Rule) mayBeAbout(resource Resource) bool {
	matches := func(name string) bool { return resource.isNamedBy(name) || strings.HasPrefix(name, "*") }
	return r.Resources.More || slices.ContainsFunc(r.Resources.Names, matches)
}
