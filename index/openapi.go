package index

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
)

// maxSchemaDepth bounds recursion. Real CRDs stay below 30 levels; deeper parts accept anything.
const maxSchemaDepth = 100

// ReadOpenAPI converts a decoded structural schema, as a CRD holds it.
// With keepsUnknown, no level prunes the fields that it does not name.
func ReadOpenAPI(node map[string]any, keepsUnknown bool) *Schema {
	return openAPIReader{keepsUnknown}.read(node, 0)
}

type openAPIReader struct{ keepsUnknown bool }

func (r openAPIReader) read(value any, depth int) *Schema {
	node := mapping(value)
	if node == nil || depth > maxSchemaDepth || node[OpaqueKey] != nil {
		return &Schema{}
	}
	schema := &Schema{Description: text(node["description"]), Limits: readLimits(node)}
	if value, ok := node["default"]; ok {
		encoded, _ := json.Marshal(value) // an odd default still counts as one
		schema.Default = cmp.Or(string(encoded), "null")
	}
	switch declared := Type(text(node["type"])); {
	case extension(node, "int-or-string") || node["format"] == "int-or-string":
		schema.Type = IntOrString
	case declared == Object || declared == Any && node["properties"] != nil:
		r.readObject(schema, node, depth)
		schema.Typeless = declared == Any && (r.keepsUnknown || extension(node, "preserve-unknown-fields"))
	case declared == Array:
		schema.Type = Array
		schema.Items = r.read(node["items"], depth+1)
		if element := schema.Element(); extension(node, "preserve-unknown-fields") && element.Type == Object {
			element.Open = true
		}
	case slices.Contains([]Type{String, Integer, Number, Boolean}, declared):
		schema.Type = declared
		schema.Formatted = declared == String && node["format"] != nil
		if declared == String || declared == Integer {
			schema.Enum = scalars(node["enum"])
		}
	}
	return schema
}

func (r openAPIReader) readObject(schema *Schema, node map[string]any, depth int) {
	properties := mapping(node["properties"])
	schema.Type = Object
	schema.Required = scalars(node["required"])
	schema.Open = r.keepsUnknown || extension(node, "preserve-unknown-fields") || isOpaque(node["properties"])
	schema.Fields = make(map[string]*Schema, len(properties))
	for name, property := range properties {
		if name != OpaqueKey {
			schema.Fields[name] = r.read(property, depth+1)
		}
		if isOpaque(property) && slices.Contains(schema.Required, name) {
			schema.Waived = append(schema.Waived, name) // it may have a default
		}
	}
	slices.Sort(schema.Waived)
	if values := node["additionalProperties"]; mayBeTrue(values) {
		schema.Values = r.read(values, depth+1)
	}
	if extension(node, "embedded-resource") {
		schema.embedResource()
	}
}

// embedResource adds the fields that every resource has, and keeps what the CRD says of them.
func (s *Schema) embedResource() {
	s.Required = slices.Compact(slices.Sorted(slices.Values(append(s.Required, "apiVersion", "kind"))))
	for _, name := range []string{"apiVersion", "kind"} {
		s.Fields[name] = cmp.Or(s.Fields[name], &Schema{Type: String})
		s.Fields[name].Description = "" // a server's OpenAPI writes its own over the CRD's
	}
	s.Fields["metadata"] = &Schema{Type: Object, Open: true}
}

// extension reads an x-kubernetes flag.
func extension(node map[string]any, name string) bool { return mayBeTrue(extensionValue(node, name)) }

// extensionValue also knows the SDK's spelling, with underscores.
func extensionValue(node map[string]any, name string) any {
	key := "x-kubernetes-" + name
	if value := node[key]; value != nil {
		return value
	}
	return node[strings.ReplaceAll(key, "-", "_")]
}
