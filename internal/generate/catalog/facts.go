package main

import (
	"regexp"

	"pulumi-k8s-ls/index"
)

// shortScalar is the JSON text of a number, a boolean, or a string too short and plain to be prose.
var shortScalar = regexp.MustCompile(`^(true|false|-?[0-9][0-9.e+-]*|"[^\s\\]{0,64}")$`)

// keepFacts reduces a kind's schema to names, types, enums, required fields, limits and short defaults.
func keepFacts(root *index.Schema) {
	if root == nil {
		return
	}
	// The index supplies these three itself, and programs do not write a status.
	for _, name := range []string{"apiVersion", "kind", "metadata"} {
		delete(root.Fields, name)
	}
	if root.Fields["status"] != nil {
		root.Fields["status"] = &index.Schema{Type: index.Object, Open: true, Default: root.Fields["status"].Default}
	}
	dropProse(root)
}

func dropProse(schema *index.Schema) {
	if schema == nil {
		return
	}
	// A default satisfies "required", and must go on doing so once it is dropped.
	for _, name := range schema.Required {
		if field := schema.Fields[name]; field != nil && field.Default != "" && !shortScalar.MatchString(field.Default) {
			schema.Waived = append(schema.Waived, name)
		}
	}
	schema.Description = ""
	if limits := schema.Limits; limits != nil {
		limits.Rules = nil
		limits.Combined = ""
		if limits.IsEmpty() {
			schema.Limits = nil
		}
	}
	if !shortScalar.MatchString(schema.Default) {
		schema.Default = ""
	}
	for _, field := range schema.Fields {
		dropProse(field)
	}
	dropProse(schema.Items)
	dropProse(schema.Values)
}
