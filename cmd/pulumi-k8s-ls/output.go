package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"

	"pulumi-k8s-ls/internal/check"
	"pulumi-k8s-ls/internal/report"
	"pulumi-k8s-ls/internal/text"
)

func (c *checkCommand) write(out, aside io.Writer, outcome *check.Outcome) error {
	wanted := isTerminal(out) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	colour := c.colour.value == "always" || c.colour.value == "auto" && wanted
	var err error
	switch {
	case c.diff:
		err = writeDiff(out, outcome.Diff)
	case c.format.value == "text":
		return report.Text(out, &outcome.Report, colour)
	case c.format.value == "json":
		err = report.JSON(out, &outcome.Report)
	case c.format.value == "sarif":
		err = report.SARIF(out, &outcome.Report, version)
	case c.format.value == "gitlab":
		err = report.GitLab(out, &outcome.Report)
	default:
		err = writeForGitHub(out, aside, &outcome.Report)
	}
	hasOwnSummary := c.format.value == "json" || c.format.value == "sarif" && outcome.Baseline == nil
	if err != nil || hasOwnSummary && outcome.Files > 0 {
		return err
	}
	return report.Summary(aside, &outcome.Report)
}

// writeForGitHub also fills the job's summary. The verdict does not hang on that, since the log has every finding.
func writeForGitHub(out, aside io.Writer, found *report.Report) error {
	if path := os.Getenv("GITHUB_STEP_SUMMARY"); path != "" {
		summary, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o644)
		if err == nil {
			err = errors.Join(report.JobSummary(summary, found), summary.Close())
		}
		if err != nil {
			fmt.Fprintf(aside, "%s: the job's summary was not written: %s\n", name, text.Printable(err.Error()))
		}
	}
	return report.GitHub(out, found)
}

// writeDiff keeps the diff exact for patch, and harmless for a terminal.
func writeDiff(out io.Writer, diff string) error {
	if isTerminal(out) {
		lines := strings.Split(strings.ReplaceAll(diff, "\r\n", "\n"), "\n")
		for i := range lines {
			lines[i] = text.Printable(lines[i])
		}
		diff = strings.Join(lines, "\n")
	}
	_, err := io.WriteString(out, diff)
	return err
}

func isTerminal(out io.Writer) bool {
	file, ok := out.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}
