package index

import (
	_ "embed" // the table of keys
	"strings"
	"sync"
)

var (
	//go:embed data/keys.tsv
	keyTable string
	//go:embed data/annotations.txt
	annotationTable string
)

// Key is a well-known key of a label, an annotation or a taint.
type Key struct {
	Name string
	// Places lists where it belongs: label, node-label, annotation or taint.
	Places []string
	// Kinds lists the only ones that it is usual on, if there are such.
	Kinds   []string
	Summary string
	// Successor is another key, or the path of a field. It is there from the release in Since on.
	Successor string
	Since     Release
}

var wellKnownKeys = sync.OnceValue(func() []Key {
	var keys []Key
	for row := range tableRows(keyTable) {
		keys = append(keys, Key{Name: row[0], Places: strings.Fields(row[1]), Successor: row[2], Since: optionalRelease(row[3]), Summary: row[4]})
	}
	return append(keys, controllersKeys()...)
})

func controllersKeys() (keys []Key) {
	var prefix string
	like := Key{Places: []string{"annotation"}}
	for line := range strings.Lines(annotationTable) {
		heading, reader, isHeading := strings.Cut(strings.TrimPrefix(line, "["), "]")
		switch {
		case strings.HasPrefix(line, "#"):
		case isHeading:
			words := strings.Fields(heading)
			prefix, like.Kinds, like.Summary = words[0], words[1:], "Read by "+strings.TrimSpace(reader)+"."
		default:
			for name := range strings.FieldsSeq(line) {
				like.Name = prefix + "/" + name
				keys = append(keys, like)
			}
		}
	}
	return keys
}

var keysByName = sync.OnceValue(func() map[string]*Key {
	keys, byName := wellKnownKeys(), map[string]*Key{}
	for i := range keys {
		byName[keys[i].Name] = &keys[i]
	}
	return byName
})

// WellKnownKeys lists the keys that Pulumi, Kubernetes and common controllers give a meaning. The caller must not change them.
func WellKnownKeys() []Key { return wellKnownKeys() }

// WellKnownKey finds one of them, or returns nil.
func WellKnownKey(name string) *Key { return keysByName()[name] }
