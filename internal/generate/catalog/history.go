package main

import (
	"reflect"
	"slices"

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

// dropOwnPatterns takes from a wider channel the patterns that the usual one has never had for the same value, since one history serves both.
func dropOwnPatterns(wider, usual *index.History) {
	if wider == nil || usual == nil {
		return
	}
	for _, form := range wider.Forms {
		isShared := func(other index.Form) bool { return patternOf(other) == patternOf(form) }
		if patternOf(form) != "" && !slices.ContainsFunc(usual.Forms, isShared) {
			form.Schema.Limits.Pattern = ""
		}
	}
	dropOwnPatterns(wider.Items, usual.Items)
	dropOwnPatterns(wider.Values, usual.Values)
	for name, field := range wider.Fields {
		dropOwnPatterns(field, usual.Fields[name])
	}
}

func patternOf(form index.Form) string {
	if form.Schema == nil || form.Schema.Limits == nil {
		return ""
	}
	return form.Schema.Limits.Pattern
}
