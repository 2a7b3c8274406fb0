// Package crdfile reads CustomResourceDefinitions from YAML and JSON text.
package crdfile

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"pulumi-k8s-ls/index"
)

// Marker is in every text that holds a CRD.
const Marker = "CustomResourceDefinition"

var (
	separator = regexp.MustCompile(`(?m)^---([ \t].*)?\r?$`)
	errorLine = regexp.MustCompile(`^yaml: line (\d+): `)
)

// Read lists the CRD versions in a text of one or more documents, each a CRD or a List of them.
// A document that cannot be read hides no other: the error is the first one met.
func Read(data []byte) ([]index.Definition, error) {
	var definitions []index.Definition
	var firstErr error
	start, line := 0, 0
	for _, end := range append(separator.FindAllIndex(data, -1), []int{len(data)}) {
		document := data[start:end[0]]
		if bytes.Contains(document, []byte(Marker)) {
			found, err := readDocument(document, line)
			definitions = append(definitions, found...)
			if firstErr == nil {
				firstErr = err
			}
		}
		start, line = end[0], line+bytes.Count(document, []byte("\n"))
	}
	return definitions, firstErr
}

var (
	templateLine = regexp.MustCompile(`(?m)^[ \t]*\{\{.*\}\}[ \t]*\r?$`)
	templateHole = regexp.MustCompile(`\{\{.*?\}\}`)
)

// ReadTemplate is Read for the Helm templates in which some makers keep their CRDs, whose holes are in labels and annotations.
func ReadTemplate(data []byte) ([]index.Definition, error) {
	definitions, err := Read(data)
	if err != nil && bytes.Contains(data, []byte("{{")) {
		return Read(templateHole.ReplaceAll(templateLine.ReplaceAll(data, nil), []byte("x")))
	}
	return definitions, err
}

func readDocument(document []byte, linesBefore int) ([]index.Definition, error) {
	var root yaml.Node
	if err := yaml.Unmarshal(document, &root); err != nil {
		return nil, relocate(err, linesBefore)
	}
	if len(root.Content) == 0 {
		return nil, nil
	}
	nodes := root.Content
	if items := child(nodes[0], "items"); items != nil {
		nodes = items.Content
	}
	var definitions []index.Definition
	for _, node := range nodes {
		if kind := child(node, "kind"); kind == nil || kind.Value != Marker {
			continue
		}
		var crd map[string]any
		if err := node.Decode(&crd); err != nil { // the library refuses excessive aliasing here
			return definitions, relocate(err, linesBefore)
		}
		for _, definition := range index.ReadCRD(crd) {
			definition.Line = linesBefore + nameLine(node)
			definitions = append(definitions, definition)
		}
	}
	return definitions, nil
}

// nameLine is the line of spec.names.kind, where go to definition lands.
func nameLine(crd *yaml.Node) int {
	if name := child(child(child(crd, "spec"), "names"), "kind"); name != nil {
		return name.Line
	}
	return crd.Line
}

func child(node *yaml.Node, key string) *yaml.Node {
	if node == nil || node.Kind != yaml.MappingNode {
		return nil
	}
	for i := 0; i+1 < len(node.Content); i += 2 {
		if node.Content[i].Value == key {
			return node.Content[i+1]
		}
	}
	return nil
}

// relocate makes an error count lines from the start of the file, not of its document.
func relocate(err error, linesBefore int) error {
	match := errorLine.FindStringSubmatch(err.Error())
	if match == nil {
		return errors.New(strings.TrimPrefix(err.Error(), "yaml: "))
	}
	line, _ := strconv.Atoi(match[1])
	return fmt.Errorf("line %d: %s", linesBefore+line, err.Error()[len(match[0]):])
}
