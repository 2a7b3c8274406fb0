package index

import (
	"cmp"
	"slices"
)

// Definition is one version of a custom kind. Its JSON form is part of the snapshot format.
type Definition struct {
	Pair
	Scope      Scope   `json:"scope,omitempty"`
	Unserved   bool    `json:"unserved,omitempty"`
	Deprecated bool    `json:"deprecated,omitempty"`
	Warning    string  `json:"warning,omitempty"`
	Scalable   bool    `json:"scalable,omitempty"`
	Schema     *Schema `json:"schema,omitempty"`

	// Partial marks a definition whose other versions or whose fields could not all be read.
	Partial bool `json:"-"`
	// IsGenerated marks one that only a generated SDK names. That installs nothing, and may be older than the operator.
	IsGenerated bool   `json:"-"`
	Plural      string `json:"-"`
	ShortNames  string `json:"-"`
	File        string `json:"-"`
	Line        int    `json:"-"`
}

// ReadCRD lists the versions that a CustomResourceDefinition, v1 or v1beta1, defines.
// The document is decoded JSON or YAML. Anything else gives nothing.
func ReadCRD(document map[string]any) []Definition {
	spec := mapping(document["spec"])
	group, name := text(spec["group"]), text(mapping(spec["names"])["kind"])
	if document["kind"] != "CustomResourceDefinition" || name == "" || !WellFormed(group+"/v1") {
		return nil
	}
	versions, listed := spec["versions"].([]any)
	partial := !listed && (spec["versions"] != nil || spec[OpaqueKey] != nil)
	if len(versions) == 0 {
		versions = []any{map[string]any{"name": spec["version"]}}
	}
	var definitions []Definition
	for _, entry := range versions {
		version := mapping(entry)
		pair := Pair{group + "/" + text(version["name"]), name}
		if !WellFormed(pair.APIVersion) {
			partial = true
			continue
		}
		definitions = append(definitions, readVersion(pair, version, document))
	}
	for i := range definitions {
		definitions[i].Partial = partial
	}
	return definitions
}

// readVersion reads one entry of a CRD's versions. In v1beta1 the spec may speak for them all.
func readVersion(pair Pair, version, document map[string]any) Definition {
	spec := mapping(document["spec"])
	names := mapping(spec["names"])
	definition := Definition{
		Pair:       pair,
		Scope:      Scope(text(spec["scope"])),
		Plural:     text(names["plural"]),
		ShortNames: words(names["shortNames"]),
		Unserved:   version["served"] == false,
		Deprecated: version["deprecated"] == true,
		Warning:    text(version["deprecationWarning"]),
		Scalable:   mayScale(version) || mayScale(spec),
	}
	root := mapping(mapping(version["schema"])["openAPIV3Schema"])
	if root == nil {
		root = mapping(mapping(spec["validation"])["openAPIV3Schema"])
	}
	if root != nil {
		definition.Schema = ReadOpenAPI(root, keepsUnknownFields(document))
	}
	return definition
}

// keepsUnknownFields is true of a v1beta1 CRD, unless that is told to prune them.
func keepsUnknownFields(document map[string]any) bool {
	preserves := mapping(document["spec"])["preserveUnknownFields"]
	if document["apiVersion"] == "apiextensions.k8s.io/v1beta1" {
		return preserves != false
	}
	return preserves == true
}

func mayScale(owner map[string]any) bool {
	subresources := owner["subresources"]
	return mapping(subresources)["scale"] != nil || isOpaque(owner) || isOpaque(subresources)
}

// NewProjectLayer makes a layer of a project's CRDs. Of several definitions of a pair the first that has
// a schema counts. If they disagree, nobody knows which one the cluster has, so the kind is Partial.
func NewProjectLayer(definitions []Definition) *Layer { return layerOf(definitions, FromProject) }

// NewPulledLayer is NewProjectLayer for the CRDs of a chart, a manifest or an operator, which the source names.
func NewPulledLayer(definitions []Definition, source string) *Layer {
	layer := layerOf(definitions, FromPull)
	for _, kind := range layer.kinds {
		kind.Source = source
		kind.Line = 0
	}
	return layer
}

func layerOf(definitions []Definition, origin Origin) *Layer {
	chosen := map[Pair]*Definition{}
	var order []Pair
	for _, definition := range definitions {
		first := chosen[definition.Pair]
		switch {
		case first == nil:
			order = append(order, definition.Pair)
			chosen[definition.Pair] = &definition
		case first.Schema == nil && first.Partial:
			chosen[definition.Pair] = &definition
		case definition.Schema != nil || !definition.Partial:
			if !first.Schema.takesSameAs(definition.Schema) {
				first.Partial, first.Schema = true, first.Schema.withNamesOf(definition.Schema)
			}
			first.Unserved = first.Unserved && definition.Unserved
			first.Deprecated = first.Deprecated && definition.Deprecated
			first.Scalable = first.Scalable || definition.Scalable
		}
	}
	kinds := make([]*Kind, len(order))
	for i, pair := range order {
		kinds[i] = chosen[pair].kind(origin)
	}
	return newLayer(kinds)
}

func (d *Definition) kind(origin Origin) *Kind {
	kind := &Kind{
		Pair: d.Pair, Origin: origin, Scope: d.Scope, Warning: d.Warning, Scalable: d.Scalable,
		Partial: d.Partial, Plural: d.Plural, ShortNames: d.ShortNames, File: d.File, Line: d.Line, isGenerated: d.IsGenerated,
	}
	if d.Unserved {
		kind.Declared = Removed
	} else if d.Deprecated {
		kind.Declared = Deprecated
	}
	if d.Schema != nil {
		kind.schema = once(d.Schema.asResource)
	}
	return kind
}

// SortDefinitions puts definitions in the stable order of the files that store them.
func SortDefinitions(definitions []Definition) {
	slices.SortStableFunc(definitions, func(a, b Definition) int {
		return cmp.Or(cmp.Compare(a.APIVersion, b.APIVersion), cmp.Compare(a.Kind, b.Kind))
	})
}
