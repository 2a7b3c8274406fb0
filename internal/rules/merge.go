package rules

import (
	"cmp"
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/text"
)

// This file makes one finding of those that a place has at several targets.

// Trial gives the Breakages of a program as it is, and after some edits.
type Trial func(edits []text.Edit) (before, after []int)

// occurrence is a finding at the target of some position.
type occurrence struct {
	*Finding
	target int
}

type merger struct {
	index    *index.Index
	verdicts []TargetFindings
	try      Trial
	// suits holds the outcome of each sort of fix, since a trial judges the whole program again.
	suits map[[2]string]bool
}

// Merge gives each place the gravest of its findings, with the targets at which that holds.
func Merge(ix *index.Index, verdicts []TargetFindings, try Trial) []Finding {
	byPlace := map[spot][]occurrence{}
	for target, verdict := range slices.Backward(verdicts) {
		for i, finding := range verdict.Findings {
			byPlace[finding.spot()] = append(byPlace[finding.spot()], occurrence{&verdict.Findings[i], target})
		}
	}
	m := merger{ix, verdicts, try, map[[2]string]bool{}}
	var merged []Finding
	for _, occurrences := range byPlace {
		merged = append(merged, m.merge(occurrences))
	}
	slices.SortFunc(merged, func(a, b Finding) int {
		return cmp.Or(a.Span.Start-b.Span.Start, a.Span.End-b.Span.End, cmp.Compare(a.inManifest, b.inManifest))
	})
	return merged
}

func (m merger) merge(all []occurrence) Finding {
	gravest := slices.MaxFunc(all, func(a, b occurrence) int { return cmp.Compare(a.Severity, b.Severity) })
	merged := *gravest.Finding
	merged.bystanders, merged.resource = nil, nil // each target's fixes have been held against those
	merged.fixes = []func() []Fix{func() []Fix { return m.fixes(all) }}
	if merged.Rule == unusedIgnore.Name {
		return merged // only the last target is asked about it
	}
	var same, otherwise []string
	for _, one := range slices.Backward(all) {
		switch name := m.verdicts[one.target].Target.Release.String(); {
		case one.Rule == gravest.Rule:
			same, merged.Targets = append(same, name), append(merged.Targets, name)
		case one.isUnserved() && gravest.isUnserved():
			otherwise, merged.Targets = append(otherwise, name), append(merged.Targets, name)
		}
	}
	own := m.verdicts[gravest.target].Target
	named := text.Plural(len(same), "target: ", "targets: ") + strings.Join(same, ", ")
	if strings.Contains(merged.Message, own.String()) {
		merged.Message = strings.Replace(merged.Message, own.String(), named, 1)
	} else {
		merged.Message += " (" + named + ")"
	}
	if otherwise != nil {
		merged.Message += "; nor is it in " + text.Either(otherwise)
	}
	merged.Message += m.caveat(merged.API, own.Release)
	return merged
}

// caveat says which targets lack the version that a message advises.
func (m merger) caveat(api *index.Kind, advisedFor index.Release) string {
	if api == nil {
		return ""
	}
	successor := m.index.Successor(api, advisedFor)
	if successor == nil {
		return ""
	}
	var lacking []string
	for _, verdict := range m.verdicts {
		if !successor.ServedAt(verdict.Target.Release) {
			lacking = append(lacking, verdict.Target.Release.String())
		}
	}
	if lacking == nil {
		return ""
	}
	return "; but " + successor.APIVersion + " is not in " + text.Either(lacking) + ", so choose by the cluster's release"
}

// fixes lists those of any target that do well in a trial.
func (m merger) fixes(all []occurrence) []Fix {
	var fixes []Fix
	for _, one := range all {
		for _, fix := range one.Fixes() {
			if i := slices.IndexFunc(fixes, func(known Fix) bool { return known.Title == fix.Title }); i >= 0 {
				fixes[i].Safe = fixes[i].Safe && fix.Safe
			} else {
				fixes = append(fixes, fix)
			}
		}
	}
	return slices.DeleteFunc(fixes, func(fix Fix) bool { return !m.passesTrial(all, fix) })
}

// passesTrial reports whether a fix breaks nothing at any target, and mends an API that one lacks.
func (m merger) passesTrial(all []occurrence, fix Fix) bool {
	sort := [2]string{all[0].Rule, fix.Title}
	if api := all[0].API; api != nil {
		sort[0] += " " + api.String()
	}
	if suits, isKnown := m.suits[sort]; isKnown {
		return suits
	}
	before, after := m.try(fix.Edits)
	suits := true
	for target := range m.verdicts {
		suits = suits && after[target] <= before[target]
	}
	for _, one := range all {
		if one.isUnserved() {
			suits = suits && after[one.target] < before[one.target]
		}
	}
	m.suits[sort] = suits
	return suits
}
