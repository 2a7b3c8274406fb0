package main

import (
	"cmp"
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/source/apidocs"
)

// clientKinds are names in built-in groups that only clients and webhooks use, and that no linked scheme has.
var clientKinds = []index.Pair{
	{APIVersion: "v1", Kind: "Config"},
	{APIVersion: "apiextensions.k8s.io/v1beta1", Kind: "ConversionReview"},
}

// merger adds to the provider's types what only the Go modules know: newer kinds and fields,
// enums, defaults, and which strings are quantities.
type merger struct {
	facts *index.ProviderFacts
	// modules maps a Go package to the module of its type names.
	modules map[string]string
	seen    map[string]bool
	markers *markers
}

func addGoTypes(facts *index.ProviderFacts) error {
	m := &merger{facts: facts, modules: map[string]string{metaPackage: "meta/v1"}, seen: map[string]bool{}, markers: newMarkers()}
	goTypes := apidocs.GoTypes()
	pairs := slices.SortedFunc(maps.Keys(goTypes), func(a, b index.Pair) int { return cmp.Compare(a.String(), b.String()) })
	for _, pair := range pairs {
		if path := goTypes[pair].PkgPath(); path != metaPackage && m.modules[path] == "" {
			m.modules[path], _, _ = index.SplitToken(pair.Token())
		}
	}
	for _, pair := range pairs {
		// Every group registers the generic options. They belong to v1.
		isGeneric := goTypes[pair].PkgPath() == metaPackage && pair.APIVersion != "v1"
		isList := pair.Kind != "List" && strings.HasSuffix(pair.Kind, "List") && goTypes[pair].PkgPath() != metaPackage
		if isGeneric || isList {
			continue
		}
		m.addPair(pair)
		if _, isObject := goTypes[pair].FieldByName("ObjectMeta"); isObject {
			m.object(goTypes[pair], index.TypeName(pair))
		}
	}
	for _, pair := range clientKinds {
		m.addPair(pair)
	}
	for name, schema := range facts.Types {
		if !m.seen[name] {
			loosen(schema)
		}
	}
	return m.markers.err
}

// loosen makes a type that the Go modules have dropped accept what cannot be checked any more.
// The provider calls a quantity a string.
func loosen(schema *index.Schema) {
	for key, field := range schema.Fields {
		if field.Values != nil {
			field = field.Values
		}
		mayBeQuantity := strings.HasSuffix(strings.ToLower(key), "value") || key == "capacity" || key == "quantity"
		if mayBeQuantity && field.Type == index.String {
			field.Type = index.IntOrString
		}
	}
}

func (m *merger) addPair(pair index.Pair) {
	if !slices.ContainsFunc(m.facts.Resources, func(r index.Resource) bool { return r.Pair == pair }) {
		m.facts.Resources = append(m.facts.Resources, index.Resource{Pair: pair})
	}
}

const metaPackage = "k8s.io/apimachinery/pkg/apis/meta/v1"

func (m *merger) object(goType reflect.Type, name string) {
	if m.seen[name] {
		return
	}
	m.seen[name] = true
	schema, inProvider := m.facts.Types[name]
	if !inProvider {
		schema = &index.Schema{Name: name, Type: index.Object, Fields: map[string]*index.Schema{}}
		m.facts.Types[name] = schema
	}
	for _, field := range apidocs.Fields(goType) {
		value := m.value(field.Type)
		marks := m.markers.field(field.Owner, field.Name)
		if value.Name == "" {
			value.Default = marks.defaultValue
		}
		schema.Fields[field.Key] = value
		optional := marks.optional || !marks.required && strings.Contains(field.Tag.Get("json"), ",omit")
		// The modules are newer than the provider, and than the server that was measured.
		schema.Required = slices.DeleteFunc(schema.Required, func(key string) bool { return key == field.Key })
		if !optional {
			schema.Required = append(schema.Required, field.Key)
		}
	}
	slices.Sort(schema.Required)
}

// encodedAs lists the structs that JSON sees as a scalar.
var encodedAs = map[string]index.Type{
	"Quantity": index.Quantity, "IntOrString": index.IntOrString,
	"Time": index.String, "MicroTime": index.String, "Duration": index.String,
}

var scalarTypes = map[reflect.Kind]index.Type{
	reflect.Bool: index.Boolean, reflect.Float64: index.Number,
	reflect.Int: index.Integer, reflect.Int32: index.Integer, reflect.Int64: index.Integer,
}

func (m *merger) value(goType reflect.Type) *index.Schema {
	switch goType.Kind() {
	case reflect.Pointer:
		return m.value(goType.Elem())
	case reflect.String:
		return &index.Schema{Type: index.String, Enum: m.markers.constants(goType)}
	case reflect.Slice:
		if goType.Elem().Kind() == reflect.Uint8 {
			return &index.Schema{Type: index.String}
		}
		return &index.Schema{Type: index.Array, Items: m.value(goType.Elem())}
	case reflect.Map:
		return &index.Schema{Type: index.Object, Values: m.value(goType.Elem())}
	case reflect.Struct:
		if reflect.PointerTo(goType).Implements(reflect.TypeFor[json.Unmarshaler]()) {
			return &index.Schema{Type: encodedAs[goType.Name()]}
		}
		name := m.modules[goType.PkgPath()] + ":" + goType.Name()
		m.object(goType, name)
		return &index.Schema{Name: name}
	}
	return &index.Schema{Type: scalarTypes[goType.Kind()]}
}
