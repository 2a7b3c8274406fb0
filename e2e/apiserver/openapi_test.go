//go:build apiserver

package apiserver

import (
	"fmt"
	"path"

	"k8s.io/kube-openapi/pkg/validation/spec"

	"pulumi-k8s-ls/index"
)

// published is the server's own account of a kind. Manifests are generated from it, never from the product's index.
type published struct {
	root  *spec.Schema
	named map[string]*spec.Schema
}

func (s *server) openAPI(pair index.Pair) (published, error) {
	var document struct {
		Components struct{ Schemas map[string]*spec.Schema }
	}
	if err := s.get("/openapi/v3"+apiPath(pair.APIVersion), &document); err != nil {
		return published{}, err
	}
	for _, schema := range document.Components.Schemas {
		var names []struct{ Group, Version, Kind string }
		if err := schema.Extensions.GetObject("x-kubernetes-group-version-kind", &names); err != nil {
			return published{}, err
		}
		if len(names) == 1 && names[0].Kind == pair.Kind && index.JoinAPIVersion(names[0].Group, names[0].Version) == pair.APIVersion {
			return published{schema, document.Components.Schemas}, nil
		}
	}
	return published{}, fmt.Errorf("OpenAPI lacks %s", pair)
}

// resolve follows a reference, which may be wrapped in allOf to carry a description.
func (p published) resolve(schema *spec.Schema) *spec.Schema {
	if len(schema.AllOf) == 1 && schema.AllOf[0].Ref.String() != "" {
		schema = &schema.AllOf[0]
	}
	if reference := schema.Ref.String(); reference != "" {
		return p.named[path.Base(reference)]
	}
	return schema
}

// child describes what lies under a key or at a list position. It is the empty schema if nothing does.
func (p published) child(schema *spec.Schema, step any) *spec.Schema {
	key, isKey := step.(string)
	property, declared := schema.Properties[key]
	switch {
	case declared:
		return p.resolve(&property)
	case isKey && schema.AdditionalProperties != nil && schema.AdditionalProperties.Schema != nil:
		return p.resolve(schema.AdditionalProperties.Schema)
	case !isKey && schema.Items != nil:
		return p.resolve(schema.Items.Schema)
	}
	return &spec.Schema{}
}

// site is one value in a manifest.
type site struct {
	at     location
	value  any
	schema *spec.Schema
}

// sites lists a manifest's values in a fixed order, but for its own apiVersion and kind.
func (p published) sites(manifest object) []site {
	var sites []site
	var visit func(site)
	visit = func(s site) {
		if !isIdentity(s.at) {
			sites = append(sites, s)
		}
		switch value := s.value.(type) {
		case object:
			for _, key := range keysOf(value) {
				visit(site{s.at.then(key), value[key], p.child(s.schema, key)})
			}
		case []any:
			for i, item := range value {
				visit(site{s.at.then(i), item, p.child(s.schema, i)})
			}
		}
	}
	visit(site{nil, manifest, p.root})
	return sites
}

func isIdentity(at location) bool { return len(at) == 1 && (at[0] == "apiVersion" || at[0] == "kind") }
