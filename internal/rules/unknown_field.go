package rules

import (
	"fmt"
	"slices"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/naming"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/spelling"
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
				if part.Schema.Fields[part.FieldName(field.Key)] == nil && field.KeyNode != nil && !isDropped(part, field) {
					p.reportField(part, field)
				}
			}
		}
	},
}

// isDropped reports whether an entry does not reach the schema: it has no value, a transformation removes it, it is there
// only for another kind, or it is a directive of a strategic merge patch.
func isDropped(part *resource.Part, field eval.Field) bool {
	hasValue := false
	for arm := range field.Value.Arms() {
		hasValue = hasValue || arm.Kind() != eval.Null && part.Sends(arm)
	}
	return !hasValue || part.IsReplaced(field.Key) || field.Key == "" || field.Key[0] == '$'
}

func (p *pass) reportField(part *resource.Part, field eval.Field) {
	sure, needsEvidence := p.knowsAll(part.Kind), part.Unsure || field.Unsure || field.Value.Unsure()
	strictness := spelling.Careful
	if sure {
		strictness = spelling.Loose
	}
	near := spelling.Closest(shorten(field.Key), part.Schema.FieldNames(), strictness)
	// Beside the field that it resembles, an unknown one is more likely a newer sibling.
	near = slices.DeleteFunc(near, func(name string) bool {
		return slices.ContainsFunc(part.Fields.All, func(other eval.Field) bool { return part.FieldName(other.Key) == name })
	})
	if needsEvidence {
		near = slices.DeleteFunc(near, func(name string) bool { return !isNear(field.Key, name) })
	}
	at := partPlace(part, field.KeyNode)
	if (!sure || needsEvidence) && len(near) == 0 {
		p.withhold(at)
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
	finding := p.report(at, !sure, "%s has no field %q%s%s", label(part), shorten(field.Key), consequence,
		didYouMean(near))
	for _, name := range near {
		finding.offer(fmt.Sprintf("Rename to %q", name), p.changing(part, name), func() []text.Edit {
			return p.Editor.Rename(field.KeyNode, name, p.Editor.MannerAt(field.KeyNode, part.Translated))
		})
	}
}
