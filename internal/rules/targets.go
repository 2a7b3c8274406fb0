package rules

import (
	"cmp"
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/text"
)

// Verdict is the findings of a program at one target.
type Verdict struct {
	Target   index.Target
	Findings []Finding
}

// RunAtEach is Run for each of the configuration's targets. An ignore comment is in use if one of them needs it.
func RunAtEach(programs []*resource.Program, config Config) ([]Verdict, map[*resource.Resource]bool) {
	var verdicts []Verdict
	ignores, noted := readIgnores(programs[0]), map[*resource.Resource]bool{}
	for i, target := range config.Targets {
		config.Target = target
		verdicts = append(verdicts, Verdict{target, runAt(programs, config, ignores, noted, i == len(config.Targets)-1)})
	}
	return verdicts, noted
}

// Breakages counts, for each target, the findings that say that it lacks or refuses something which is not simply wrong everywhere.
func Breakages(verdicts []Verdict) []int {
	everywhere := map[text.Span]int{}
	for _, verdict := range verdicts {
		for _, finding := range verdict.Findings {
			everywhere[finding.Span]++
		}
	}
	counts := make([]int, len(verdicts))
	for i, verdict := range verdicts {
		for _, finding := range verdict.Findings {
			if finding.isUnserved() || Named(finding.Rule).Severity == Error && everywhere[finding.Span] < len(verdicts) {
				counts[i]++
			}
		}
	}
	return counts
}

func (f *Finding) isUnserved() bool {
	return f.Rule == removedAPI.Name || f.Rule == unavailableAPI.Name
}

// Trial gives the Breakages of a program as it is, and after some edits.
type Trial func(edits []text.Edit) (before, after []int)

// occurrence is a finding at the target of some position.
type occurrence struct {
	*Finding
	target int
}

type merger struct {
	verdicts []Verdict
	try      Trial
	// suits holds the outcome of each sort of fix, since a trial judges the whole program again.
	suits map[[2]string]bool
}

// Merge gives each place the gravest of its findings, with the targets at which that holds.
func Merge(verdicts []Verdict, try Trial) []Finding {
	byPlace := map[text.Span][]occurrence{}
	for target, verdict := range slices.Backward(verdicts) {
		for i, finding := range verdict.Findings {
			byPlace[finding.Span] = append(byPlace[finding.Span], occurrence{&verdict.Findings[i], target})
		}
	}
	m := merger{verdicts, try, map[[2]string]bool{}}
	var merged []Finding
	for _, occurrences := range byPlace {
		merged = append(merged, m.merge(occurrences))
	}
	slices.SortFunc(merged, func(a, b Finding) int { return cmp.Or(a.Span.Start-b.Span.Start, a.Span.End-b.Span.End) })
	return merged
}

func (m merger) merge(all []occurrence) Finding {
	gravest := slices.MaxFunc(all, func(a, b occurrence) int { return cmp.Compare(a.Severity, b.Severity) })
	merged := *gravest.Finding
	merged.fixes = []func() []Fix{func() []Fix { return m.fixes(all) }}
	if merged.Rule == unusedIgnore.Name {
		return merged // only the last target is asked about it
	}
	for _, one := range slices.Backward(all) {
		if one.Rule == gravest.Rule || one.isUnserved() && gravest.isUnserved() {
			merged.Targets = append(merged.Targets, m.verdicts[one.target].Target.Release.String())
		}
	}
	own := m.verdicts[gravest.target].Target.String()
	named := text.Plural(len(merged.Targets), "target: ", "targets: ") + strings.Join(merged.Targets, ", ")
	if strings.Contains(merged.Message, own) {
		merged.Message = strings.Replace(merged.Message, own, named, 1)
	} else {
		merged.Message += " (" + named + ")"
	}
	return merged
}

// fixes lists those that every target offers, and those of the others that do well in a trial.
func (m merger) fixes(all []occurrence) []Fix {
	var fixes []Fix
	offers := map[string]int{}
	for _, one := range all {
		for _, fix := range one.Fixes() {
			if i := slices.IndexFunc(fixes, func(known Fix) bool { return known.Title == fix.Title }); i >= 0 {
				fixes[i].Safe = fixes[i].Safe && fix.Safe
			} else {
				fixes = append(fixes, fix)
			}
			offers[fix.Title]++
		}
	}
	return slices.DeleteFunc(fixes, func(fix Fix) bool { return offers[fix.Title] < len(m.verdicts) && !m.passesTrial(all, fix) })
}

// passesTrial reports whether a fix breaks nothing at any target, and mends an API that one lacks.
func (m merger) passesTrial(all []occurrence, fix Fix) bool {
	sort := [2]string{all[0].Message, fix.Title}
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
