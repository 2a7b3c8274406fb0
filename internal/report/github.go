package report

import (
	"bufio"
	"fmt"
	"io"
	"strings"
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
