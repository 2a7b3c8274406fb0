package rules

import (
	"fmt"
	"slices"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/naming"
	"pulumi-k8s-ls/internal/sites"
	"pulumi-k8s-ls/internal/spelling"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
)

var unknownField = &Rule{
	Name: "unknown-field", Severity: Error,
	Summary: "The kind's schema has no such field, in a body that no type checker sees.",
	Details: "In a built-in kind the provider drops the field without a word, and `pulumi up` succeeds. In a custom kind the " +
		"preview fails. Python sends a CustomResource's `spec` and the manifests in `objs` as written, so `dns_names` is not `dnsNames` there. " +
		"For a kind from the catalogue only a near miss is reported, as a warning.",
	Wrong: `new k8s.yaml.v2.ConfigGroup("app", { objs: [{ apiVersion: "v1", kind: "Service", spec: { selecter: { app: "web" } } }] });`,
	Right: `new k8s.yaml.v2.ConfigGroup("app", { objs: [{ apiVersion: "v1", kind: "Service", spec: { selector: { app: "web" } } }] });`,
	check: func(p *pass) {
		for part := range p.checkedParts() {
			if schema := part.Schema; schema.Type != index.Object || schema.Open || schema.Values != nil {
				continue
			}
			for _, field := range part.Fields.All {
				if part.Schema.Fields[part.FieldName(field.Key)] == nil && field.Entry != nil && !isDropped(field) {
					p.reportField(part, field)
				}
			}
		}
	},
}

// isDropped reports whether an entry may never reach the schema: it has no value, something deletes it, or it is
// a directive of a strategic merge patch.
func isDropped(field syntax.Field) bool {
	return syntax.Resolve(field.Value).Is(syntax.Null) || field.Reassigned() || field.Key == "" || field.Key[0] == '$'
}

func (p *pass) reportField(part *sites.Part, field syntax.Field) {
	sure := p.knowsAll(part.Kind)
	strictness := spelling.Careful
	if sure {
		strictness = spelling.Loose
	}
	near := spelling.Closest(shorten(field.Key), part.Schema.FieldNames(), strictness)
	// Beside the field that it resembles, an unknown one is more likely a newer sibling.
	near = slices.DeleteFunc(near, func(name string) bool {
		return slices.ContainsFunc(part.Fields.All, func(other syntax.Field) bool { return part.FieldName(other.Key) == name })
	})
	if !sure && len(near) == 0 {
		return
	}
	consequence := ""
	if part.Schema.Name == "" { // a named type, such as the metadata, is built in whatever the kind
		consequence = naming.AccordingTo(part.Kind)
	}
	if sure && part.Kind.BuiltIn() {
		consequence += ", so the provider drops it without a word"
	} else if sure {
		consequence += ", so the cluster will refuse it"
	}
	finding := p.report(field.Entry.Head.Span, !sure, "%s has no field %q%s%s", label(part), shorten(field.Key), consequence,
		didYouMean(near))
	for _, name := range near {
		finding.offer(fmt.Sprintf("Rename to %q", name), p.changing(part, name), func() []text.Edit {
			return p.File.Rename(field.Entry, name, p.File.MannerAt(field.Entry, part.Translated))
		})
	}
}
