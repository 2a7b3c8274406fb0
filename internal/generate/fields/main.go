// Command fields writes index/data/fields.tsv: the releases in which built-in types gained and lost fields.
// It compares the Go types in each release of Kubernetes' API modules. Run it from the repository's root,
// or through `make generate`.
package main

import (
	"fmt"
	"log"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/generate/pinned"
)

const (
	output = "index/data/fields.tsv"
	// oldest is the first release whose modules have version numbers.
	oldest index.Release = 17
)

// modules gives the packages that declare types in each module.
var modules = map[string]string{
	"k8s.io/api":                     "*/v*",
	"k8s.io/apimachinery":            "pkg/apis/meta/v1",
	"k8s.io/apiextensions-apiserver": "pkg/apis/apiextensions/v*",
}

// history holds the releases that have each field of a type, in order. Those that have the type are under no name.
type history map[string][]index.Release

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	histories := map[string]history{}
	for release := oldest; release <= index.Newest; release++ {
		types, err := typesOf(release)
		if err != nil {
			return err
		}
		for name, fields := range types {
			if histories[name] == nil {
				histories[name] = history{}
			}
			for _, field := range append(fields, "") {
				histories[name][field] = append(histories[name][field], release)
			}
		}
	}
	var table strings.Builder
	table.WriteString("type\tfield\tintroduced\tremoved\n")
	for _, name := range slices.Sorted(maps.Keys(histories)) {
		histories[name].write(&table, name)
	}
	return os.WriteFile(output, []byte(table.String()), 0o644)
}

// typesOf lists the fields of each type in a release, by the type's name in the index.
func typesOf(release index.Release) (map[string][]string, error) {
	types := map[string][]string{}
	for module, pattern := range modules {
		root, err := pinned.Download(fmt.Sprintf("%s@v0.%d.0", module, release))
		if err != nil {
			return nil, err
		}
		folders, err := filepath.Glob(filepath.Join(root, pattern))
		if err != nil {
			return nil, err
		}
		for _, folder := range folders {
			declared, err := readPackage(folder)
			if err != nil {
				return nil, err
			}
			maps.Copy(types, declared.fieldsByType())
		}
	}
	return types, nil
}

// write adds a row for each field that came later than its type, or went earlier.
func (h history) write(table *strings.Builder, typeName string) {
	ofType := h[""]
	for _, field := range slices.Sorted(maps.Keys(h)) {
		var introduced, removed string
		if first := h[field][0]; first > ofType[0] {
			introduced = first.String()
		}
		if last := slices.Max(h[field]); last < slices.Max(ofType) {
			removed = (last + 1).String()
		}
		if introduced != "" || removed != "" {
			fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", typeName, field, introduced, removed)
		}
	}
}
