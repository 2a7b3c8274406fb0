package report

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"pulumi-k8s-ls/internal/text"
)

var (
	// A line break would start a workflow command of the program's choosing.
	escapeData     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	escapeProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	githubLevels   = map[string]string{"error": "error", "warning": "warning", "hint": "notice"}
)

// GitHub writes the report as the workflow commands that GitHub Actions shows as annotations.
func GitHub(out io.Writer, report *Report) error {
	w := bufio.NewWriter(out)
	for _, f := range report.Findings {
		columns := ""
		if f.Line == f.EndLine { // GitHub takes columns only within one line
			columns = fmt.Sprintf(",col=%d,endColumn=%d", f.Column, f.EndColumn)
		}
		fmt.Fprintf(w, "::%s file=%s,line=%d,endLine=%d%s,title=%s::%s\n",
			githubLevels[f.Severity], escapeProperty.Replace(f.Path), f.Line, f.EndLine, columns, f.Rule, escapeData.Replace(f.Message))
	}
	for _, skipped := range report.Skipped {
		fmt.Fprintf(w, "::warning file=%s,title=skipped::%s\n", escapeProperty.Replace(skipped.Path), escapeData.Replace(skipped.Reason))
	}
	return w.Flush()
}

// maxJobSummary leaves room for the last lines below the 1 MiB at which GitHub drops a step's summary.
const maxJobSummary = 1000 << 10

// JobSummary writes the findings for a job's page, which has room for more than annotations do.
// All of it is one block of indented code, in which no text is markup.
func JobSummary(out io.Writer, report *Report) error {
	var lines strings.Builder
	for _, f := range report.Findings {
		fmt.Fprintf(&lines, "%s:%d:%d: %s: %s [%s]\n", text.Printable(f.Path), f.Line, f.Column, f.Severity, f.Message, f.Rule)
	}
	writeSummary(&lines, report, false)
	var page strings.Builder
	fmt.Fprintf(&page, "### pulumi-k8s-ls\n\n%s\n\n", totals(report))
	for line := range strings.Lines(lines.String()) {
		if page.Len()+len(line) > maxJobSummary {
			page.WriteString("\nThe rest does not fit on this page. The step's log has it.\n")
			break
		}
		page.WriteString("    " + line)
	}
	_, err := io.WriteString(out, page.String()+"\n")
	return err
}
