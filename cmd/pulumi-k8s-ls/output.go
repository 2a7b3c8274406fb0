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
	var err error
	switch {
	case c.diff:
		err = writeDiff(out, outcome.Diff)
	case c.format.value == "text":
		return report.Text(out, &outcome.Report, c.usesColour(out))
	case c.format.value == "json":
		err = report.JSON(out, &outcome.Report)
	case c.format.value == "sarif":
		err = report.SARIF(out, &outcome.Report, version)
	case c.format.value == "gitlab":
		err = report.GitLab(out, &outcome.Report)
	default:
		err = writeForGitHub(out, aside, &outcome.Report)
	}
	if err != nil || c.formatSaysAll(outcome) {
		return err
	}
	return report.Summary(aside, &outcome.Report)
}

func (c *checkCommand) usesColour(out io.Writer) bool {
	if c.colour.value != "auto" {
		return c.colour.value == "always"
	}
	return isTerminal(out) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
}

// formatSaysAll reports whether the output needs no summary beside it. A run that checked nothing always gets one.
func (c *checkCommand) formatSaysAll(outcome *check.Outcome) bool {
	switch {
	case outcome.Files == 0:
		return false
	case c.format.value == "sarif":
		return outcome.Baseline == nil
	}
	return c.format.value == "json"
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
