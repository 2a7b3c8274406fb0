package rules

import "pulumi-k8s-ls/internal/naming"

var unknownKind = &Rule{
	Name: "unknown-kind", Severity: Error,
	Summary: "The apiVersion exists and has no such kind.",
	Details: "Kinds are case-sensitive, singular, and never end in the SDK's `Patch`. Outside the built-in groups only a near miss " +
		"is reported, since another CRD may add to any group; one that rests on the catalogue is a warning.",
	Wrong: `new k8s.apiextensions.CustomResource("web", { apiVersion: "apps/v1", kind: "Deploymnet" });`,
	Right: `new k8s.apiextensions.CustomResource("web", { apiVersion: "apps/v1", kind: "Deployment" });`,
	check: func(p *pass) { p.reportNames(naming.UnknownKind) },
}
