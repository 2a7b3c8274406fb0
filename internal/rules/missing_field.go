package rules

import (
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/spelling"
)

var missingField = &Rule{
	Name: "missing-field", Severity: Error,
	Summary: "An object lacks a field that its schema requires, in a body that no type checker sees.",
	Details: "Only an object that is seen whole is judged: one that reaches the SDK, with no unknown spread, and that no " +
		"transformation or other code out of sight may change. The top level and patches are never judged, and a field with a default is not required.",
	Wrong: `new k8s.yaml.v2.ConfigGroup("app", { objs: [{ apiVersion: "v1", kind: "Service", spec: { ports: [{ name: "http" }] } }] });`,
	Right: `new k8s.yaml.v2.ConfigGroup("app", { objs: [{ apiVersion: "v1", kind: "Service", spec: { ports: [{ name: "http", port: 80 }] } }] });`,
	check: func(p *pass) {
		for part := range p.checkedParts() {
			if !mustBeWhole(part) {
				continue
			}
			at := partPlace(part, part.Fields.Object)
			switch missing := missingFrom(part); {
			case missing == nil || inStatus(part):
			case part.Unsure || part.Fields.Unsure || part.Fields.Open:
				p.withhold(at)
			default:
				p.report(at, false, "%s lacks %s, so the cluster will refuse it; add %s",
					label(part), plural(len(missing), "a required field", "required fields"), strings.Join(missing, ", "))
			}
		}
	},
}

func mustBeWhole(part *resource.Part) bool {
	return part.Parent != nil && part.Fields.Object != nil && !part.Resource.Patch && part.Kind.Certain()
}

func plural(count int, one, many string) string {
	if count == 1 {
		return one
	}
	return many
}

func missingFrom(part *resource.Part) []string {
	var missing []string
	for _, name := range part.Schema.Required {
		// A misspelt field has a finding of its own.
		if part.Schema.Needs(name) && !slices.ContainsFunc(part.Fields.All, func(field eval.Field) bool {
			if written := part.FieldName(field.Key); part.Schema.Fields[written] != nil {
				return written == name
			}
			_, near := spelling.Distance(shorten(field.Key), name, spelling.Loose)
			return near
		}) {
			missing = append(missing, name)
		}
	}
	return missing
}
