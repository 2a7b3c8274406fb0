package rules

import (
	"fmt"
	"slices"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/text"
)

// This file looks for where a field or a value that is out of place would be at home.

// usualHomes are the fields of built-in types that others are often written beside, and not in.
var usualHomes = []string{"spec", "metadata", "containers", "securityContext", "resources"}

// homeOf names the object around a part, or just below it, whose type has a field. It is empty if there is none.
func homeOf(part *resource.Part, key string) string {
	has := func(schema *index.Schema) bool {
		owner := schema.Element()
		if owner == nil {
			return false
		}
		hasItRespelt := part.Translated && owner.Fields[resource.FieldCalled(owner, key)] != nil
		return owner.Fields[key] != nil || hasItRespelt
	}
	var below []string
	for _, name := range part.Schema.FieldNames() {
		field := part.Schema.Fields[name]
		switch {
		case slices.Contains(usualHomes, name) && has(field):
			return part.Label(name)
		case name == "status":
		case has(field):
			below = append(below, part.Label(name))
		case !part.Kind.BuiltIn() && has(field.Field("spec")):
			below = append(below, part.Label(name, "spec"))
		}
	}
	if len(below) == 1 {
		return below[0]
	}
	if written := writtenWithout(part, key, has); written != nil {
		return text.Either(written)
	}
	for owner := part.Parent; owner != nil; owner = owner.Parent {
		if owner.Fields.Object != nil && has(owner.Schema) && !isGiven(owner, key) {
			return owner.Label()
		}
	}
	return ""
}

// writtenWithout names the objects that are written just below a part, and that lack a field which their type has.
func writtenWithout(part *resource.Part, key string, has func(*index.Schema) bool) (labels []string) {
	inner := part.Inner()
	for i := range inner {
		owner := &inner[i]
		if owner.Fields.Object != nil && owner.Key != "status" && has(owner.Schema) && !isGiven(owner, key) {
			labels = append(labels, owner.Label())
		}
	}
	return slices.Compact(labels)
}

// isGiven reports whether an object has a field already, so that no other is meant for that place.
func isGiven(owner *resource.Part, key string) bool {
	isIdentity := owner.Parent == nil && (key == "kind" || key == "apiVersion")
	return isIdentity || owner.Fields.Get(key).Exists()
}

// counterpart is the schema at a part's place in another schema of its whole kind. It may be nil.
func counterpart(part *resource.Part, root *index.Schema) *index.Schema {
	return root.At(part.Keys()).Element()
}

// otherVersion finds an apiVersion of a custom kind in which a test holds of the schema at a part's place. It is empty if there is none.
func (p *pass) otherVersion(part *resource.Part, holds func(*index.Schema) bool) string {
	if part.Kind.BuiltIn() {
		return ""
	}
	for _, other := range index.Ranked(p.Index.Versions(part.Kind.Group(), part.Kind.Kind), p.Target.Release) {
		isMakers := other.Life() != nil || part.Kind.Life() == nil // a collection of schemas has versions that the maker never had
		if schema := counterpart(part, other.Schema()); isMakers && other.Pair != part.Kind.Pair && schema != nil && holds(schema) {
			return other.APIVersion
		}
	}
	return ""
}

// otherReleases says which releases of an operator have a field that the installed one lacks. It is empty if none does.
func otherReleases(part *resource.Part, key string) string {
	installed := part.Kind.Installed
	if installed == nil || part.Kind.Origin != index.FromCatalog {
		return ""
	}
	owner := counterpart(part, index.SchemaOfAllReleases(part.Kind.Pair))
	if owner == nil || owner.Fields[key] == nil {
		return ""
	}
	switch releases := owner.Fields[key].Releases; {
	case installed.Release.Before(releases.From):
		return fmt.Sprintf("it came in %s", releases.From.Short())
	case !releases.Until.IsZero():
		return fmt.Sprintf("it went in %s", releases.Until.Short())
	}
	return ""
}

// movedTo ends a message with where a field of another version is in a part's own, if that is known.
func movedTo(part *resource.Part, key, apiVersion string) string {
	changes, _ := index.ChangesBetween(index.Pair{APIVersion: apiVersion, Kind: part.Kind.Kind}, part.Kind.APIVersion)
	for _, change := range changes {
		if change.Action == index.MoveField && slices.Equal(change.Path, append(part.Keys(), key)) {
			return ", and is now " + change.Arguments[0]
		}
	}
	return ""
}
