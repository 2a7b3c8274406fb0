package handlers

import (
	"go.lsp.dev/protocol"

	"pulumi-k8s-ls/internal/rules"
)

var severities = map[rules.Severity]protocol.DiagnosticSeverity{
	rules.Error:   protocol.DiagnosticSeverityError,
	rules.Warning: protocol.DiagnosticSeverityWarning,
	rules.Hint:    protocol.DiagnosticSeverityHint,
}

var tags = map[string]protocol.DiagnosticTag{
	"deprecated-api": protocol.DiagnosticTagDeprecated,
	"unused-ignore":  protocol.DiagnosticTagUnnecessary,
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
	if tag, ok := tags[finding.Rule]; ok {
		diagnostic.Tags = protocol.NewDiagnosticTags(tag)
	}
	return diagnostic
}
