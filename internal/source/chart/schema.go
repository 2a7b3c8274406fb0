package chart

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"pulumi-k8s-ls/index"
)

// schema is a chart's values.schema.json. A nil one takes anything.
type schema struct {
	*jsonschema.Schema
	// isPartial means that it refers to others, which are taken to accept anything.
	isPartial bool
}

// elsewhere stands for any schema outside the chart, so that none is ever fetched.
type elsewhere struct{}

// Load gives one that takes anything, and leaves no key to an unevaluatedProperties beside it.
func (elsewhere) Load(string) (any, error) {
	return map[string]any{"additionalProperties": true, "items": true}, nil
}

func readSchema(content []byte) (*schema, error) {
	if len(bytes.TrimSpace(content)) == 0 {
		return nil, nil
	}
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(content))
	if err != nil {
		return nil, err
	}
	const address = "file:///values.schema.json"
	compiler := jsonschema.NewCompiler()
	compiler.UseLoader(elsewhere{})
	isPartial := redirectOutsideReferences(document)
	if err := compiler.AddResource(address, document); err != nil {
		return nil, err
	}
	compiled, err := compiler.Compile(address)
	return &schema{compiled, isPartial}, err
}

func redirectOutsideReferences(node any) (hadAny bool) {
	switch node := node.(type) {
	case map[string]any:
		if reference, isText := node["$ref"].(string); isText && strings.Contains(reference, "://") {
			node["$ref"] = "file:///elsewhere.json" // without a pointer, which would lead nowhere in it
			hadAny = true
		}
		for _, inner := range node {
			hadAny = redirectOutsideReferences(inner) || hadAny
		}
	case []any:
		for _, inner := range node {
			hadAny = redirectOutsideReferences(inner) || hadAny
		}
	}
	return hadAny
}

// describe adds the schema's keys, enums and descriptions to those of values.yaml.
func (s *schema) describe(values *index.Schema) {
	if s != nil {
		const maxKeys = 50_000 // a schema may refer to itself
		describeWith(s.Schema, values, new(maxKeys), nil)
	}
}

func describeWith(s *jsonschema.Schema, value *index.Schema, budget *int, within []*jsonschema.Schema) {
	*budget--
	if s == nil || *budget < 0 || slices.Contains(within, s) {
		return
	}
	within = append(within, s)
	value.Description = cmp.Or(value.Description, s.Description)
	if only, hasOne := onlyType(s); hasOne && value.Type == index.Any {
		value.Type = only
		value.Open = true
	}
	if s.Enum != nil && value.Enum == nil {
		for _, allowed := range s.Enum.Values {
			if text, isText := allowed.(string); isText {
				value.Type = index.String
				value.Enum = append(value.Enum, text)
			}
		}
	}
	for name, property := range s.Properties {
		if value.Fields == nil {
			value.Type = index.Object
			value.Open = true
			value.Fields = map[string]*index.Schema{}
		}
		value.Fields[name] = cmp.Or(value.Fields[name], &index.Schema{})
		describeWith(property, value.Fields[name], budget, within)
	}
	if others, _ := s.AdditionalProperties.(*jsonschema.Schema); others != nil && len(value.Fields) == 0 {
		value.Type = index.Object
		value.Values = cmp.Or(value.Values, &index.Schema{})
		describeWith(others, value.Values, budget, within)
	}
	items, _ := s.Items.(*jsonschema.Schema)
	if items = cmp.Or(items, s.Items2020); items != nil {
		value.Items = cmp.Or(value.Items, &index.Schema{})
		describeWith(items, value.Items, budget, within)
	}
	for _, part := range append(slices.Clip(s.AllOf), s.Ref) {
		describeWith(part, value, budget, within)
	}
}

func onlyType(s *jsonschema.Schema) (index.Type, bool) {
	if s.Types == nil {
		return index.Any, false
	}
	names := s.Types.ToStrings()
	if len(names) != 1 || names[0] == "null" {
		return index.Any, false
	}
	return index.Type(names[0]), true
}
