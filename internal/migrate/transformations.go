package migrate

import (
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/spelling"
)

// noteTransformations warns of those that would treat the new version otherwise than the old.
func (p *Planner) noteTransformations(plan *Plan, body *rewrite) {
	site, from, to := body.resource(), body.From, body.To
	if !site.HasTransformations() {
		return
	}
	tellsApart := func(text string) bool {
		isPartOfOne := strings.Contains(from.Token(), text) != strings.Contains(to.Token(), text)
		return isPartOfOne || text == to.APIVersion
	}
	if slices.ContainsFunc(site.TransformationTexts(), tellsApart) || slices.ContainsFunc(p.outsideReaders().names, tellsApart) {
		plan.warn("a transformation may tell the new version from the old")
	}
	if site.TransformationSets("aliases") {
		plan.warn("a transformation sets its aliases, and Pulumi deletes the object unless they keep the old type")
	}
	if changesBody := body.edits != nil; changesBody && (site.MayTransformSpec() || site.TransformationSets("ignoreChanges")) {
		plan.warn("a transformation may count on the old body")
	}
	for _, path := range site.TransformedPaths(from.Kind) {
		if hasField(from.Schema(), path) && !hasField(to.Schema(), path) {
			plan.warn("a transformation that sets " + strings.Join(path, ".") + " must change too")
		}
	}
}

// hasField takes keys in either language's spelling.
func hasField(schema *index.Schema, path []string) bool {
	for _, key := range path {
		if schema = schema.Element(); schema == nil {
			return false
		}
		names := schema.FieldNames()
		if at := slices.IndexFunc(names, func(name string) bool { return spelling.SameLetters(name, key) }); at >= 0 {
			key = names[at]
		}
		schema = schema.Field(key)
	}
	return schema != nil
}
