package index

import (
	_ "embed" // the table of moves
	"slices"
	"strings"
	"sync"
)

// The head of the table describes its format.
//
//go:embed data/moves.txt
var moveTable string

// Action is the first word of a line in the table.
type Action string

// The actions.
const (
	MoveField     Action = "move"
	RemoveField   Action = "remove"
	MakeList      Action = "list"
	RespellValue  Action = "value"
	CutVersion    Action = "group"
	KeepDefault   Action = "keep"
	StateDefault  Action = "state"
	Warn          Action = "warn"
	LeaveToAuthor Action = "hand"
)

// Change is one step in moving a custom resource's body to another version.
type Change struct {
	// Action is what is done to the field at Path, and the Arguments depend on it.
	Action    Action
	Path      []string
	Arguments []string
	// Value, if set, is the only one of the field that the step is for.
	Value string
}

type move struct {
	from Pair
	to   string
}

var moves = sync.OnceValue(func() map[move][]Change {
	table := map[move][]Change{}
	var section []move
	for line := range strings.Lines(moveTable) {
		switch words := strings.Fields(strings.Trim(line, "[]\r\n")); {
		case len(words) == 0 || line[0] == '#':
		case line[0] == '[':
			section = movesOf(words)
			for _, one := range section {
				table[one] = slices.Clip(table[one]) // a section without steps still counts as compared
			}
		default:
			path, value, _ := strings.Cut(words[1], "=")
			change := Change{Action: Action(words[0]), Path: strings.Split(path, "."), Arguments: words[2:], Value: value}
			for _, one := range section {
				table[one] = append(table[one], change)
			}
		}
	}
	return table
})

func movesOf(heading []string) []move {
	arrow := slices.Index(heading, ">")
	firstKind := slices.IndexFunc(heading, func(word string) bool { return !strings.Contains(word, "/") })
	var all []move
	for _, apiVersion := range heading[:firstKind] {
		for _, kind := range heading[firstKind:arrow] {
			for _, to := range heading[arrow+1:] {
				all = append(all, move{Pair{apiVersion, kind}, to})
			}
		}
	}
	return all
}

// ChangesBetween lists what a custom resource's body needs to move to another apiVersion. It reports false if nobody has compared the two.
func ChangesBetween(from Pair, to string) ([]Change, bool) {
	changes, isCompared := moves()[move{from, to}]
	return changes, isCompared
}
