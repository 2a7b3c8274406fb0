package stack

import (
	_ "embed" // the provider's table
	"slices"
	"strings"
	"sync"

	"pulumi-k8s-ls/index"
)

//go:embed replacements.tsv
var replacementTable string

var everyKind = index.Pair{APIVersion: "*", Kind: "*"}

var replacements = sync.OnceValue(func() map[index.Pair][]Path {
	table := map[index.Pair][]Path{}
	for line := range strings.Lines(replacementTable) {
		if row := strings.Fields(line); row[0] != "#" {
			pair := index.Pair{APIVersion: row[0], Kind: row[1]}
			table[pair] = append(table[pair], parsePath(row[2]))
		}
	}
	return table
})

// fixedFields lists the fields that the provider does not change in place. A patch changes all but its object's name.
func fixedFields(pair index.Pair, isPatch bool) []Path {
	if isPatch {
		return replacements()[everyKind]
	}
	return slices.Concat(replacements()[everyKind], replacements()[pair])
}
