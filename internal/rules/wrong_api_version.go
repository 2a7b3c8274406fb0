package rules

import "pulumi-k8s-ls/internal/naming"

var wrongAPIVersion = &Rule{
	Name: "wrong-api-version", Severity: Error,
	Summary: "The apiVersion and the kind are both built in, but not together.",
	Details: "A cluster refuses such an object. In an owner reference or a scale target it stores the mistake without a word, " +
		"and the reference then points at nothing.",
	Wrong: `new k8s.yaml.v2.ConfigGroup("app", { objs: [{ apiVersion: "v1", kind: "Deployment" }] });`,
	Right: `new k8s.yaml.v2.ConfigGroup("app", { objs: [{ apiVersion: "apps/v1", kind: "Deployment" }] });`,
	check: func(p *pass) { p.reportNames(naming.WrongAPIVersion) },
}
