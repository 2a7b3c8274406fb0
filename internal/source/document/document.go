// Package document reads YAML and JSON into one sort of tree, which keeps each value's spelling and its line.
package document

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Parse reads one document. It gives nil for an empty one.
func Parse(data []byte) (*yaml.Node, error) {
	if json.Valid(data) { // a parser of YAML refuses some of JSON's escapes
		reader := &jsonReader{Decoder: json.NewDecoder(bytes.NewReader(data)), data: data, line: 1}
		reader.UseNumber()
		return reader.node()
	}
	var root yaml.Node
	if err := yaml.Unmarshal(data, &root); err != nil || len(root.Content) == 0 {
		return nil, err
	}
	return root.Content[0], nil
}

// Entry finds a key in a mapping, or gives nil twice.
func Entry(mapping *yaml.Node, name string) (key, value *yaml.Node) {
	mapping = followed(mapping)
	if mapping == nil || mapping.Kind != yaml.MappingNode {
		return nil, nil
	}
	for i := 0; i+1 < len(mapping.Content); i += 2 {
		if mapping.Content[i].Value == name {
			return mapping.Content[i], followed(mapping.Content[i+1])
		}
	}
	return nil, nil
}

// Member follows keys through mappings. It gives nil if one is not there.
func Member(node *yaml.Node, path ...string) *yaml.Node {
	for _, name := range path {
		_, node = Entry(node, name)
	}
	return node
}

// Text is the scalar at a path, or empty.
func Text(node *yaml.Node, path ...string) string {
	if found := Member(node, path...); found != nil {
		return found.Value
	}
	return ""
}

// MayHaveEntry reports whether some documents have a text under a key, at any depth. What does not parse may, if it has the text at all.
func MayHaveEntry(source, key, text string) bool {
	if !strings.Contains(source, text) {
		return false
	}
	for decoder := yaml.NewDecoder(strings.NewReader(source)); ; {
		var root yaml.Node
		if err := decoder.Decode(&root); err != nil {
			return !errors.Is(err, io.EOF)
		}
		if hasEntry(&root, key, text) {
			return true
		}
	}
}

// hasEntry also takes a longer key, such as secretName, and a text of several lines, which may be a document itself.
func hasEntry(node *yaml.Node, key, text string) bool {
	if strings.Contains(node.Value, "\n") {
		return strings.Contains(node.Value, text)
	}
	for i, inner := range node.Content {
		isUnderKey := node.Kind == yaml.MappingNode && i%2 == 1 && strings.HasSuffix(strings.ToLower(node.Content[i-1].Value), strings.ToLower(key))
		if isUnderKey && followed(inner).Value == text || hasEntry(inner, key, text) {
			return true
		}
	}
	return false
}

func followed(node *yaml.Node) *yaml.Node {
	if node != nil && node.Alias != nil {
		return node.Alias
	}
	return node
}

type jsonReader struct {
	*json.Decoder
	data []byte
	// line is that of the offset counted.
	line, counted int
}

func (r *jsonReader) node() (*yaml.Node, error) {
	token, err := r.Token()
	if err != nil {
		return nil, err
	}
	offset := int(r.InputOffset())
	r.line += bytes.Count(r.data[r.counted:offset], []byte("\n"))
	r.counted = offset
	node := &yaml.Node{Kind: yaml.ScalarNode, Line: r.line, Value: fmt.Sprint(token)}
	switch token.(type) {
	case json.Delim:
		return node, r.fill(node)
	case string:
		node.Tag, node.Style = "!!str", yaml.DoubleQuotedStyle
	case bool:
		node.Tag = "!!bool"
	case json.Number:
		node.Tag = "!!int"
		if strings.ContainsAny(node.Value, ".eE") {
			node.Tag = "!!float"
		}
	default:
		node.Tag, node.Value = "!!null", "null"
	}
	return node, nil
}

// fill reads what follows an opening bracket.
func (r *jsonReader) fill(node *yaml.Node) error {
	node.Kind, node.Tag = yaml.SequenceNode, "!!seq"
	if node.Value == "{" {
		node.Kind, node.Tag = yaml.MappingNode, "!!map"
	}
	node.Value = ""
	for r.More() {
		item, err := r.node()
		if err != nil {
			return err
		}
		node.Content = append(node.Content, item)
	}
	_, err := r.Token()
	return err
}
