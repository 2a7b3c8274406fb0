package main

import (
	"reflect"

	"pulumi-k8s-ls/index"
)

// record adds what a value is from a release on, and gives its history. That is nil for a value that has never been there.
// From is none for the release in which the value around it first appears.
func record(history *index.History, schema *index.Schema, from index.OperatorRelease) *index.History {
	if history == nil && schema == nil {
		return nil
	}
	form := formOf(schema)
	innerFrom := from
	if history == nil {
		history = &index.History{Fields: map[string]*index.History{}}
		innerFrom = index.OperatorRelease{}
	}
	if len(history.Forms) == 0 || !reflect.DeepEqual(history.Forms[len(history.Forms)-1].Schema, form) {
		history.Forms = append(history.Forms, index.Form{From: from, Schema: form})
	}
	if schema == nil {
		return history
	}
	history.Items = record(history.Items, schema.Items, innerFrom)
	history.Values = record(history.Values, schema.Values, innerFrom)
	for name, field := range history.Fields {
		if schema.Fields[name] == nil {
			record(field, nil, innerFrom)
		}
	}
	for name, field := range schema.Fields {
		history.Fields[name] = record(history.Fields[name], field, innerFrom)
	}
	return history
}

func formOf(schema *index.Schema) *index.Schema {
	if schema == nil {
		return nil
	}
	form := *schema
	form.Fields, form.Items, form.Values = nil, nil, nil
	return &form
}
