package check

import (
	"slices"

	"pulumi-k8s-ls/internal/lang/languages"
	"pulumi-k8s-ls/internal/report"
	"pulumi-k8s-ls/internal/walk"
)

// Outcome is what a run found.
type Outcome struct {
	report.Report
	// Diff is the patch that ShowFixes writes.
	Diff string
	// Unwritten counts the files whose fixes could not be saved. They are among the skipped.
	Unwritten int

	// examined says of each file in the run whether it was. Folders lists those that were given, and closed those that could not be read.
	examined                          map[string]bool
	folders, closed                   []string
	wasInterrupted, hasSkippedProgram bool
	// byResolved is examined without links, once that is needed.
	byResolved map[string]bool
}

func (o *Outcome) resolved() map[string]bool {
	if o.byResolved == nil {
		o.byResolved = map[string]bool{}
		for path, examined := range o.examined {
			o.byResolved[walk.InResolved(path)] = examined
		}
	}
	return o.byResolved
}

// Covers reports whether the run would have had the findings of a file. Those of one that is gone or left out are none.
func (o *Outcome) Covers(path string) bool {
	resolved := walk.InResolved(path)
	if examined, isListed := o.resolved()[resolved]; isListed {
		return examined
	}
	holds := func(folder string) bool { return walk.Contains(walk.Resolved(folder), resolved) }
	mayHaveSkippedLoader := languages.ByPath(path) == nil && o.hasSkippedProgram
	wasInSight := slices.ContainsFunc(o.folders, holds) && !slices.ContainsFunc(o.closed, holds) && !mayHaveSkippedLoader
	return wasInSight || walk.IsGone(path)
}

func (o *Outcome) add(path string, result fileResult) {
	if result.unwritten {
		o.Unwritten++
	}
	if result.examined {
		o.Files++
	}
	if result.skipped != nil {
		o.hasSkippedProgram = o.hasSkippedProgram || !result.examined && languages.ByPath(path) != nil
		o.Skipped = append(o.Skipped, report.Skipped{Path: path, Reason: result.skipped.Error()})
	}
	o.Unread = append(o.Unread, result.unread...)
	o.Findings = append(o.Findings, result.findings...)
	o.Fixed = append(o.Fixed, result.fixed...)
}
