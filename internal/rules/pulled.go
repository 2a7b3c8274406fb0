package rules

import (
	"cmp"
	"fmt"
	"slices"

	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/text"
)

// This file puts the findings of a pulled manifest on its URL.

// pulledFindings are those of one manifest that are more than advice, the gravest first.
type pulledFindings struct {
	resource.Pulled
	findings []Finding
}

func (p *pass) judgePulled() []pulledFindings {
	var all []pulledFindings
	for _, pulled := range p.Pulled {
		findings, _ := Run([]*resource.Program{pulled.Program}, p.Config)
		// What a cluster takes is its maker's to mend, unless an upgrade will break it.
		findings = slices.DeleteFunc(findings, func(f Finding) bool { return f.Severity < Error && f.API == nil })
		slices.SortStableFunc(findings, func(a, b Finding) int { return cmp.Compare(b.Severity, a.Severity) })
		if len(findings) > 0 {
			all = append(all, pulledFindings{pulled, findings})
		}
	}
	return all
}

// maxRelated bounds the places in a manifest that its finding leads to.
const maxRelated = 20

// reportPulled reports the manifests whose gravest finding is of the current rule.
func (p *pass) reportPulled() {
	for _, pulled := range p.pulled {
		first, file := pulled.findings[0], pulled.File
		if first.Rule != p.rule.Name {
			continue
		}
		more := ""
		if count := len(pulled.findings) - 1; count > 0 {
			more = fmt.Sprintf(" (and %d more)", count)
		}
		line := text.NewMapper(file.Source, text.Bytes).Position(first.Span.Start).Line + 1
		finding := p.reportUpTo(place{node: pulled.Node, resource: pulled.Resource}, first.Severity, "in line %d of this manifest%s: %s", line, more, first.Message)
		if finding == nil {
			continue
		}
		finding.API = first.API
		for _, one := range pulled.findings[:min(len(pulled.findings), maxRelated)] {
			finding.Related = append(finding.Related, Related{file.Path, file.Source, one.Span, one.Message})
		}
	}
}
