package index

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"
)

// Limits is what a CRD asks of a value, beyond its type and its enum. Its JSON form is part of the snapshot format,
// and has the names of OpenAPI.
type Limits struct {
	Minimum          *float64 `json:"minimum,omitempty"`
	Maximum          *float64 `json:"maximum,omitempty"`
	ExclusiveMinimum bool     `json:"exclusiveMinimum,omitempty"`
	ExclusiveMaximum bool     `json:"exclusiveMaximum,omitempty"`
	MultipleOf       *float64 `json:"multipleOf,omitempty"`
	MinLength        *int64   `json:"minLength,omitempty"`
	MaxLength        *int64   `json:"maxLength,omitempty"`
	MinItems         *int64   `json:"minItems,omitempty"`
	MaxItems         *int64   `json:"maxItems,omitempty"`
	MinProperties    *int64   `json:"minProperties,omitempty"`
	MaxProperties    *int64   `json:"maxProperties,omitempty"`
	Pattern          string   `json:"pattern,omitempty"`
	Format           string   `json:"format,omitempty"`
	Nullable         bool     `json:"nullable,omitempty"`
	// ListType is "set" or "map" for a list without duplicates, and ListKeys what tells the items of the second apart.
	ListType string   `json:"listType,omitempty"`
	ListKeys []string `json:"listKeys,omitempty"`
	Rules    []Rule   `json:"rules,omitempty"`
	// Combined is the JSON text of a schema with the value's allOf, anyOf, oneOf and not, and the enum of a number, a boolean or an int-or-string.
	Combined string `json:"combined,omitempty"`
}

// Rule is a CEL rule of a CRD.
type Rule struct {
	Rule              string `json:"rule"`
	Message           string `json:"message,omitempty"`
	MessageExpression string `json:"messageExpression,omitempty"`
	FieldPath         string `json:"fieldPath,omitempty"`
}

// IsEmpty reports whether nothing is asked.
func (l *Limits) IsEmpty() bool { return l == nil || reflect.ValueOf(*l).IsZero() }

// readLimits leaves out each limit that cannot be known. It gives nil if none is left.
func readLimits(node map[string]any) *Limits {
	limits := &Limits{
		Minimum:          number[float64](node["minimum"]),
		Maximum:          number[float64](node["maximum"]),
		ExclusiveMinimum: node["exclusiveMinimum"] == true,
		ExclusiveMaximum: node["exclusiveMaximum"] == true,
		MultipleOf:       number[float64](node["multipleOf"]),
		MinLength:        number[int64](node["minLength"]),
		MaxLength:        number[int64](node["maxLength"]),
		MinItems:         number[int64](node["minItems"]),
		MaxItems:         number[int64](node["maxItems"]),
		MinProperties:    number[int64](node["minProperties"]),
		MaxProperties:    number[int64](node["maxProperties"]),
		Pattern:          text(node["pattern"]),
		Nullable:         mayBeTrue(node["nullable"]),
		Rules:            readRules(extensionValue(node, "validations")),
		Combined:         readCombined(node),
	}
	if dependsOnDefaults := limits.Rules != nil || limits.Combined != ""; dependsOnDefaults && mayHideDefault(node) {
		limits.Rules, limits.Combined = nil, ""
	}
	if node["type"] == string(String) {
		limits.Format = text(node["format"])
	}
	keys := scalars(extensionValue(node, "list-map-keys"))
	if listType := text(extensionValue(node, "list-type")); listType == "set" || listType == "map" && keys != nil {
		limits.ListType, limits.ListKeys = listType, keys
	}
	if limits.IsEmpty() {
		return nil
	}
	return limits
}

// mayHideDefault reports whether a schema, or one below it, may have a default that cannot be known.
func mayHideDefault(schema any) bool {
	node := mapping(schema)
	if node == nil {
		return isOpaque(schema)
	}
	if isOpaque(node) || isOpaque(node["properties"]) || holdsOpaque(node["default"]) {
		return true
	}
	inner := slices.AppendSeq([]any{node["items"], node["additionalProperties"]}, maps.Values(mapping(node["properties"])))
	return slices.ContainsFunc(inner, mayHideDefault)
}

// readRules leaves out those that compare an object with its earlier self, which no program shows.
func readRules(value any) []Rule {
	list, _ := value.([]any)
	var rules []Rule
	for _, item := range list {
		entry := mapping(item)
		rule := Rule{
			Rule:              text(entry["rule"]),
			Message:           text(entry["message"]),
			MessageExpression: text(entry["messageExpression"]),
			FieldPath:         text(entry["fieldPath"]),
		}
		if rule.Rule != "" && !strings.Contains(rule.Rule, "oldSelf") {
			rules = append(rules, rule)
		}
	}
	return rules
}

func readCombined(node map[string]any) string {
	keys := []string{"allOf", "oneOf", "not"}
	isIntOrString := extension(node, "int-or-string")
	if !isIntOrString { // there it only repeats the type
		keys = append(keys, "anyOf")
	}
	if isIntOrString || node["type"] == string(Number) || node["type"] == string(Boolean) {
		keys = append(keys, "enum")
	}
	combined := map[string]any{}
	for _, key := range keys {
		if node[key] != nil && !holdsOpaque(node[key]) {
			combined[key] = node[key]
		}
	}
	encoded, err := json.Marshal(combined)
	if len(combined) == 0 || err != nil {
		return ""
	}
	return string(encoded)
}
