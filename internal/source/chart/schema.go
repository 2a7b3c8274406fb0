package chart

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"pulumi-k8s-ls/index"
)

// schema is a chart's values.schema.json. A nil one takes anything.
type schema struct{ *jsonschema.Schema }

// elsewhere stands for any schema outside the chart, so that none is ever fetched.
type elsewhere struct{}

func (elsewhere) Load(string) (any, error) { return true, nil }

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
	if err := compiler.AddResource(address, withoutOutsideReferences(document)); err != nil {
		return nil, err
	}
	compiled, err := compiler.Compile(address)
	return &schema{compiled}, err
}

func withoutOutsideReferences(node any) any {
	switch node := node.(type) {
	case map[string]any:
		if reference, isText := node["$ref"].(string); isText && strings.Contains(reference, "://") {
			delete(node, "$ref")
		}
		for _, inner := range node {
			withoutOutsideReferences(inner)
		}
	case []any:
		for _, inner := range node {
			withoutOutsideReferences(inner)
		}
	}
	return node
}

// describe adds the schema's keys, enums and descriptions to those of values.yaml.
func (s *schema) describe(values *index.Schema) {
	if s != nil {
		const maxKeys = 50_000 // a schema may refer to itself
		describeWith(s.Schema, values, new(maxKeys), nil)
	}
}

func describeWith(s *jsonschema.Schema, value *index.Schema, budget *int, within []*jsonschema.Schema) {
	if *budget--; s == nil || *budget < 0 || slices.Contains(within, s) {
		return
	}
	within = append(within, s)
	value.Description = cmp.Or(value.Description, s.Description)
	if s.Types != nil && value.Type == index.Any && len(s.Types.ToStrings()) == 1 && s.Types.ToStrings()[0] != "null" {
		value.Type, value.Open = index.Type(s.Types.ToStrings()[0]), true
	}
	if s.Enum != nil && value.Enum == nil {
		for _, allowed := range s.Enum.Values {
			if text, isText := allowed.(string); isText {
				value.Type, value.Enum = index.String, append(value.Enum, text)
			}
		}
	}
	for name, property := range s.Properties {
		if value.Fields == nil {
			value.Type, value.Open, value.Fields = index.Object, true, map[string]*index.Schema{}
		}
		value.Fields[name] = cmp.Or(value.Fields[name], &index.Schema{})
		describeWith(property, value.Fields[name], budget, within)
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

// Violation is something in a release's values that a schema refuses.
type Violation struct {
	// Path leads to the value. A position in a list is a step.
	Path []string
	// Missing and Extra list the keys that an object lacks, or must not have. Without either, Reason says what is wrong.
	Missing, Extra []string
	Reason         string
	// HangsOnOthers means that it only holds given the values around it, and HangsOnInner given all those in it.
	HangsOnOthers, HangsOnInner bool
}

// Violations applies the schemas of the chart and of its dependencies, as Helm does. IsKnown tells the paths of values that are.
func (c *Chart) Violations(values map[string]any, isKnown func(path []string) bool) []Violation {
	return c.violations(values, nil, isKnown)
}

func (c *Chart) violations(values map[string]any, path []string, isKnown func([]string) bool) []Violation {
	all := coalesced(values, c.defaults)
	var found []Violation
	for _, d := range c.dependencies {
		if d.chart == nil {
			continue
		}
		own, _ := all[d.key()].(map[string]any)
		global, _ := all["global"].(map[string]any)
		ownGlobal, _ := own["global"].(map[string]any)
		own = coalesced(map[string]any{"global": coalesced(global, ownGlobal)}, own)
		if with := coalesced(map[string]any{d.key(): coalesced(own, d.chart.defaults)}, all); d.isEnabled(with, path, isKnown) {
			found, all = append(found, d.chart.violations(own, append(slices.Clip(path), d.key()), isKnown)...), with
		}
	}
	if c.schema != nil {
		if refusal, isRefused := errors.AsType[*jsonschema.ValidationError](c.schema.Validate(all)); isRefused {
			found = append(found, violationsIn(refusal, path)...)
		}
	}
	return found
}

// isEnabled is false where that is not known.
func (d dependency) isEnabled(values map[string]any, path []string, isKnown func([]string) bool) bool {
	switches := strings.FieldsFunc(d.Condition, func(r rune) bool { return r == ',' || r == ' ' })
	for _, tag := range d.Tags {
		switches = append(switches, "tags."+tag)
	}
	for _, one := range switches {
		var value any = values
		for key := range strings.SplitSeq(one, ".") {
			object, _ := value.(map[string]any)
			value = object[key]
		}
		if !isKnown(slices.Concat(path, strings.Split(one, "."))) {
			return false
		}
		if isOn, isSet := value.(bool); isSet {
			return isOn
		}
	}
	return true
}

var english = message.NewPrinter(language.English)

func violationsIn(refusal *jsonschema.ValidationError, path []string) []Violation {
	one := Violation{Path: slices.Concat(path, refusal.InstanceLocation), Reason: refusal.ErrorKind.LocalizedString(english)}
	isConditional := func(step string) bool { return step == "then" || step == "else" || strings.HasPrefix(step, "depend") }
	one.HangsOnOthers = slices.ContainsFunc(strings.Split(refusal.SchemaURL, "/"), isConditional)
	switch cause := refusal.ErrorKind.(type) {
	case *kind.Schema, *kind.Group, *kind.Reference, *kind.AllOf:
		var found []Violation
		for _, inner := range refusal.Causes {
			for _, violation := range violationsIn(inner, path) {
				violation.HangsOnOthers = violation.HangsOnOthers || one.HangsOnOthers
				found = append(found, violation)
			}
		}
		return found
	case *kind.Required:
		one.Missing = cause.Missing
	case *kind.AdditionalProperties:
		one.Extra = cause.Properties
	case *kind.AnyOf, *kind.OneOf:
		one.HangsOnInner, one.Reason = true, fmt.Sprintf("it is not in one of the %d forms that are allowed", max(len(refusal.Causes), 1))
	case *kind.Type:
	default:
		one.HangsOnInner = true
	}
	return []Violation{one}
}
