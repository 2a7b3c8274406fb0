package main

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"pulumi-k8s-ls/index"
)

// entry is a row of kinds.tsv. Without a source, only the name and perhaps the scope are known.
type entry struct {
	index.Definition
	source string
}

// catalog gathers the entries of all sources.
type catalog struct {
	entries map[index.Pair]entry
	// spellings holds each kind's true name.
	spellings map[foldedKind]string
	// unspelt lists the pairs, in lower case, that were left out for want of a spelling.
	unspelt []index.Pair
	builtIn *index.Index
}

// foldedKind identifies a kind in all its versions, whatever its case.
type foldedKind struct{ group, lowerKind string }

func fold(pair index.Pair) foldedKind { return foldedKind{pair.Group(), strings.ToLower(pair.Kind)} }

func newCatalog() *catalog {
	return &catalog{entries: map[index.Pair]entry{}, spellings: map[foldedKind]string{}, builtIn: index.New(index.Sources{})}
}

func (c *catalog) read(source source, store store) error {
	rev, err := store.open(source)
	if err != nil {
		return err
	}
	files, err := rev.files(source.paths)
	if err != nil {
		return err
	}
	var definitions []index.Definition
	switch source.use {
	case useCRDs, useCRDNames:
		definitions, err = readCRDs(rev, files)
	case useSchemas:
		definitions, err = readListedSchemas(rev, files, source.kinds)
	case useSchemaNames:
		definitions, c.unspelt, err = readSchemaNames(rev, files, c.spellings)
	}
	if err != nil {
		return err
	}
	found := false
	for _, definition := range definitions {
		if c.admits(definition.Pair) {
			c.add(definition, source)
			found = true
		}
	}
	if !found {
		return errors.New("its files define no custom kind")
	}
	return nil
}

var kindName = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9]*$`)

// admits leaves out what no CRD could define, and the groups for which the provider schema speaks.
func (c *catalog) admits(pair index.Pair) bool {
	return index.WellFormed(pair.APIVersion) && strings.Contains(pair.Group(), ".") &&
		kindName.MatchString(pair.Kind) && !c.builtIn.IsBuiltInGroup(pair.Group())
}

func (c *catalog) add(definition index.Definition, source source) {
	if _, known := c.entries[definition.Pair]; known {
		return
	}
	if _, known := c.spellings[fold(definition.Pair)]; !known {
		c.spellings[fold(definition.Pair)] = definition.Kind
	}
	if source.use == useCRDNames || source.use == useSchemaNames {
		c.entries[definition.Pair] = entry{Definition: index.Definition{Pair: definition.Pair, Scope: definition.Scope}}
		return
	}
	keepFacts(definition.Schema)
	c.entries[definition.Pair] = entry{definition, source.name}
}

func (c *catalog) summary() string {
	groups, operators, described := map[string]bool{}, map[string]bool{}, 0
	for pair, entry := range c.entries {
		groups[pair.Group()] = true
		if entry.source != "" {
			operators[entry.source] = true
			described++
		}
	}
	return fmt.Sprintf("%d pairs in %d groups; %d in full, from %d operators; %d left out for want of a spelling",
		len(c.entries), len(groups), described, len(operators), len(c.unspelt))
}
