package rules

import (
	"fmt"
	"slices"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/resource"
)

var removedAPI = &Rule{
	Name: "removed-api", Severity: Error,
	Summary: "The target, or the operator's release, no longer serves this version of the kind, or has dropped this field.",
	Details: "The SDK keeps its classes for removed APIs, so no type checker objects. The fix moves the resource to the best " +
		"version that the target serves, with its imports, input classes, alias and body. Where it cannot finish, " +
		"the message lists what is left.\n\n" +
		"Nothing is reported where a conditional chooses between versions of a kind, or in code that Pulumi generated. " +
		"A version that a project's CRD marks `served: false` counts as removed.\n\n" +
		"For a custom kind the release is that of its operator. One that is not certain gives a warning.",
	Wrong: `new k8s.batch.v1beta1.CronJob("report", { spec });`,
	Right: `new k8s.batch.v1.CronJob("report", { spec });`,
	check: func(p *pass) {
		for u := range p.uses(index.Removed) {
			problem := fmt.Sprintf("%s was removed in Kubernetes %s (%s)", nameOf(u.kind), u.kind.RemovedIn, p.Target)
			switch {
			case resource.Is[*resource.Credential](u.site):
				problem = fmt.Sprintf("the exec credential %s was removed from clients in Kubernetes %s (%s)", u.kind.APIVersion,
					u.kind.RemovedIn, p.Target)
			case u.kind.Installed != nil:
				problem = operatorRemoval(u.kind)
			case !u.kind.BuiltIn():
				problem = fmt.Sprintf("%s is not served, says its CRD", u.kind)
			}
			if p.autoscalerFinds(u) {
				problem += ", and only the autoscaler's leniency makes this work"
			}
			p.reportMove(u, p.isTolerated(u), problem)
		}
		p.reportRemovedFields()
	},
}

// groupServes reports whether any version of a kind is left in its group.
func (p *pass) groupServes(kind *index.Kind) bool {
	return slices.ContainsFunc(p.Index.Versions(kind.Group(), kind.Kind), func(k *index.Kind) bool { return k.ServedAt(p.Target.Release) })
}
