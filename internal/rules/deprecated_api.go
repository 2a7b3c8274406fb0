package rules

import (
	"fmt"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/text"
)

var deprecatedAPI = &Rule{
	Name: "deprecated-api", Severity: Warning,
	Summary: "The target release still serves this version of the kind, but has deprecated it.",
	Details: "The message names the release that removes the API, once that has happened; removals that are only planned often slip. " +
		"The fix is that of `removed-api`. A project's CRD or a cluster snapshot can deprecate a custom version too, and so can the release of its operator. " +
		"Where that is not known, this rule reports the versions that the operator has since removed.",
	Wrong:  `new k8s.batch.v1beta1.CronJob("report", { spec });`,
	Right:  `new k8s.batch.v1.CronJob("report", { spec });`,
	Target: 24,
	check: func(p *pass) {
		for u := range p.uses(index.Deprecated) {
			p.reportMove(u, false, p.deprecation(u.kind))
		}
	},
}

func (p *pass) deprecation(kind *index.Kind) string {
	switch {
	case kind.Life() != nil:
		return operatorDeprecation(kind)
	case kind.Warning != "":
		return fmt.Sprintf("%s is deprecated, says its CRD: %q", kind, text.Shorten(strings.Join(strings.Fields(kind.Warning), " ")))
	case !kind.BuiltIn():
		return fmt.Sprintf("%s is deprecated, says its CRD", kind)
	case kind.RemovedIn != 0:
		return fmt.Sprintf("%s is deprecated since Kubernetes %s and removed in %s (%s)", kind, kind.DeprecatedIn, kind.RemovedIn, p.Target)
	}
	return fmt.Sprintf("%s is deprecated since Kubernetes %s (%s)", kind, kind.DeprecatedIn, p.Target)
}
