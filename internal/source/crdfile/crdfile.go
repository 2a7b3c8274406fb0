// Package crdfile reads CustomResourceDefinitions from YAML and JSON text.
package crdfile

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/source/document"
)

// MaxSize bounds a file that may hold CRDs.
const MaxSize = 64 << 20

// Marker is in every text that holds a CRD.
const Marker = "CustomResourceDefinition"

// listKind is that of an API server's answer, whose items have none of their own.
const listKind = Marker + "List"

var (
	separator = regexp.MustCompile(`(?m)^---([ \t].*)?\r?$`)
	errorLine = regexp.MustCompile(`^yaml: line (\d+): `)
)

// Read lists the CRD versions in a text of one or more documents, each a CRD or a List of them.
// A document that cannot be read hides no other: the error is the first one met.
func Read(data []byte) (definitions []index.Definition, err error) {
	err = eachCRD(data, func(node *yaml.Node, linesBefore int) error {
		var crd map[string]any
		settle(node)
		if err := node.Decode(&crd); err != nil { // the library refuses excessive aliasing here
			return err
		}
		crd["kind"] = Marker
		for _, definition := range index.ReadCRD(crd) {
			definition.Line = linesBefore + nameLine(node)
			definitions = append(definitions, definition)
		}
		return nil
	})
	return definitions, err
}

type visitor func(crd *yaml.Node, linesBefore int) error

func eachCRD(data []byte, visit visitor) (firstErr error) {
	if isOtherJSON(data) {
		return nil
	}
	start, line := 0, 0
	for _, end := range append(separator.FindAllIndex(data, -1), []int{len(data)}) {
		one := data[start:end[0]]
		if bytes.Contains(one, []byte(Marker)) {
			firstErr = cmp.Or(firstErr, eachInDocument(one, line, visit))
		}
		start = end[0]
		line += bytes.Count(one, []byte("\n"))
	}
	return firstErr
}

// isOtherJSON spares the tree of a large file that only mentions a CRD, as a stack's export does.
func isOtherJSON(data []byte) bool {
	var top struct {
		Kind  string
		Items []struct{ Kind string }
	}
	if _, isBroken := errors.AsType[*json.SyntaxError](json.Unmarshal(data, &top)); isBroken {
		return false
	}
	return top.Kind != Marker && top.Kind != listKind && !slices.Contains(top.Items, struct{ Kind string }{Marker})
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

func eachInDocument(data []byte, linesBefore int, visit visitor) error {
	root, err := document.Parse(data)
	if err != nil {
		return relocate(err, linesBefore)
	}
	nodes := []*yaml.Node{root}
	if items := document.Member(root, "items"); items != nil {
		nodes = items.Content
	}
	for _, node := range nodes {
		isListed := node != root && node.Kind == yaml.MappingNode && document.Text(root, "kind") == listKind
		if !isListed && document.Text(node, "kind") != Marker {
			continue
		}
		if err := visit(node, linesBefore); err != nil {
			return relocate(err, linesBefore)
		}
	}
	return nil
}

// nameLine is the line of spec.names.kind, where go to definition lands.
func nameLine(crd *yaml.Node) int {
	return cmp.Or(document.Member(crd, "spec", "names", "kind"), crd).Line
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
