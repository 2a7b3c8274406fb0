package rules

import (
	"fmt"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/text"
)

var unavailableAPI = &Rule{
	Name: "unavailable-api", Severity: Error,
	Summary: "The API or the field is newer than the target or the operator's release, or the cluster snapshot lacks it.",
	Details: "Set `kubeVersion` to the oldest cluster that the program must run on. A kind that the snapshot lacks is only a warning, " +
		"since the program may install it, and nothing at all if its CRD is in the project.\n\n" +
		"A field counts from the first release that has it, even behind a feature gate. One that is set on a condition is not reported.",
	Wrong:  `new k8s.batch.v1.CronJob("report", { spec });`,
	Right:  `new k8s.batch.v1beta1.CronJob("report", { spec });`,
	Target: 20,
	check: func(p *pass) {
		for u := range p.uses(index.Unavailable) {
			problem := fmt.Sprintf("%s is not served before Kubernetes %s (%s)", u.kind, u.kind.Introduced, p.Target)
			if u.kind.Installed != nil {
				problem = operatorIntroduction(u.kind)
			}
			p.reportMove(u, p.isTolerated(u), problem)
		}
		p.reportUnavailableFields()
		if p.Index.Cluster() == nil || p.Index.Pending() {
			return
		}
		for site := range resource.Of[*resource.Resource](p.Program) {
			if pair, known := site.Pair(); known && p.dependsOnAPI(site) && p.clusterLacks(site, pair) {
				p.reportAbsent(site, pair)
			}
		}
	},
}

func (p *pass) clusterLacks(site *resource.Resource, pair index.Pair) bool {
	cluster, kind := p.Index.Cluster(), p.Index.Lookup(pair)
	switch {
	case !cluster.Lacks(pair) || pair.Kind == "" || !index.WellFormed(pair.APIVersion):
		return false
	case kind == nil:
		return !site.NeedsEvidence() && pair.APIVersion != "core/v1" && !p.projectDefines(pair)
	case kind.Installed != nil && kind.Installed.IsStated:
		return false // the release is one that the cluster is yet to get
	case kind.BuiltIn():
		// Against another release, the snapshot says nothing about built-in kinds.
		return !kind.Auxiliary && cluster.Release == p.Target.Release
	}
	return !site.NeedsEvidence() && !kind.Auxiliary && !p.projectDefines(pair)
}

func (p *pass) projectDefines(pair index.Pair) bool {
	return p.Index.InProject(pair.Group(), pair.Kind) != nil
}

func (p *pass) reportAbsent(site *resource.Resource, pair index.Pair) {
	var served []string
	for _, kind := range index.Ranked(p.Index.Versions(pair.Group(), pair.Kind), p.Target.Release) {
		if p.Index.Cluster().Serves(kind.Pair) && kind.ServedAt(p.Target.Release) {
			served = append(served, kind.APIVersion)
		}
	}
	ending := "; install it first, or take a new snapshot"
	if served != nil {
		ending = "; it serves " + text.Either(served)
	}
	p.reportDoubtful(placeOf(site), "the cluster in the snapshot does not serve %s%s", text.Shorten(pair.String()), ending)
}
