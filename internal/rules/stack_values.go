package rules

import (
	"fmt"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/text"
)

// This file reports the texts that come from a stack's name or settings.

// checkStackValues leaves types alone, since a setting's is the choice of the method that reads it.
func (p *pass) checkStackValues(part *resource.Part) {
	if part.Parent == nil || part.InStatus() || !accepts(part.Schema.Type, index.String) {
		return
	}
	for _, inStack := range part.InStacks() {
		p.checkContent(inStack)
	}
}

// reportStackValue gives a warning at most, since a setting may be overridden when the stack is deployed.
func (p *pass) reportStackValue(at place, span text.Span, ceiling Severity, message string) {
	if finding := p.reportSpan(span, min(ceiling, Warning), "%s (%s)", message, originOf(at.fromStacks)); finding != nil {
		finding.Related, finding.Object = p.related(at), objectName(at.resource)
	}
}

// originOf words where a text comes from, as the end of a message.
func originOf(value *resource.StackValue) string {
	stacks := text.Plural(len(value.Stacks), "stack", "stacks") + " " + text.All(value.Stacks)
	if value.Settings == nil {
		return fmt.Sprintf("from the name of the %s", stacks)
	}
	return fmt.Sprintf("from the %s %s in the %s", text.Plural(len(value.Settings), "setting", "settings"), text.All(value.Settings), stacks)
}
