// Package report writes findings as text, JSON or SARIF, or for GitHub or GitLab.
package report

import (
	"encoding/json"
	"io"

	"pulumi-k8s-ls/index"
)

// Report is the outcome of a run. Its JSON form is a contract.
type Report struct {
	// Files counts the source files that were examined, parsed or not, and the files that they load.
	Files    int       `json:"files"`
	Findings []Finding `json:"findings"`
	Skipped  []Skipped `json:"skipped"`
	Unread   []Unread  `json:"unread"`
	// Fixed lists the fixes that were made.
	Fixed []Fixed `json:"fixed,omitempty"`
	// Baseline is nil if none was used.
	Baseline *Baseline `json:"baseline,omitempty"`
}

// Baseline says how many findings a baseline has accepted, and which of its entries match none.
type Baseline struct {
	Accepted int     `json:"accepted"`
	Stale    []Stale `json:"stale"`
}

// Stale is a baseline's entry that matches no finding.
type Stale struct {
	Path string `json:"path"`
	Rule string `json:"rule"`
	Text string `json:"text"`
}

// Range is in lines and code points, both from 1. Its end is exclusive.
type Range struct {
	Line      int `json:"line"`
	Column    int `json:"column"`
	EndLine   int `json:"endLine"`
	EndColumn int `json:"endColumn"`
}

// Finding is a finding with its place.
type Finding struct {
	Path string `json:"path"`
	Range
	Rule     string `json:"rule"`
	Severity string `json:"severity"`
	Message  string `json:"message"`
	Fixes    []Fix  `json:"fixes"`
	// Targets lists those at which it holds, in a run with several.
	Targets []string `json:"targets,omitempty"`
	// Related leads to the resource, where the finding does not stand in that.
	Related []Related `json:"related,omitempty"`

	// Object is the name of the resource that it is about, if that is known.
	Object string `json:"-"`

	// api is the kind that a lifecycle finding is about.
	api                  *index.Kind
	excerpt              excerpt
	subject, fingerprint string
}

// Related is another place that helps to understand a finding.
type Related struct {
	Path string `json:"path"`
	Range
	Message string `json:"message"`
}

// Fix is a cure for a finding.
type Fix struct {
	Title string `json:"title"`
	Safe  bool   `json:"safe"`
	Edits []Edit `json:"edits"`
	// IsBlank means that it leaves a value to be filled in.
	IsBlank bool `json:"blank,omitempty"`
}

// Edit replaces a range.
type Edit struct {
	Range
	Text string `json:"text"`
}

// Skipped is a file that was not examined, or not written.
type Skipped struct {
	Path   string `json:"path"`
	Reason string `json:"reason"`
}

// Unread is a URL, a chart or a computed path that a file names, and that was not read.
type Unread struct {
	Path string `json:"path"`
	Range
	What   string `json:"what"`
	Reason string `json:"reason"`

	canPull bool
}

// Fixed is a fix that was made.
type Fixed struct {
	Path  string `json:"path"`
	Line  int    `json:"line"`
	Title string `json:"title"`
	Safe  bool   `json:"safe"`
}

// JSON writes the report as the contract has it.
func JSON(out io.Writer, report *Report) error {
	filled := *report
	filled.Findings = append([]Finding{}, report.Findings...)
	filled.Skipped = append([]Skipped{}, report.Skipped...)
	filled.Unread = append([]Unread{}, report.Unread...)
	return writeJSON(out, filled)
}

func writeJSON(out io.Writer, value any) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}
