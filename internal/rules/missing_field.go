package rules

import (
	"regexp"
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/sites"
	"pulumi-k8s-ls/internal/spelling"
	"pulumi-k8s-ls/internal/syntax"
)

var missingField = &Rule{
	Name: "missing-field", Severity: Error,
	Summary: "An object lacks a field that its schema requires, in a body that no type checker sees.",
	Details: "Only an object that is seen whole is judged: one with no unknown spread, that nothing changes later and that is handed " +
		"to no other function. The top level and patches are never judged, and a field with a default is not required.",
	Wrong: `new k8s.yaml.v2.ConfigGroup("app", { objs: [{ apiVersion: "v1", kind: "Service", spec: { ports: [{ name: "http" }] } }] });`,
	Right: `new k8s.yaml.v2.ConfigGroup("app", { objs: [{ apiVersion: "v1", kind: "Service", spec: { ports: [{ name: "http", port: 80 }] } }] });`,
	check: func(p *pass) {
		for part := range p.checkedParts() {
			if part.Parent == nil || part.Fields.Open || part.Fields.Object == nil || part.Site.Patch || !part.Kind.Certain() ||
				isTemplate(part) {
				continue
			}
			if missing := missingFrom(part); missing != nil && !inStatus(part) && p.seenWhole(part) {
				p.report(p.firstLine(part.Fields.Object), false, "%s lacks %s, so the cluster will refuse it; add %s",
					label(part), plural(len(missing), "a required field", "required fields"), strings.Join(missing, ", "))
			}
		}
	},
}

func plural(count int, one, many string) string {
	if count == 1 {
		return one
	}
	return many
}

func missingFrom(part *sites.Part) []string {
	var missing []string
	for _, name := range part.Schema.Required {
		// A misspelt field has a finding of its own.
		if part.Schema.Needs(name) && !slices.ContainsFunc(part.Fields.All, func(field syntax.Field) bool {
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

// partialName matches what people call a free-standing object that is meant to be merged into another.
var partialName = regexp.MustCompile(`(?i)patch|overlay|override|partial|fragment|defaults|^base|_base`)

// seenWhole reports whether nothing can add to an object on its way to the cluster.
func (p *pass) seenWhole(part *sites.Part) bool {
	// Inside another object, a manifest is often a template that its owner completes.
	site := part.Site
	if site.Transformed || site.Loose && (site.Node.Enclosing(syntax.Entry) != nil ||
		partialName.MatchString(syntax.HolderName(site.Node))) {
		return false
	}
	return part.Node.Has(syntax.Embedded) || !slices.ContainsFunc(part.Fields.Sources, func(object *syntax.Node) bool {
		return !syntax.Sealed(object, p.Sends)
	})
}
