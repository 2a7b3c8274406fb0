package crdfile

import (
	"cmp"

	"go.yaml.in/yaml/v3"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/source/document"
	"pulumi-k8s-ls/internal/walk"
)

// FieldLine finds where a CRD's file defines the field at a path. It gives the kind's own line if it cannot tell.
func FieldLine(kind *index.Kind, path []string) int {
	source, _ := walk.ReadText(kind.File, MaxSize) // what cannot be read has no fields
	line := kind.Line
	_ = eachCRD([]byte(source), func(crd *yaml.Node, linesBefore int) error {
		if linesBefore+nameLine(crd) == kind.Line {
			line = linesBefore + lineBelow(schemaOf(crd, kind.Version()), path, nameLine(crd))
		}
		return nil
	})
	return line
}

func schemaOf(crd *yaml.Node, version string) *yaml.Node {
	if versions := document.Member(crd, "spec", "versions"); versions != nil {
		for _, one := range versions.Content {
			if own := document.Member(one, "schema", "openAPIV3Schema"); own != nil && document.Text(one, "name") == version {
				return own
			}
		}
	}
	return document.Member(crd, "spec", "validation", "openAPIV3Schema")
}

// lineBelow is that of the deepest field of a path that a schema names. Lists and maps are looked through.
func lineBelow(schema *yaml.Node, path []string, line int) int {
	const maxSteps = 1000 // aliases may go round
	for step := 0; schema != nil && len(path) > 0 && step < maxSteps; step++ {
		if key, field := document.Entry(document.Member(schema, "properties"), path[0]); key != nil {
			schema, path = field, path[1:]
			line = key.Line
		} else {
			schema = cmp.Or(document.Member(schema, "items"), document.Member(schema, "additionalProperties"))
		}
	}
	return line
}
