package stack

import (
	_ "embed" // the provider's table
	"slices"
	"strconv"
	"strings"
	"sync"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/spelling"
)

// Path leads to a field of an object. A list takes no step.
type Path []string

func (p Path) String() string { return strings.Join(p, ".") }

// parsePath reads one of Pulumi's property paths, such as spec.ports[*].name or metadata.labels["a"].
func parsePath(written string) Path {
	steps := strings.FieldsFunc(strings.ReplaceAll(written, "[*]", "[0]"), func(r rune) bool { return strings.ContainsRune(`.[]"`, r) })
	return slices.DeleteFunc(steps, func(step string) bool {
		_, err := strconv.Atoi(step)
		return err == nil
	})
}

// overlaps reports whether a change at one path may be a change at the other. Python spells some steps in snake_case.
func (p Path) overlaps(other Path) bool {
	for i := range min(len(p), len(other)) {
		if p[i] == "*" {
			return true // it may stand for a list's index, after which the steps no longer line up
		}
		if !spelling.SameLetters(p[i], other[i]) {
			return false
		}
	}
	return true
}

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
