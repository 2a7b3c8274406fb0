package rules

import (
	"cmp"
	"fmt"
	"slices"

	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/text"
)

// This file puts the findings of a pulled manifest on its URL.

// pulledFindings are those of one rule about one thing in a manifest, the gravest first.
type pulledFindings struct {
	resource.Pulled
	subject  string
	findings []Finding
}

func (p *pass) judgePulled() []*pulledFindings {
	var all []*pulledFindings
	for _, pulled := range p.Pulled {
		findings, _ := Run([]*resource.Program{pulled.Program}, p.Config)
		// What a cluster takes is its maker's to mend, unless an upgrade will break it.
		findings = slices.DeleteFunc(findings, func(f Finding) bool { return f.Severity < Error && f.API == nil })
		slices.SortStableFunc(findings, func(a, b Finding) int { return cmp.Compare(b.Severity, a.Severity) })
		alike := map[[2]string]*pulledFindings{}
		for _, finding := range findings {
			subject := subjectIn(pulled.File.Source, finding)
			key := [2]string{finding.Rule, subject}
			if alike[key] == nil {
				alike[key] = &pulledFindings{Pulled: pulled, subject: subject}
				all = append(all, alike[key])
			}
			alike[key].findings = append(alike[key].findings, finding)
		}
	}
	return all
}

func subjectIn(source string, finding Finding) string {
	if finding.API != nil {
		return nameOf(finding.API)
	}
	return cmp.Or(finding.Subject, text.Shorten(finding.Span.In(source)))
}

// maxRelated bounds the places in a manifest that its finding leads to.
const maxRelated = 20

// reportPulled reports what the current rule has found in the manifests.
func (p *pass) reportPulled() {
	for _, alike := range p.pulled {
		if alike.findings[0].Rule == p.rule.Name {
			p.reportOnURL(alike)
		}
	}
}

func (p *pass) reportOnURL(alike *pulledFindings) {
	first, file := alike.findings[0], alike.File
	more := ""
	if count := len(alike.findings) - 1; count > 0 {
		more = fmt.Sprintf(" (and %d more like it)", count)
	}
	line := text.LineNumber(file.Source, first.Span.Start)
	delete(p.taken, p.firstLine(alike.Node)) // the URL stands for many places
	at := place{node: alike.Node, resource: alike.Resource}
	finding := p.reportUpTo(at, first.Severity, "in line %d of this manifest%s: %s", line, more, first.Message)
	if finding == nil {
		return
	}
	finding.API, finding.Subject, finding.inManifest = first.API, alike.subject, alike.subject
	for _, one := range alike.findings[:min(len(alike.findings), maxRelated)] {
		finding.Related = append(finding.Related, Related{file.Path, file.Source, one.Span, one.Message})
	}
}
