package report

import "io"

var gitlabSeverities = map[string]string{"error": "major", "warning": "minor", "hint": "info"}

type gitlabIssue struct {
	Description string `json:"description"`
	CheckName   string `json:"check_name"`
	Fingerprint string `json:"fingerprint"`
	Severity    string `json:"severity"`
	Location    struct {
		Path  string `json:"path"`
		Lines struct {
			Begin int `json:"begin"`
			End   int `json:"end"`
		} `json:"lines"`
	} `json:"location"`
}

// GitLab writes the findings as a Code Quality report.
func GitLab(out io.Writer, report *Report) error {
	issues := make([]gitlabIssue, len(report.Findings))
	for i, f := range report.Findings {
		issue := gitlabIssue{Description: f.Message, CheckName: f.Rule, Fingerprint: f.fingerprint, Severity: gitlabSeverities[f.Severity]}
		issue.Location.Path = f.Path
		issue.Location.Lines.Begin, issue.Location.Lines.End = f.Line, f.EndLine
		issues[i] = issue
	}
	return writeJSON(out, issues)
}
