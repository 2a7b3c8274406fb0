package baseline

import (
	"path/filepath"
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/report"
	"pulumi-k8s-ls/internal/walk"
)

// Run is what a run has seen.
type Run struct {
	// Folder is where the report's paths start.
	Folder string
	// Covers reports whether the run would have found what a file has.
	Covers func(path string) bool
}

func relative(folder, path string) string {
	if shorter, err := filepath.Rel(walk.Resolved(folder), walk.InResolved(path)); err == nil {
		path = shorter
	}
	return filepath.ToSlash(path)
}

func (b *Baseline) entryOf(run Run, finding report.Finding) Entry {
	marked, line := finding.Wording()
	path := relative(filepath.Dir(b.path), walk.Absolute(run.Folder, finding.Path))
	return Entry{Path: path, Rule: finding.Rule, Text: marked, Source: line, Object: finding.Object}
}

func (b *Baseline) fileOf(entry Entry) string {
	return walk.Absolute(walk.Resolved(filepath.Dir(b.path)), entry.Path)
}

// Record replaces the entries of the files that a run covers, and keeps the others.
func (b *Baseline) Record(run Run, findings []report.Finding) {
	b.entries = slices.DeleteFunc(b.entries, func(entry Entry) bool { return run.Covers(b.fileOf(entry)) })
	for _, finding := range findings {
		b.entries = append(b.entries, b.entryOf(run, finding))
	}
}

// likenesses go from the closest. Of two findings that mark the same text, the one whose object and line are unchanged is the old one.
var likenesses = []func(Entry) Entry{
	func(e Entry) Entry { return e },
	func(e Entry) Entry { return Entry{Path: e.Path, Rule: e.Rule, Text: e.Text, Source: e.Source} },
	func(e Entry) Entry { return Entry{Path: e.Path, Rule: e.Rule, Text: bare(e.Text)} },
	func(e Entry) Entry { // of a call or a sum that has been wrapped, only the first line is marked
		start, _, _ := strings.Cut(bare(e.Text), "(")
		start, _, _ = strings.Cut(start, "+")
		return Entry{Path: e.Path, Rule: e.Rule, Text: start}
	},
}

// bare drops what a formatter may change.
var bare = strings.NewReplacer(" ", "", `"`, "", "'", "").Replace

// Subtract takes the accepted findings out of a report. Each entry accepts one.
func (b *Baseline) Subtract(run Run, from *report.Report) {
	entries := slices.Clone(b.entries)
	total := len(from.Findings)
	for _, likeness := range likenesses {
		open := map[Entry]int{}
		for _, entry := range entries {
			open[likeness(entry)]++
		}
		take := func(entry Entry) bool {
			isOpen := open[likeness(entry)] > 0
			if isOpen {
				open[likeness(entry)]--
			}
			return isOpen
		}
		from.Findings = slices.DeleteFunc(from.Findings, func(finding report.Finding) bool { return take(b.entryOf(run, finding)) })
		entries = slices.DeleteFunc(entries, func(entry Entry) bool { return !take(entry) })
	}
	from.Baseline = &report.Baseline{Accepted: total - len(from.Findings), Stale: []report.Stale{}}
	for _, entry := range entries {
		if file := b.fileOf(entry); run.Covers(file) {
			from.Baseline.Stale = append(from.Baseline.Stale, report.Stale{Path: relative(run.Folder, file), Rule: entry.Rule, Text: entry.Text})
		}
	}
}
