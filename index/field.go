package index

import (
	_ "embed" // the generated table
	"iter"
	"maps"
	"sync"
)

//go:embed data/fields.tsv
var fieldTable string

// FieldLife says which releases have a field of a built-in type. Zero means no bound.
// A field counts from its first release, in which it may still be behind a feature gate.
type FieldLife struct{ Introduced, RemovedIn Release }

// Covers reports whether a release has the field.
func (l FieldLife) Covers(release Release) bool {
	return release >= l.Introduced && (l.RemovedIn == 0 || release < l.RemovedIn)
}

var fieldLives = sync.OnceValue(func() map[string]map[string]FieldLife {
	lives := map[string]map[string]FieldLife{}
	for row := range tableRows(fieldTable) {
		if lives[row[0]] == nil {
			lives[row[0]] = map[string]FieldLife{}
		}
		lives[row[0]][row[1]] = FieldLife{optionalRelease(row[2]), optionalRelease(row[3])}
	}
	return lives
})

// LifeOf describes a field of the type with a Schema's Name.
func LifeOf(typeName, field string) FieldLife { return fieldLives()[typeName][field] }

// DatedFields yields the fields of a type that some release lacks.
func DatedFields(typeName string) iter.Seq2[string, FieldLife] {
	return maps.All(fieldLives()[typeName])
}
