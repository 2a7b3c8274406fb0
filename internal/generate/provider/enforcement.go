package main

import (
	_ "embed" // the measured table
	"fmt"
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
)

// enforcement says what a real API server does about each required field and each enum.
// The API's own markers claim more than it enforces. TestEnforcement in e2e/apiserver measures the table.
//
//go:embed enforcement.tsv
var enforcement string

// applyEnforcement waives every required field and opens every enum, but for those that the table
// shows to be enforced. So what was not measured cannot cause a false alarm.
func applyEnforcement(types map[string]*index.Schema, table string) error {
	for _, schema := range types {
		relax(schema)
	}
	_, rows, _ := strings.Cut(table, "\n")
	for line := range strings.Lines(rows) {
		if err := applyRow(types, strings.Split(strings.TrimRight(line, "\r\n"), "\t")); err != nil {
			return fmt.Errorf("enforcement.tsv: %w", err)
		}
	}
	return nil
}

func relax(schema *index.Schema) {
	if schema == nil {
		return
	}
	schema.Waived = slices.Clone(schema.Required)
	schema.Open = schema.Open || schema.Enum != nil
	for _, field := range schema.Fields {
		relax(field)
	}
	relax(schema.Items)
	relax(schema.Values)
}

func applyRow(types map[string]*index.Schema, row []string) error {
	if len(row) < 5 {
		return fmt.Errorf("the row %q is too short", row)
	}
	owner := types[row[0]]
	key, constraint := row[1], row[2]
	enforced := row[3] == "enforced"
	field := owner.Field(key).Element()
	switch {
	case field == nil:
		return fmt.Errorf("%s has no field %s", row[0], key)
	case constraint == "required":
		owner.Waived = slices.DeleteFunc(owner.Waived, func(name string) bool { return enforced && name == key })
	case constraint == "enum" && field.Enum != nil:
		field.Open = !enforced
		// The server may support a value that has no constant of the field's type.
		values := slices.Concat(field.Enum, strings.Fields(row[4]))
		slices.Sort(values)
		field.Enum = slices.Compact(values)
	default:
		return fmt.Errorf("%s.%s has no constraint %q", row[0], key, constraint)
	}
	return nil
}
