package rules

import (
	"cmp"
	"fmt"

	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
)

// place is where a finding stands, and what it is about.
type place struct {
	// node may be in another file, which then has the finding.
	node *syntax.Node
	// route holds other nodes on whose lines a comment silences the finding too.
	route    []*syntax.Node
	resource *resource.Resource
	// part is nil outside a body. Scope is the object that the verdict hangs on, if there is one.
	part, scope *resource.Part
	// fromStacks is nil for a value that the program holds.
	fromStacks *resource.StackValue
}

func slotPlace(site resource.Site, slot resource.Slot) place {
	names := site.Named()
	route := append(slot.Value.Route(), names.APIVersion.Value.Route()...)
	if slot.Away {
		route = append(route, names.APIVersion.Node, names.Kind.Node)
	}
	at := place{node: slot.Node, route: route, resource: resourceOf(site)}
	if reference, ok := site.(*resource.Reference); ok {
		at.scope = reference.Part
	}
	return at
}

func partPlace(part *resource.Part, node *syntax.Node) place {
	at := place{node: node, resource: part.Resource, part: part, scope: part, fromStacks: part.FromStacks}
	for at.scope != nil && at.scope.Fields.Object == nil {
		at.scope = at.scope.Parent
	}
	if node == part.Value.At() {
		at.route = part.Value.Route()
	}
	return at
}

// resourceOf is the resource that a site is, or is a part of. It may be nil.
func resourceOf(site resource.Site) *resource.Resource {
	if reference, ok := site.(*resource.Reference); ok {
		return reference.Part.Resource
	}
	r, _ := site.(*resource.Resource)
	return r
}

// report records a finding of the current rule. It returns nil if the place is in another file or has a finding already,
// if this one is silenced, or if no edit of the file can mend it.
func (p *pass) report(at place, format string, args ...any) *Finding {
	return p.reportUpTo(at, Error, format, args...)
}

// reportDoubtful is report for a finding that is at most a warning.
func (p *pass) reportDoubtful(at place, format string, args ...any) *Finding {
	return p.reportUpTo(at, p.ceiling(true), format, args...)
}

// ceiling is the gravest that a finding of the current rule can be.
func (p *pass) ceiling(doubtful bool) Severity {
	if doubtful && p.rule.Severity == Error {
		return Warning
	}
	return Error
}

// reportUpTo is report for a finding that is no graver than some severity.
func (p *pass) reportUpTo(at place, ceiling Severity, format string, args ...any) *Finding {
	p.noteObjection(at)
	silenced := p.useIgnores(at)
	if !p.File.Holds(at.node) || p.isHalfTyped(at) || p.isForOtherStacks(at.resource) || p.isWrongOnPurpose(at.node) {
		return nil
	}
	span := p.firstLine(at.node)
	if silenced {
		p.taken[span] = true
	}
	if at.fromStacks != nil {
		p.reportStackValue(at, span, ceiling, fmt.Sprintf(format, args...))
		return nil
	}
	finding := p.reportSpan(span, ceiling, format, args...)
	if finding != nil {
		finding.Related, finding.Subject, finding.Object = p.related(at), subjectOf(at), objectName(at.resource)
		rule := p.rule
		finding.resource, finding.bystanders = at.resource, func() bystanders { return p.bystandersOf(rule, at.node) }
	}
	return finding
}

func (p *pass) isWrongOnPurpose(node *syntax.Node) bool {
	expectsFailure := p.File.Language.ExpectsFailure
	return expectsFailure != nil && expectsFailure(node)
}

// subjectOf names an object or a list, whose first line says little and changes with all that it holds.
func subjectOf(at place) string {
	isContainer := at.node.IsOneOf(syntax.Object, syntax.List, syntax.Call)
	if at.part == nil || at.part.Kind == nil || !isContainer {
		return ""
	}
	return at.part.Label()
}

// objectName is a resource's name in the cluster, or else in Pulumi. It is empty if neither is known.
func objectName(r *resource.Resource) string {
	if r == nil {
		return ""
	}
	stated, _ := r.Body.At("metadata", "name").Text()
	inPulumi, _ := r.Name().Text()
	return text.Shorten(cmp.Or(stated, inPulumi))
}

// isHalfTyped reports whether a finding on a body may come only from where an open bracket was taken to close.
func (p *pass) isHalfTyped(at place) bool {
	if at.part == nil || at.node.Has(syntax.Embedded) {
		return false
	}
	switch {
	case p.rule.needsWholeBody:
		return at.resource != nil && at.resource.Call().Has(syntax.Incomplete) || at.node.Has(syntax.Incomplete)
	case at.node.IsKey(), at.node.Is(syntax.Compare): // the latter is what the grammar makes of type arguments that it cannot read
		return at.node.Parent.Parent.Has(syntax.Incomplete)
	}
	return at.node.Has(syntax.Incomplete)
}

// useIgnores marks the comments that silence the current rule at a place as in use, and reports whether there are any.
func (p *pass) useIgnores(at place) (silenced bool) {
	for _, node := range append(at.route, at.node) {
		if len(p.ignores.all) > 0 && p.File.Holds(node) && p.ignores.silence(p.rule.Name, p.File.Span(node)) {
			silenced = true
		}
	}
	return silenced
}

// withhold is told of a finding that lacks evidence. A comment that would silence it stays in use.
func (p *pass) withhold(at place) {
	p.noteObjection(at)
	p.useIgnores(at)
}

// firstLine keeps a finding on a large value from covering all of it.
func (p *pass) firstLine(node *syntax.Node) text.Span {
	span := p.File.Span(node)
	span.End = text.LineEnd(p.File.Source[:span.End], span.Start)
	return span
}

func (p *pass) reportSpan(span text.Span, ceiling Severity, format string, args ...any) *Finding {
	if p.taken[span] {
		return nil
	}
	p.taken[span] = true
	severity, set := p.Severities[p.rule.Name]
	if !set {
		severity = p.rule.Severity
	}
	severity = min(severity, ceiling)
	if p.ignores.silence(p.rule.Name, span) || severity == Off {
		return nil
	}
	message := text.Printable(fmt.Sprintf(format, args...))
	p.findings = append(p.findings, Finding{rule: p.rule, Rule: p.rule.Name, Severity: severity, Span: span, Message: message})
	return &p.findings[len(p.findings)-1]
}

// related leads from a finding to its resource, unless it stands in that.
func (p *pass) related(at place) []Related {
	if at.resource == nil || at.resource.Call() == nil || at.resource.Call().Holds(at.node) {
		return nil
	}
	call := at.resource.Call()
	source := p.SourceOf(call)
	return []Related{{source.Path, source.Source, source.Span(cmp.Or(call.Head, call)), "the resource is made here"}}
}
