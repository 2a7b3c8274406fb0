package rules

import (
	"pulumi-k8s-ls/internal/text"
	"pulumi-k8s-ls/internal/validation"
)

// reportReleaseNames offers no fix, since the names of a chart's objects and of its Services' hosts follow from the release's.
func (p *pass) reportReleaseNames() {
	const advice = "use at most 53 lower-case letters, digits, hyphens and dots"
	for _, name := range p.ReleaseNames {
		whole, isTaken := validation.HelmTakes(name)
		if isTaken || text.HasPlaceholder(whole) {
			continue
		}
		at := place{node: name.Value.At(), route: name.Value.Route(), resource: name.Caller}
		switch {
		case name.IsAutomatic: // an alias may lead to a release that has a name already
			p.reportDoubtful(at, "Pulumi names this release like %s, so Helm will refuse it; set name, or rename the resource: %s", text.Quote(whole), advice)
		case name.IsOwn:
			p.report(at, "Pulumi names this release %s after the resource, so Helm will refuse it; %s", text.Quote(whole), advice)
		default:
			p.report(at, "a release cannot be named %s, so Helm will refuse it; %s", text.Quote(whole), advice)
		}
	}
}
