package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/text"
)

// Summary writes only what ends the text report.
func Summary(out io.Writer, report *Report) error {
	var summary strings.Builder
	writeSummary(&summary, report, false)
	_, err := io.WriteString(out, summary.String())
	return err
}

func writeSummary(w io.Writer, report *Report, p palette) {
	for _, skipped := range report.Skipped {
		fmt.Fprintf(w, "%s %s\n", p.paint("warning", "skipped:"), text.Printable(skipped.Path+": "+skipped.Reason))
	}
	for _, fixed := range report.Fixed {
		if !fixed.Safe {
			fmt.Fprintf(w, "%s %s:%d: %s\n", p.paint("warning", "review:"), text.Printable(fixed.Path), fixed.Line, fixed.Title)
		}
	}
	writeUpgradePlan(w, report.Findings, p)
	if len(report.Fixed) > 0 {
		fmt.Fprintf(w, "Made %s.\n", text.Count(len(report.Fixed), "fix"))
	}
	fmt.Fprintln(w, p.paint("strong", totals(report)))
	writeBaseline(w, report, p)
	writeUnread(w, report.Unread)
	writeFixable(w, report.Findings)
}

func writeFixable(w io.Writer, findings []Finding) {
	safe, unsafe := 0, 0
	for _, finding := range findings {
		if len(finding.Fixes) == 0 {
			continue
		}
		if first := finding.Fixes[0]; first.Safe {
			safe++
		} else if !first.IsBlank {
			unsafe++
		}
	}
	switch {
	case safe > 0 && unsafe > 0:
		fmt.Fprintf(w, "--fix mends %d, and with --unsafe-fixes %d more. --diff shows how.\n", safe, unsafe)
	case safe > 0:
		fmt.Fprintf(w, "--fix mends %d. --diff shows how.\n", safe)
	case unsafe > 0:
		fmt.Fprintf(w, "--fix --unsafe-fixes mends %d. --diff --unsafe-fixes shows how.\n", unsafe)
	}
}

func writeBaseline(w io.Writer, report *Report, p palette) {
	baseline := report.Baseline
	if baseline == nil {
		return
	}
	fmt.Fprintf(w, "The baseline accepts %s.\n", text.Count(baseline.Accepted, "finding"))
	for _, stale := range baseline.Stale {
		fmt.Fprintf(w, "%s %s\n", p.paint("hint", "stale:"), text.Printable(stale.Path+": "+stale.Rule+" on "+text.Shorten(stale.Text)))
	}
	count := len(baseline.Stale)
	if count == 0 {
		return
	}
	fmt.Fprintf(w, "%d of its entries no longer %s. --write-baseline writes it anew.\n", count, text.Plural(count, "matches", "match"))
	if slices.ContainsFunc(report.Unread, func(one Unread) bool { return one.canPull }) {
		fmt.Fprintln(w, "If it was written after `pulumi-k8s-ls pull`, run that first, or the entries from what it fetches are lost.")
	}
}

// writeUnread keeps "No findings" from being taken for a word on what was never seen.
func writeUnread(w io.Writer, unread []Unread) {
	var cutShort []Unread
	named, pullable := 0, 0
	for _, one := range unread {
		if one.What == resource.CutShort {
			cutShort = append(cutShort, one)
			continue
		}
		named++
		if one.canPull {
			pullable++
		}
	}
	if cutShort != nil {
		first := cutShort[0]
		fmt.Fprintf(w, "Too long to follow, and checked only in part: %s, starting at %s:%d.\n",
			text.Count(len(cutShort), "statement"), text.Printable(first.Path), first.Line)
	}
	if named == 0 {
		return
	}
	fmt.Fprintf(w, "Not read: %d %s. ", named, text.Plural(named, "chart, URL or path", "charts, URLs or paths"))
	if pullable > 0 {
		fmt.Fprintf(w, "`pulumi-k8s-ls pull` fetches %d. ", pullable)
	}
	fmt.Fprintln(w, "--format json lists each, with the reason.")
}

func totals(report *Report) string {
	if report.Files == 0 {
		return "Nothing was checked: no Python, TypeScript or JavaScript file could be examined."
	}
	var counts []string
	for _, severity := range []string{"error", "warning", "hint"} {
		number := 0
		for _, finding := range report.Findings {
			if finding.Severity == severity {
				number++
			}
		}
		if number > 0 {
			counts = append(counts, text.Count(number, severity))
		}
	}
	none := "No findings"
	if report.Baseline != nil {
		none = "No new findings"
	}
	return fmt.Sprintf("%s in %s.", cmp.Or(strings.Join(counts, ", "), none), text.Count(report.Files, "file"))
}
