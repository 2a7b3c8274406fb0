package report

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"pulumi-k8s-ls/internal/text"
)

// excerpt is the line of a finding, cut where the finding starts and ends.
type excerpt struct{ before, marked, after string }

func excerptOf(source string, span text.Span) excerpt {
	// A minified file is one line, so only the neighbourhood is looked at.
	const reach = 100
	from, to := max(0, span.Start-reach), min(len(source), span.Start+2*reach)
	for from > 0 && !utf8.RuneStart(source[from]) {
		from--
	}
	for to < len(source) && !utf8.RuneStart(source[to]) {
		to++
	}
	window := source[from:to]
	at := span.Start - from
	start, end := text.LineStart(window, at), text.LineEnd(window, at)
	markedEnd := min(end, span.End-from)
	tidy := func(part string) string { return strings.Clone(text.Printable(strings.ReplaceAll(part, "\t", "    "))) }
	cut := excerpt{tidy(window[start:at]), tidy(window[at:markedEnd]), tidy(window[markedEnd:end])}
	if start == 0 && from > 0 {
		cut.before = "…" + cut.before
	}
	if end == len(window) && to < len(source) {
		cut.after += "…"
	}
	return cut
}

// palette colours text, if colour is wanted.
type palette bool

var colours = map[string]string{"error": "1;31", "warning": "1;33", "hint": "1;36", "strong": "1", "faint": "2"}

func (p palette) paint(style, words string) string {
	if !p {
		return words
	}
	return "\x1b[" + colours[style] + "m" + words + "\x1b[0m"
}

// Text writes the report for a person: each finding under its line of source, then a summary.
func Text(out io.Writer, report *Report, colour bool) error {
	w := bufio.NewWriter(out)
	p := palette(colour)
	for _, finding := range report.Findings {
		place := fmt.Sprintf("%s:%d:%d:", text.Printable(finding.Path), finding.Line, finding.Column)
		fmt.Fprintf(w, "%s %s %s %s\n", p.paint("strong", place), p.paint(finding.Severity, finding.Severity+":"),
			finding.Message, p.paint("faint", "["+finding.Rule+"]"))
		number := strconv.Itoa(finding.Line)
		line := finding.excerpt
		fmt.Fprintf(w, "  %s %s%s%s\n", p.paint("faint", number+" |"), line.before, line.marked, line.after)
		fmt.Fprintf(w, "  %s %s%s\n\n", p.paint("faint", strings.Repeat(" ", len(number))+" |"),
			strings.Repeat(" ", uniseg.StringWidth(line.before)),
			p.paint(finding.Severity, strings.Repeat("^", max(1, uniseg.StringWidth(line.marked)))))
	}
	writeSummary(w, report, p)
	return w.Flush()
}
