// Package providerschema reads a Pulumi Kubernetes provider schema into the facts that the index holds.
// The pinned schema and a user's own go through the same code.
package providerschema

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/pulumi/pulumi/pkg/v3/codegen/schema"

	"pulumi-k8s-ls/index"
)

// Read takes the facts from a schema.json. Source names it for the user.
func Read(data []byte, source string) (*index.ProviderFacts, error) {
	var spec schema.PackageSpec
	if err := json.Unmarshal(data, &spec); err != nil {
		return nil, fmt.Errorf("not a Pulumi package schema: %w", err)
	}
	if spec.Name != "kubernetes" {
		return nil, fmt.Errorf("the schema is of the package %q, not \"kubernetes\"", spec.Name)
	}
	r := reader{spec: &spec, modules: moduleNames(&spec), types: map[string]*index.Schema{}}
	facts := &index.ProviderFacts{Source: source, Types: r.types}
	for _, token := range slices.Sorted(maps.Keys(spec.Resources)) {
		pair, ok := constants(spec.Resources[token].InputProperties)
		switch {
		case !ok:
			facts.Tokens = append(facts.Tokens, token)
		case !r.isVariant(token):
			facts.Resources = append(facts.Resources, r.resource(token, pair))
		}
	}
	if len(facts.Resources) == 0 {
		return nil, errors.New("the schema has no resource with a constant apiVersion and kind")
	}
	return facts, nil
}

// Encode is Read, in the form that index.DecodeProvider takes.
func Encode(data []byte, source string) ([]byte, error) {
	facts, err := Read(data, source)
	if err != nil {
		return nil, err
	}
	return facts.Encode()
}

type reader struct {
	spec    *schema.PackageSpec
	modules map[string]string
	types   map[string]*index.Schema
}

// moduleNames maps a token's module to the SDK's. Both SDKs use the same names, under different keys.
func moduleNames(spec *schema.PackageSpec) map[string]string {
	names := map[string]string{}
	for _, language := range []string{"python", "nodejs"} {
		var info struct{ ModuleToPackage, ModuleNameOverrides map[string]string }
		if json.Unmarshal(spec.Language[language], &info) == nil {
			maps.Copy(names, info.ModuleNameOverrides)
			maps.Copy(names, info.ModuleToPackage)
		}
	}
	return names
}

// constants reads the pair from the properties, since a token says core/v1 for v1 and adds Patch to a kind.
func constants(properties map[string]schema.PropertySpec) (index.Pair, bool) {
	apiVersion, _ := properties["apiVersion"].Const.(string)
	kind, _ := properties["kind"].Const.(string)
	return index.Pair{APIVersion: apiVersion, Kind: kind}, apiVersion != "" && kind != ""
}

func (r reader) isVariant(token string) bool {
	return slices.ContainsFunc([]string{"Patch", "List"}, func(suffix string) bool {
		base, cut := strings.CutSuffix(token, suffix)
		_, exists := r.spec.Resources[base]
		return cut && exists
	})
}

func (r reader) resource(token string, pair index.Pair) index.Resource {
	spec := r.spec.Resources[token]
	module, _, _ := index.SplitToken(token)
	resource := index.Resource{Pair: pair, Module: cmp.Or(r.modules[module], module)}
	for _, variant := range []string{"Patch", "List"} {
		if _, ok := r.spec.Resources[token+variant]; ok {
			resource.Variants = append(resource.Variants, variant)
		}
	}
	for _, alias := range spec.Aliases {
		if other, ok := index.TokenPair(alias.Type); ok && other.Kind == pair.Kind {
			resource.Aliases = append(resource.Aliases, other.APIVersion)
		}
	}
	// A resource's outputs add status to its inputs, and a manifest may carry one.
	properties := maps.Clone(spec.InputProperties)
	maps.Copy(properties, spec.Properties)
	r.define(index.TypeName(pair), spec.Description, properties, spec.RequiredInputs)
	return resource
}

func (r reader) define(name, description string, properties map[string]schema.PropertySpec, required []string) {
	object := &index.Schema{
		Name: name, Type: index.Object, Description: description, Fields: map[string]*index.Schema{},
		Required: slices.Sorted(slices.Values(required)),
	}
	r.types[name] = object
	for key, property := range properties {
		field := r.value(property.TypeSpec)
		field.Description = property.Description
		object.Fields[key] = field
	}
}

func (r reader) value(spec schema.TypeSpec) *index.Schema {
	switch {
	case spec.Ref != "":
		return r.reference(spec.Ref)
	case len(spec.OneOf) > 0:
		return r.union(spec.OneOf)
	case spec.Type == "array" && spec.Items != nil:
		return &index.Schema{Type: index.Array, Items: r.value(*spec.Items)}
	case spec.Type == "object" && spec.AdditionalProperties != nil:
		return &index.Schema{Type: index.Object, Values: r.value(*spec.AdditionalProperties)}
	case spec.Type == "object":
		return &index.Schema{Type: index.Object, Open: true}
	}
	return &index.Schema{Type: index.Type(spec.Type)}
}

func (r reader) reference(ref string) *index.Schema {
	token, _ := url.PathUnescape(strings.TrimPrefix(ref, "#/types/"))
	target, ok := r.spec.Types[token]
	if !ok {
		return &index.Schema{}
	}
	if len(target.Enum) > 0 {
		enum := &index.Schema{Type: index.Type(target.Type)}
		for _, member := range target.Enum {
			enum.Enum = append(enum.Enum, fmt.Sprint(member.Value))
		}
		return enum
	}
	name := strings.TrimPrefix(token, index.TokenPrefix)
	if r.types[name] == nil {
		r.define(name, target.Description, target.Properties, target.Required)
	}
	return &index.Schema{Name: name}
}

// union understands the provider's two simple unions. Any other accepts everything.
func (r reader) union(members []schema.TypeSpec) *index.Schema {
	if len(members) == 2 {
		a, b := r.value(members[0]), r.value(members[1])
		switch {
		case a.Type == index.Integer && b.Type == index.String, a.Type == index.String && b.Type == index.Integer:
			return &index.Schema{Type: index.IntOrString}
		case a.Type == index.String && b.Enum != nil:
			b.Open = true
			return b
		}
	}
	return &index.Schema{}
}
