package chart

import (
	"cmp"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	asjson "sigs.k8s.io/yaml"

	"pulumi-k8s-ls/index"
)

func anyObject() *index.Schema {
	return &index.Schema{Type: index.Object, Open: true, Fields: map[string]*index.Schema{}}
}

// readValues describes values.yaml, with the comment above each key and its value as the default.
func readValues(content []byte) (*index.Schema, map[string]any, error) {
	var defaults map[string]any
	if err := asjson.Unmarshal(content, &defaults); err != nil { // as Helm reads it
		return nil, nil, err
	}
	var root yaml.Node
	if err := yaml.Unmarshal(content, &root); err != nil {
		return nil, nil, err
	}
	var top *yaml.Node
	if len(root.Content) > 0 {
		top = root.Content[0]
	}
	schema := describeObject(defaults, top)
	describeParameters(schema, string(content))
	return schema, defaults, nil
}

// parameterComment is how Bitnami's charts describe a value, often far above it.
var parameterComment = regexp.MustCompile(`(?m)^[ \t]*#+ @param (\S+) +(?:\[[^\]\n]*\] +)?(.*\S)`)

func describeParameters(schema *index.Schema, content string) {
	for _, comment := range parameterComment.FindAllStringSubmatch(content, -1) {
		if value := schema.At(strings.Split(comment[1], ".")); value != nil && value.Description == "" {
			value.Description = comment[2]
		}
	}
}

func describeObject(object map[string]any, node *yaml.Node) *index.Schema {
	keys, values := map[string]*yaml.Node{}, map[string]*yaml.Node{}
	if node != nil && node.Kind == yaml.MappingNode {
		for pair := range slices.Chunk(node.Content, 2) {
			keys[pair[0].Value], values[pair[0].Value] = pair[0], pair[1]
		}
	}
	schema := anyObject()
	for key, value := range object {
		schema.Fields[key] = describe(value, values[key])
		if keys[key] != nil {
			schema.Fields[key].Description = commentText(cmp.Or(keys[key].HeadComment, values[key].LineComment))
		}
	}
	return schema
}

func describe(value any, node *yaml.Node) *index.Schema {
	schema := &index.Schema{}
	switch value := value.(type) {
	case map[string]any:
		schema = describeObject(value, node)
		if len(value) > 0 {
			return schema
		}
	case []any:
		schema.Type = index.Array
		schema.Items = describeItems(value, node)
	case string:
		schema.Type = index.String
	case bool:
		schema.Type = index.Boolean
	case float64:
		schema.Type = index.Number
	}
	encoded, _ := json.Marshal(value) // it was decoded from JSON
	schema.Default = string(encoded)
	return schema
}

// describeItems has the keys of all the objects in a list. It is nil if there is none.
func describeItems(items []any, node *yaml.Node) (schema *index.Schema) {
	for i, item := range items {
		var own *yaml.Node
		if node != nil && len(node.Content) == len(items) {
			own = node.Content[i]
		}
		if object, isObject := item.(map[string]any); isObject {
			schema = joined(schema, describeObject(object, own))
		}
	}
	return schema
}

// commentText is the last paragraph of a comment, without the marks of YAML and of the tools that make a chart's README.
func commentText(comment string) string {
	paragraphs := strings.Split(strings.TrimSpace(comment), "\n\n")
	var lines []string
	for line := range strings.Lines(paragraphs[len(paragraphs)-1]) {
		line = strings.TrimPrefix(strings.TrimSpace(strings.TrimLeft(line, "#")), "-- ")
		if rest, isParameter := strings.CutPrefix(line, "@param "); isParameter {
			_, line, _ = strings.Cut(rest, " ")
		}
		if line != "" && !strings.HasPrefix(line, "@") {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, "\n")
}

// joined describes a value that two charts speak of. The first may be nil, and wins.
func joined(own, other *index.Schema) *index.Schema {
	if own == nil || own.Type == index.Any && own.Description == "" {
		return other
	}
	both := *own
	both.Description = cmp.Or(own.Description, other.Description)
	if len(other.Fields) > 0 {
		both.Type = index.Object
		both.Open = true
		both.Fields = map[string]*index.Schema{}
		maps.Copy(both.Fields, own.Fields)
	}
	for name, field := range other.Fields {
		both.Fields[name] = joined(own.Fields[name], field)
	}
	return &both
}

// coalesced lays values over defaults, as Helm does: objects are merged, and a null removes its key.
func coalesced(values, defaults map[string]any) map[string]any {
	merged := map[string]any{}
	maps.Copy(merged, defaults)
	for key, value := range values {
		given, isObject := value.(map[string]any)
		fallback, hasObject := defaults[key].(map[string]any)
		_, hasDefault := defaults[key]
		switch {
		case value == nil && hasDefault:
			delete(merged, key)
		case isObject && hasObject:
			merged[key] = coalesced(given, fallback)
		default:
			merged[key] = value
		}
	}
	return merged
}

// Sets reports whether a file of values has something at a path, or in place of an object above it.
func Sets(source string, path []string) bool {
	var value any
	if yaml.Unmarshal([]byte(source), &value) != nil || value == nil {
		return false
	}
	for _, key := range path {
		object, isObject := value.(map[string]any)
		if !isObject {
			return true
		}
		inner, isSet := object[key]
		if !isSet {
			return false
		}
		value = inner
	}
	return true
}
