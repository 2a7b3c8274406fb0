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
	Summary: "The kind's schema has no such field, and no compiler says so.",
	Details: "In a built-in kind the provider drops the field without a word, and `pulumi up` succeeds. In a custom kind the " +
		"preview fails. Python sends a CustomResource's `spec` and the manifests in `objs` as written, so `dns_names` is not `dnsNames` there. " +
		"For a kind from the catalogue only a near miss is reported, as a warning.\n\n" +
		"In a typed class this covers JavaScript, Python dicts, and objects that reach a TypeScript call through a variable. " +
		"If the program reads such an object itself, or hands it over as another type too, only a near miss is reported.",
	Wrong: `new k8s.yaml.v2.ConfigGroup("app", { objs: [{ apiVersion: "v1", kind: "Service", spec: { ports, selecter: { app: "web" } } }] });`,
	Right: `new k8s.yaml.v2.ConfigGroup("app", { objs: [{ apiVersion: "v1", kind: "Service", spec: { ports, selector: { app: "web" } } }] });`,
	check: func(p *pass) {
		for _, part := range p.checked {
			if schema := part.Schema; len(part.Fields.All) == 0 || schema.Type != index.Object || schema.Open || schema.Values != nil {
				continue
			}
			for _, field := range part.Fields.All {
				isUnknown := part.Schema.Fields[part.FieldName(field.Key)] == nil
				if isUnknown && p.File.Holds(field.KeyNode) && !isDropped(part, field) && !p.ChecksKey(part, field.KeyNode) {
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

// mayServeOthers reports whether an entry that a typed class drops may be there for some other use of its object.
func (p *pass) mayServeOthers(part *resource.Part, field eval.Field) bool {
	if part.Untyped {
		return false
	}
	isArgument := part.Parent == nil && !part.Resource.Call().Holds(field.KeyNode)
	isMergedIn := !part.Fields.Object.Holds(field.KeyNode) && field.Value.Passed()
	if isArgument || isMergedIn || part.Value.Used() {
		return true
	}
	return slices.ContainsFunc(p.AllParts(), func(other *resource.Part) bool { return other.KeyNode == field.KeyNode })
}

// homeOf names the object around a part, or just below it, whose type has a field. It is empty if there is none.
func homeOf(part *resource.Part, key string) string {
	has := func(schema *index.Schema) bool {
		owner := resource.Part{Schema: schema.Element(), Translated: part.Translated}
		return owner.Schema != nil && owner.Schema.Fields[owner.FieldName(key)] != nil
	}
	for _, name := range part.Schema.FieldNames() {
		if slices.Contains([]string{"spec", "metadata", "containers", "securityContext"}, name) && has(part.Schema.Fields[name]) {
			return part.Label(name)
		}
	}
	for owner := part.Parent; owner != nil; owner = owner.Parent {
		if owner.Fields.Object != nil && has(owner.Schema) {
			return owner.Label()
		}
	}
	return ""
}

func (p *pass) reportField(part *resource.Part, field eval.Field) {
	sure, needsEvidence := p.knowsAll(part.Kind), part.NeedsEvidence() || field.Unsure || field.Value.Unsure() || p.mayServeOthers(part, field)
	strictness := spelling.Careful
	if sure {
		strictness = spelling.Loose
	}
	near := spelling.Closest(text.Shorten(field.Key), part.Schema.FieldNames(), strictness)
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
	advice := didYouMean(near)
	if home := homeOf(part, field.Key); home != "" && !slices.ContainsFunc(near, func(name string) bool { return isNear(field.Key, name) }) {
		advice, near = "; it belongs in "+home, nil
	}
	finding := p.report(at, !sure, "%s has no field %q%s%s", part.Label(), text.Shorten(field.Key), consequence, advice)
	for _, name := range near {
		finding.offer(fmt.Sprintf("Rename to %q", name), p.changing(part, name), func() []text.Edit {
			return p.Editor.Rename(field.KeyNode, name, p.Editor.MannerAt(field.KeyNode, part.Translated))
		})
	}
}
