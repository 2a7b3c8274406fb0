// Command catalog writes the built-in catalogue of public CRDs, in index/data/catalog, from the repositories
// that operators.yaml and sources.tsv list there. Run it from the repository's root. docs/catalogue.md is its manual.
package main

import (
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
)

func main() {
	log.SetFlags(0)
	folder := flag.String("folder", "index/data/catalog", "the `folder` that lists the sources and receives the catalogue")
	var store store
	flag.StringVar(&store.cache, "cache", "", "the `folder` that keeps fetched repositories (default: in the user's cache folder)")
	flag.StringVar(&store.local, "local", "", "fetch nothing, and read the git directories at this `pattern`, such as ../{owner}/{name}/.git")
	flag.Parse()
	if err := generate(*folder, store, os.Stdout); err != nil {
		log.Fatal(err)
	}
}

// generate touches the folder only after every source has been read, so a bad source leaves the old catalogue whole.
func generate(folder string, store store, report io.Writer) error {
	sources, err := readSources(filepath.Join(folder, "sources.tsv"))
	if err != nil {
		return err
	}
	operators, err := readOperators(filepath.Join(folder, "operators.yaml"))
	if err != nil {
		return err
	}
	catalog := newCatalog()
	if err := catalog.readOperators(operators, store); err != nil {
		return err
	}
	for _, source := range sources {
		if err := catalog.read(source, store); err != nil {
			return fmt.Errorf("%s (%s at %s): %w", source.name, source.repository, source.commit, err)
		}
	}
	if err := catalog.dateByNotes(operators); err != nil {
		return err
	}
	if err := catalog.write(folder); err != nil {
		return err
	}
	_, err = fmt.Fprintln(report, catalog.summary())
	return err
}
