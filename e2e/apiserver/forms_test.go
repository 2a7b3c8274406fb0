//go:build apiserver

package apiserver

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/spelling"
)

var builtIn = index.New(index.Sources{})

func schemaOf(manifest object) *index.Schema { return builtIn.Lookup(pairOf(manifest)).Schema() }

// form is one of the ways in which people write an object.
type form struct {
	name, extension string
	write           func(manifest object) string
	// checkedDepth is how far down the language itself reports a key which the SDK's type requires.
	checkedDepth int
}

var forms = []form{
	{"typescript", ".ts", typedNode(`import * as k8s from "@pulumi/kubernetes";`), math.MaxInt},
	{"javascript", ".js", typedNode(`const k8s = require("@pulumi/kubernetes");`), 0},
	{"dicts", ".py", typedPython(false), 1},
	{"args", ".py", typedPython(true), math.MaxInt},
	{"objs", ".py", func(manifest object) string { text, _ := python.program(manifest); return text }, 0},
	{"yaml", ".py", inYAML, 0},
}

func classOf(typeName string) string {
	module, name, _ := strings.Cut(typeName, ":")
	group, version, _ := strings.Cut(module, "/")
	label, _, _ := strings.Cut(group, ".")
	return fmt.Sprintf("k8s.%s.%s.%s", label, version, name)
}

func bodyOf(manifest object) object {
	return without(without(manifest, location{"apiVersion"}), location{"kind"})
}

func typedNode(head string) func(object) string {
	return func(manifest object) string {
		body, _ := json.MarshalIndent(bodyOf(manifest), "", " ") // it came from YAML
		return fmt.Sprintf("%s\nnew %s(\"it\", %s);\n", head, classOf(schemaOf(manifest).Name), body)
	}
}

func typedPython(withClasses bool) func(object) string {
	return func(manifest object) string {
		schema, writer := schemaOf(manifest), pythonWriter{withClasses}
		return fmt.Sprintf("import pulumi_kubernetes as k8s\n%s(\"it\", %s)\n", classOf(schema.Name), writer.keywords(bodyOf(manifest), schema))
	}
}

type pythonWriter struct{ withClasses bool }

func pythonName(key string) string {
	if slices.Contains([]string{"from", "except", "exec"}, key) {
		return key + "_"
	}
	return spelling.SnakeCase(strings.ReplaceAll(key, "-", "_"))
}

func (w pythonWriter) keywords(value object, schema *index.Schema) string {
	var arguments []string
	for _, key := range keysOf(value) {
		arguments = append(arguments, pythonName(key)+"="+w.value(value[key], schema.Field(key)))
	}
	return strings.Join(arguments, ",\n")
}

func (w pythonWriter) value(value any, schema *index.Schema) string {
	var items []string
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			items = append(items, w.value(item, schema.Items))
		}
		return "[" + strings.Join(items, ", ") + "]"
	case object:
		if w.withClasses && schema.Name != "" {
			return classOf(schema.Name) + "Args(" + w.keywords(value, schema) + ")"
		}
		for _, key := range keysOf(value) {
			written := key
			if schema.Fields[key] != nil {
				written = pythonName(key)
			}
			items = append(items, python.scalar(written)+": "+w.value(value[key], schema.Field(key)))
		}
		return "{" + strings.Join(items, ",\n") + "}"
	}
	return python.scalar(value)
}

func inYAML(manifest object) string {
	document, _ := yaml.Marshal(manifest) // it came from YAML
	return fmt.Sprintf("import pulumi_kubernetes as k8s\nk8s.yaml.v2.ConfigGroup(\"it\", yaml=r\"\"\"\n%s\"\"\")\n", document)
}
