package index

import (
	_ "embed" // the table of keys
	"slices"
	"strings"
	"sync"
)

//go:embed data/keys.tsv
var keyTable string

// Key is a well-known key of a label, an annotation or a taint.
type Key struct {
	Name string
	// Places lists where it belongs: label, node-label, annotation or taint.
	Places  []string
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
	return keys
})

// WellKnownKeys lists the keys that Pulumi and Kubernetes give a meaning. The caller must not change them.
func WellKnownKeys() []Key { return wellKnownKeys() }

// WellKnownKey finds one of them, or returns nil.
func WellKnownKey(name string) *Key {
	keys := wellKnownKeys()
	if i := slices.IndexFunc(keys, func(key Key) bool { return key.Name == name }); i >= 0 {
		return &keys[i]
	}
	return nil
}
