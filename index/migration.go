package index

import (
	_ "embed" // the migration table
	"sync"
)

//go:embed data/migration.tsv
var migrationTable string

// Effort says how much changes between a pair and its replacement.
type Effort string

// The efforts. The empty one means that nobody has compared the two.
const (
	Rename           Effort = "rename"
	RenameWithCaveat Effort = "rename-with-caveat"
	NewBody          Effort = "body"
)

// Migration describes the move from a removed pair to the last version of its line.
type Migration struct {
	To     string
	Effort Effort
	// Changes says in words what differs.
	Changes string
}

var migrations = sync.OnceValue(func() map[Pair]Migration {
	table := map[Pair]Migration{}
	for row := range tableRows(migrationTable) {
		table[Pair{row[0], row[1]}] = Migration{To: row[2], Effort: Effort(row[3]), Changes: row[4]}
	}
	return table
})

// MigrationBetween describes a move between two versions of a kind. An older target may need one that
// stops short of the table's, whose effort follows from the rows of both ends.
func MigrationBetween(from, to Pair) Migration {
	first, rest := migrations()[from], migrations()[to]
	switch {
	case first.To == to.APIVersion:
		return first
	case first.Effort == "" || first.To != rest.To:
		return Migration{To: to.APIVersion}
	case rest.Effort == Rename:
		first.To = to.APIVersion
		return first
	case first.Effort == rest.Effort && first.Changes == rest.Changes:
		return Migration{To: to.APIVersion, Effort: Rename}
	}
	return Migration{To: to.APIVersion, Changes: first.Changes}
}
