package rules

import (
	"slices"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/naming"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/spelling"
	"pulumi-k8s-ls/internal/text"
)

var unknownAPIVersion = &Rule{
	Name: "unknown-api-version", Severity: Error,
	Summary: "The apiVersion is malformed, names a version that its group never had, or misspells the group.",
	Details: "The SDK's modules are not API groups: the module `rbac` is the group `rbac.authorization.k8s.io`, and `core/v1` " +
		"is plain `v1`. A group that nothing knows is left alone, since any CRD may bring one. " +
		"A near miss of a name in the catalogue is a warning. A version that an operator never had is an error if its release is known, and a hint if not.",
	Wrong: `new k8s.yaml.v2.ConfigGroup("app", { objs: [{ apiVersion: "rbac/v1", kind: "Role" }] });`,
	Right: `new k8s.yaml.v2.ConfigGroup("app", { objs: [{ apiVersion: "rbac.authorization.k8s.io/v1", kind: "Role" }] });`,
	check: func(p *pass) {
		p.reportNames(naming.UnknownAPIVersion)
		for site := range resource.Of[*resource.Credential](p.Program) {
			if site.APIVersion.Known && credential(site.APIVersion) == nil {
				p.reportCredential(site.APIVersion)
			}
		}
	},
}

// credential finds the version of the exec credential protocol that a slot names.
func credential(slot resource.Slot) *index.Kind {
	i := slices.IndexFunc(index.Credentials(), func(k *index.Kind) bool { return k.APIVersion == slot.Text })
	if i < 0 {
		return nil
	}
	return index.Credentials()[i]
}

func (p *pass) reportCredential(slot resource.Slot) {
	group, version := index.SplitAPIVersion(slot.Text)
	mayBeNewer := group == index.CredentialGroup && index.IsVersion(version) && p.Target.Release > index.Newest
	isMeantAsOne := spelling.NearGroup(group, index.CredentialGroup, true) || slot.Text == index.CredentialGroup
	if mayBeNewer || !isMeantAsOne {
		return
	}
	meant := index.Credentials()[0]
	for _, known := range index.Credentials() {
		if known.RemovedIn == 0 && known.Version() == version {
			meant = known
		}
	}
	at := place{node: slot.Node, route: slot.Value.Route()}
	finding := p.report(at, "%q is not a version of the exec credential, so clients will refuse the kubeconfig; use %s",
		text.Shorten(slot.Text), meant.APIVersion)
	p.offerValue(finding, slot, meant.APIVersion, unsafe)
}
