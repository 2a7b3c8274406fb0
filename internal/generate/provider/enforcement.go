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

func applyEnforcement(facts *index.ProviderFacts) error {
	_, rows, _ := strings.Cut(enforcement, "\n")
	for line := range strings.Lines(rows) {
		row := strings.Split(strings.TrimRight(line, "\r\n"), "\t")
		owner, key, constraint, enforced := facts.Types[row[0]], row[1], row[2], row[3] == "enforced"
		if owner.Field(key) == nil {
			return fmt.Errorf("enforcement.tsv: %s has no field %s", row[0], key)
		}
		if constraint == "required" {
			owner.Waived = slices.DeleteFunc(owner.Waived, func(name string) bool { return name == key })
			if !enforced {
				owner.Waived = append(owner.Waived, key)
				slices.Sort(owner.Waived)
			}
			continue
		}
		enum := owner.Fields[key].Element()
		enum.Open = !enforced
		values := append(slices.Clone(enum.Enum), strings.Fields(row[4])...)
		slices.Sort(values)
		enum.Enum = slices.Compact(values)
	}
	return nil
}
