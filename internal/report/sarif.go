package report

import (
	"io"
	"net/url"
	"slices"
	"strings"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"

	"pulumi-k8s-ls/internal/assist"
	"pulumi-k8s-ls/internal/rules"
)

var sarifLevels = map[string]string{"error": "error", "warning": "warning", "hint": "note"}

// SARIF writes the report in SARIF 2.1.0, with its fixes, its skipped files and what was not read.
func SARIF(out io.Writer, report *Report, version string) error {
	driver := sarif.NewToolComponent().WithName("pulumi-k8s-ls").WithVersion(version)
	for _, rule := range rules.All() {
		driver.AddRule(sarifRule(rule))
	}
	invocation := sarif.NewInvocation().WithExecutionSuccessful(true)
	for _, skipped := range report.Skipped {
		invocation.AddToolExecutionNotification(sarif.NewNotification().WithLevel("warning").
			WithMessage(sarifMessage("skipped: " + skipped.Reason)).AddLocation(sarifLocation(skipped.Path, nil)))
	}
	for _, unread := range report.Unread {
		invocation.AddToolExecutionNotification(sarif.NewNotification().WithLevel("note").
			WithMessage(sarifMessage("not read: " + unread.What + ": " + unread.Reason)).
			AddLocation(sarifLocation(unread.Path, sarifRegion(unread.Range))))
	}
	run := sarif.NewRun().WithTool(sarif.NewTool().WithDriver(driver)).WithColumnKind("unicodeCodePoints").AddInvocation(invocation)
	for _, finding := range report.Findings {
		run.Results = append(run.Results, sarifResult(finding))
	}
	return writeJSON(out, sarif.NewReport().AddRun(run))
}

func sarifRule(rule *rules.Rule) *sarif.ReportingDescriptor {
	help := sarif.NewMultiformatMessageString().
		WithText(assist.RulePage(rule, assist.Plain)).
		WithMarkdown(assist.RulePage(rule, assist.Markdown))
	return sarif.NewRule(rule.Name).
		WithShortDescription(sarif.NewMultiformatMessageString().WithText(rule.Summary)).
		WithFullDescription(sarif.NewMultiformatMessageString().WithText(rule.Summary + " " + rule.Details)).
		WithHelp(help).
		WithDefaultConfiguration(sarif.NewReportingConfiguration().WithLevel(sarifLevels[rule.Severity.String()]))
}

func sarifResult(finding Finding) *sarif.Result {
	result := sarif.NewRuleResult(finding.Rule).WithRuleIndex(slices.Index(rules.Names(), finding.Rule)).
		WithLevel(sarifLevels[finding.Severity]).WithMessage(sarifMessage(finding.Message)).
		AddLocation(sarifLocation(finding.Path, sarifRegion(finding.Range)))
	result.PartialFingerprints = map[string]string{"pulumiK8sLs/v1": finding.fingerprint}
	for _, related := range finding.Related {
		result.AddRelatedLocation(sarifLocation(related.Path, sarifRegion(related.Range)).WithMessage(sarifMessage(related.Message)))
	}
	for _, fix := range finding.Fixes {
		change := sarif.NewArtifactChange().WithArtifactLocation(sarifArtifact(finding.Path))
		for _, edit := range fix.Edits {
			change.AddReplacement(sarif.NewReplacement().WithDeletedRegion(sarifRegion(edit.Range)).
				WithInsertedContent(sarif.NewArtifactContent().WithText(edit.Text)))
		}
		result.AddFixe(sarif.NewFix().WithDescription(sarifMessage(fix.Title)).AddArtifactChange(change).
			WithProperties(sarif.NewPropertyBag().Add("safe", fix.Safe)))
	}
	return result
}

// sarifMessage keeps a program's own text from becoming one of SARIF's links.
func sarifMessage(message string) *sarif.Message {
	if strings.Contains(message, "](") {
		message = strings.NewReplacer("[", `\[`, "]", `\]`).Replace(message)
	}
	return sarif.NewTextMessage(message)
}

func sarifArtifact(path string) *sarif.ArtifactLocation {
	return sarif.NewSimpleArtifactLocation((&url.URL{Path: path}).String())
}

func sarifLocation(path string, region *sarif.Region) *sarif.Location {
	return sarif.NewLocationWithPhysicalLocation(sarif.NewPhysicalLocation().WithArtifactLocation(sarifArtifact(path)).WithRegion(region))
}

func sarifRegion(r Range) *sarif.Region {
	return sarif.NewSimpleRegion(r.Line, r.EndLine).WithStartColumn(r.Column).WithEndColumn(r.EndColumn)
}
