package crdfile

import (
	"slices"
	"strconv"

	"go.yaml.in/yaml/v3"

	"pulumi-k8s-ls/internal/source/document"
)

// settle does what turning YAML into JSON does: a date, or a key such as 404, becomes a text, and of a repeated key the last counts.
func settle(node *yaml.Node) {
	if node.Tag == "!!timestamp" {
		node.Tag = "!!str"
	}
	if node.Kind == yaml.MappingNode {
		node.Content = settled(node.Content)
		settleFlags(node)
	}
	for _, inner := range node.Content {
		settle(inner)
	}
}

// settled takes the keys and values of a mapping, in turn.
func settled(entries []*yaml.Node) []*yaml.Node {
	kept, places := entries[:0], map[string]int{}
	for entry := range slices.Chunk(entries, 2) {
		key, value := entry[0], entry[1]
		if key.Kind == yaml.ScalarNode && key.Tag != "!!merge" {
			if earlier, isRepeated := places[key.Value]; isRepeated {
				kept[earlier+1] = value
				continue
			}
			key.Tag, places[key.Value] = "!!str", len(kept)
		}
		kept = append(kept, key, value)
	}
	return kept
}

var flags = []string{
	"served", "deprecated", "preserveUnknownFields", "nullable", "additionalProperties", "exclusiveMinimum", "exclusiveMaximum",
	"x-kubernetes-preserve-unknown-fields", "x-kubernetes-embedded-resource", "x-kubernetes-int-or-string",
}

// settleFlags reads a word such as yes as Kubernetes does, where a boolean belongs. The library only does so if it is asked for one.
func settleFlags(mapping *yaml.Node) {
	for entry := range slices.Chunk(mapping.Content, 2) {
		key, value := entry[0].Value, entry[1]
		isFlag := slices.Contains(flags, key) || key == "default" && document.Text(mapping, "type") == "boolean"
		if flag := false; isFlag && value.Tag == "!!str" && value.Decode(&flag) == nil {
			value.Tag, value.Value = "!!bool", strconv.FormatBool(flag)
		}
	}
}
