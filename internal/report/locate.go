package report

import (
	"strings"
	"sync"

	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/rules"
	"pulumi-k8s-ls/internal/text"
)

// Locate gives a file's findings their places, and keeps nothing else of the file. Display words the paths of other files.
func Locate(path, source string, findings []rules.Finding, display func(string) string) []Finding {
	if len(findings) == 0 {
		return nil
	}
	mapper := text.NewMapper(source, text.CodePoints)
	others := map[string]*text.Mapper{}
	located := make([]Finding, len(findings))
	for i, finding := range findings {
		located[i] = Finding{
			Path:     path,
			Range:    rangeIn(mapper, finding.Span),
			Rule:     finding.Rule,
			Severity: finding.Severity.String(),
			Message:  finding.Message,
			Fixes:    locateFixes(mapper, &finding),
			Targets:  finding.Targets,
			api:      finding.API,
			subject:  finding.Subject,
			Object:   strings.Clone(finding.Object),
			excerpt:  excerptOf(source, finding.Span),
		}
		for _, related := range finding.Related {
			if others[related.Path] == nil {
				others[related.Path] = text.NewMapper(related.Source, text.CodePoints)
			}
			located[i].Related = append(located[i].Related, Related{
				Path: display(related.Path), Range: rangeIn(others[related.Path], related.Span), Message: related.Message,
			})
		}
	}
	fingerprint(located)
	return located
}

// locateFixes is never nil, so that the JSON has a list.
func locateFixes(mapper *text.Mapper, finding *rules.Finding) []Fix {
	fixes := []Fix{}
	for _, fix := range finding.Fixes() {
		edits := make([]Edit, len(fix.Edits))
		for i, edit := range fix.Edits {
			edits[i] = Edit{Range: rangeIn(mapper, edit.Span), Text: edit.Text}
		}
		fixes = append(fixes, Fix{Title: fix.Title, Safe: fix.Safe, Edits: edits, IsBlank: fix.IsBlank})
	}
	return fixes
}

// LocateUnread lists what a program names and was not read, each with its place.
func LocateUnread(path string, program *resource.Program) []Unread {
	var located []Unread
	mapper := sync.OnceValue(func() *text.Mapper { return text.NewMapper(program.File.Source, text.CodePoints) })
	for _, one := range program.NotRead() {
		located = append(located, Unread{
			Path: path, Range: rangeIn(mapper(), program.File.Span(one.Node)),
			What: text.WithoutLogins(one.What), Reason: one.Reason, canPull: one.CanPull,
		})
	}
	return located
}

func rangeIn(mapper *text.Mapper, span text.Span) Range {
	start, end := mapper.Position(span.Start), mapper.Position(span.End)
	return Range{Line: start.Line + 1, Column: start.Column + 1, EndLine: end.Line + 1, EndColumn: end.Column + 1}
}
