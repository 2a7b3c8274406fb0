package validation

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"k8s.io/kube-openapi/pkg/validation/spec"
	"k8s.io/kube-openapi/pkg/validation/strfmt"
	"k8s.io/kube-openapi/pkg/validation/validate"

	"pulumi-k8s-ls/internal/text"
)

// This file applies a CRD's allOf, anyOf, oneOf and not, and the enums that go with them.

func (c *checker) checkCombined(value placed) {
	combined := value.part.Schema.Limits.Combined
	if !value.isKnownWhole && !asksOnlyForKnownKeys(combined, value.data) {
		return
	}
	var schema spec.Schema
	if hasReference(combined) || json.Unmarshal([]byte(combined), &schema) != nil {
		return
	}
	result := validate.NewSchemaValidator(&schema, nil, value.part.Key, strfmt.Default).Validate(value.data)
	if result.IsValid() {
		return
	}
	part, detail := value.part, text.Sentence(strings.ReplaceAll(result.Errors[len(result.Errors)-1].Error(), " in body", ""))
	if _, isScalar := scalarData(part); isScalar {
		c.refuse(part, detail)
		return
	}
	c.reportOfCRD(part, "the nearest miss is: "+detail, "%s is not in exactly the form that its CRD allows", part.Label())
}

// hasReference tells what no cluster takes in a CRD, and what the validator panics on.
func hasReference(schema string) bool { return strings.Contains(schema, `"$ref"`) }

// asksOnlyForKnownKeys reports whether a schema is about nothing but which keys an object has, and those are surely there or surely not.
func asksOnlyForKnownKeys(combined string, data any) bool {
	fields, isObject := data.(map[string]any)
	var schema any
	if !isObject || json.Unmarshal([]byte(combined), &schema) != nil {
		return false
	}
	for pending := []any{schema}; len(pending) > 0; pending = pending[1:] {
		switch one := pending[0].(type) {
		case string:
			if isUnseen(fields[one]) {
				return false
			}
		case []any:
			pending = append(pending, one...)
		case map[string]any:
			if slices.ContainsFunc(slices.Collect(maps.Keys(one)), isAboutValues) {
				return false
			}
			pending = slices.AppendSeq(pending, maps.Values(one))
		}
	}
	return true
}

func isAboutValues(keyword string) bool {
	return !slices.Contains([]string{"allOf", "anyOf", "oneOf", "not", "required"}, keyword)
}
