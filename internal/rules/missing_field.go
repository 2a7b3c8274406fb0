package rules

import (
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/spelling"
	"pulumi-k8s-ls/internal/text"
	"pulumi-k8s-ls/internal/validation"
)

var missingField = &Rule{
	Name: "missing-field", Severity: Error,
	Summary: "An object lacks a field that the cluster requires.",
	Details: "Only an object that is seen whole is judged: one that reaches the SDK, with no unknown spread, and that no " +
		"transformation or other code out of sight may change. A patch, an object with `pulumi.com/patchForce`, and a resource that has " +
		"nothing but its metadata need no other field, and a field with a default is not required. " +
		"What the SDK's own types require is left to `tsc`, and to Python in keyword arguments. " +
		"A document in a loaded file that has `metadata` needs both `apiVersion` and `kind`. " +
		"A manifest whose `metadata` has no `name` is a warning: the cluster may make one, as from `generateName`, but Pulumi's loaders refuse it. " +
		"The fix adds the field with a blank value, so `--fix` never makes it.",
	Wrong:          `new k8s.core.v1.Pod("web", { spec: { containers: [{ name: "web" }] } });`,
	Right:          `new k8s.core.v1.Pod("web", { spec: { containers: [{ name: "web", image: "nginx" }] } });`,
	needsWholeBody: true,
	check: func(p *pass) {
		for _, part := range p.checked {
			if mustBeWhole(part) {
				p.checkRequired(part)
			}
		}
		p.reportProblems(validation.Missing)
		p.reportHeadless()
		p.reportNameless()
		p.reportMissingChartValues()
	},
}

func (p *pass) checkRequired(part *resource.Part) {
	missing := p.missingFrom(part)
	if missing == nil || part.InStatus() || p.validated.Leniency(part) == validation.Ignored {
		return
	}
	at := partPlace(part, part.Fields.Object)
	if part.NeedsEvidence() || part.Fields.MayHaveMore() {
		p.withhold(at)
		return
	}
	ceiling, outcome := p.ceilingOf(part), verdictOf(part.Kind)
	if part.Kind.Certain() {
		refusal, doubtful := p.refusal(part)
		ceiling, outcome = p.ceiling(doubtful), ", so "+refusal
	}
	finding := p.reportUpTo(at, ceiling, "%s lacks %s%s; add %s", part.Label(), requiredFields(missing), outcome, strings.Join(missing, ", "))
	p.offerFields(finding, part, missing)
}

func (p *pass) reportHeadless() {
	for _, document := range p.Headless {
		p.report(place{node: document.Node, resource: document.Resource}, "this document has no %s, so it will not be deployed; %s",
			strings.Join(document.Lacks, " and no "), text.Plural(len(document.Lacks), "add one", "write the keys just so"))
	}
}

// reportNameless leaves a manifest without any metadata alone, as one that is being written.
func (p *pass) reportNameless() {
	for _, metadata := range p.Parts {
		if !needsName(metadata) || mayHave(metadata, "name") || metadata.MayGain("name") || !p.isServed(metadata.Kind) {
			continue
		}
		at := partPlace(metadata, metadata.Fields.Object)
		if metadata.NeedsEvidence() || metadata.Fields.MayHaveMore() {
			p.withhold(at)
			continue
		}
		p.reportDoubtful(at, "this manifest has no name, and %s makes none, so pulumi up fails; add name", metadata.Resource.Loader())
	}
}

// needsName reports whether a part is the metadata of an object that a loader sends. Anything with items may be a list of those.
func needsName(metadata *resource.Part) bool {
	r := metadata.Resource
	if !metadata.IsOwnMetadata() || metadata.Fields.Object == nil || !resource.MadeBy[resource.Group](r) {
		return false
	}
	return !r.Patch && !r.Body.Get("items").Exists()
}

func requiredFields(missing []string) string {
	return text.Plural(len(missing), "a required field", "required fields")
}

func mustBeWhole(part *resource.Part) bool {
	return part.Parent != nil && part.Fields.Object != nil && !part.IsPartial() && part.Kind.Assurance() > index.NearMisses
}

func (p *pass) missingFrom(part *resource.Part) []string {
	var missing []string
	for _, name := range part.Schema.Required {
		if !mayHave(part, name) && part.Schema.Needs(name) && !p.ChecksPresence(part, name) && !part.MayGain(name) {
			missing = append(missing, name)
		}
	}
	return missing
}

// mayHave counts a misspelt field too, since that has a finding of its own.
func mayHave(object *resource.Part, name string) bool {
	return slices.ContainsFunc(object.Fields.All, func(field eval.Field) bool {
		written := object.FieldName(field.Key)
		if written == name {
			value := field.Value.Only()
			return value.Kind() != eval.Null || value.Unsure() || mayBeNull(object, name)
		}
		if object.Schema.Fields[written] != nil {
			return false
		}
		return spelling.IsNear(text.Shorten(field.Key), name, spelling.Loose) || spelling.IsSwap(field.Key, name)
	})
}

// mayBeNull is true wherever it cannot be told: the catalogue ages, and a snapshot of format 1 does not say.
func mayBeNull(object *resource.Part, name string) bool {
	if origin := object.Kind.Origin; origin != index.FromProject && origin != index.FromPull {
		return !object.Kind.BuiltIn()
	}
	return object.Schema.Field(name).IsNullable()
}
