package handlers

import (
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"pulumi-k8s-ls/internal/rules"
	"pulumi-k8s-ls/internal/text"
)

var severities = map[rules.Severity]protocol.DiagnosticSeverity{
	rules.Error:   protocol.DiagnosticSeverityError,
	rules.Warning: protocol.DiagnosticSeverityWarning,
	rules.Hint:    protocol.DiagnosticSeverityHint,
}

// Diagnostics lists the findings.
func (v *View) Diagnostics() []protocol.Diagnostic {
	diagnostics := make([]protocol.Diagnostic, len(v.Findings))
	for i := range v.Findings {
		diagnostics[i] = v.diagnostic(&v.Findings[i])
	}
	return diagnostics
}

func (v *View) diagnostic(finding *rules.Finding) protocol.Diagnostic {
	diagnostic := protocol.Diagnostic{
		Range: v.rangeOf(finding.Span), Severity: severities[finding.Severity], Code: protocol.String(finding.Rule),
		Source: protocol.NewOptional(Source), Message: protocol.String(finding.Message),
	}
	switch {
	case finding.MarksDeprecated() && !v.Lacks.DeprecatedTag:
		diagnostic.Tags = protocol.NewDiagnosticTags(protocol.DiagnosticTagDeprecated)
	case finding.MarksUnnecessary() && !v.Lacks.UnnecessaryTag:
		diagnostic.Tags = protocol.NewDiagnosticTags(protocol.DiagnosticTagUnnecessary)
	}
	if v.RulePage != nil {
		diagnostic.CodeDescription.Href = uri.URI(v.RulePage(finding.Rule))
	}
	if v.Lacks.RelatedInformation {
		return diagnostic
	}
	for _, related := range finding.Related {
		diagnostic.RelatedInformation = append(diagnostic.RelatedInformation,
			protocol.DiagnosticRelatedInformation{Location: v.location(related), Message: related.Message})
	}
	return diagnostic
}

func (v *View) location(related rules.Related) protocol.Location {
	if related.Path == v.File.Path {
		return protocol.Location{URI: uri.URI(v.URI), Range: v.rangeOf(related.Span)}
	}
	if v.others == nil {
		v.others = map[string]*text.Mapper{}
	}
	if v.others[related.Path] == nil {
		v.others[related.Path] = text.NewMapper(related.Source, v.Unit)
	}
	return protocol.Location{URI: uri.File(related.Path), Range: rangeIn(v.others[related.Path], related.Span)}
}

// BadSetting marks a line of a settings file. Lines count from 1.
func (c Client) BadSetting(source string, line int, message string) protocol.Diagnostic {
	mapper := text.NewMapper(source, c.Unit)
	start := mapper.Offset(text.Position{Line: line - 1})
	written := text.Span{Start: start + len(text.Indent(source, start)), End: text.LineEnd(source, start)}
	return protocol.Diagnostic{
		Range:    rangeIn(mapper, written),
		Severity: protocol.DiagnosticSeverityError,
		Source:   protocol.NewOptional(Source),
		Message:  protocol.String(text.Printable(message)),
	}
}
