package main

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/parallel"
)

// catalog gathers the entries of all sources.
type catalog struct {
	entries   map[index.Pair]*entry
	operators []*index.Operator
	// crdFiles holds those of each operator, in the same order.
	crdFiles [][]index.CRDFiles
	homes    map[string]string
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
	return &catalog{
		entries:   map[index.Pair]*entry{},
		homes:     map[string]string{},
		spellings: map[foldedKind]string{},
		builtIn:   index.New(index.Sources{}),
	}
}

// readOperators names every operator that fails, since a run takes minutes.
func (c *catalog) readOperators(operators []*operator, store store) error {
	entries := make([]map[index.Pair]*entry, len(operators))
	failures := make([]error, len(operators))
	c.operators = make([]*index.Operator, len(operators))
	c.crdFiles = make([][]index.CRDFiles, len(operators))
	err := parallel.Each(len(operators), func(i int) error {
		var unread, undescribed error
		entries[i], c.crdFiles[i], unread = readOperator(operators[i], store)
		c.operators[i], undescribed = operators[i].describe(store)
		if err := errors.Join(unread, undescribed); err != nil {
			failures[i] = fmt.Errorf("%s: %w", operators[i].Name, err)
		}
		return nil
	})
	if err := errors.Join(append(failures, err)...); err != nil {
		return err
	}
	for i, o := range operators {
		c.homes[o.Title] = o.Home
		for _, found := range entries[i] {
			failures = append(failures, c.addDated(found, o))
		}
	}
	return errors.Join(failures...)
}

func readOperator(o *operator, store store) (entries map[index.Pair]*entry, files []index.CRDFiles, err error) {
	if o.isUndated() {
		return nil, nil, nil
	}
	crds := newCRDReader()
	eras, err := releaseReader{operator: o, store: store, crds: crds}.eras()
	if err != nil {
		return nil, nil, err
	}
	if !o.Unenforced {
		files = crds.filesOf(eras)
	}
	entries = entriesOf(o, eras)
	err = applyNotes(o, entries)
	findReplacements(entries)
	return entries, files, err
}

// addDated lets a channel widen the entry of its operator. No other two operators may share a pair.
func (c *catalog) addDated(found *entry, o *operator) error {
	if earlier := c.entries[found.Pair]; earlier != nil {
		if o.Channel == "" {
			return fmt.Errorf("%s and %s both define %s; have one of them ignore its group", earlier.source, o.Title, found.Pair)
		}
		found.lives = append(earlier.lives, found.lives...)
		dropOwnPatterns(found.history, earlier.history)
		delete(c.entries, found.Pair)
	}
	c.add(found)
	return nil
}

// dateByNotes gives lifecycles to the operators whose CRDs come from sources.tsv, under the same title.
func (c *catalog) dateByNotes(operators []*operator) error {
	for _, o := range operators {
		if !o.isUndated() {
			continue
		}
		own := map[index.Pair]*entry{}
		for pair, found := range c.entries {
			if found.source == o.Title {
				own[pair] = found
				found.lives = []*index.Life{{Operator: o.Name, Served: []index.Stretch{{}}}}
			}
		}
		if err := applyNotes(o, own); err != nil {
			return fmt.Errorf("%s: %w", o.Name, err)
		}
		findReplacements(own)
	}
	return nil
}

func (c *catalog) read(source source, store store) error {
	rev, err := store.commit(source.repository, source.commit)
	if err != nil {
		return err
	}
	files, err := rev.files(source.paths)
	if err != nil {
		return err
	}
	var definitions []index.Definition
	title := source.name
	switch source.use {
	case useCRDs:
		definitions, err = newCRDReader().read(rev, files)
	case useSchemas:
		definitions, err = readListedSchemas(rev, files, source.kinds)
	case useCollection:
		title = ""
		definitions, c.unspelt, err = readCollection(rev, slices.DeleteFunc(files, c.hasKindOf), c.spellings)
	}
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(definitions, func(definition index.Definition) bool { return c.admits(definition.Pair) }) {
		return errors.New("its files define no custom kind")
	}
	c.homes[source.name] = source.home
	for _, definition := range definitions {
		found := &entry{source: title}
		found.take(definition, index.OperatorRelease{})
		c.add(found)
	}
	return nil
}

// hasKindOf reports whether an earlier source defines the pair that a file of a collection is about.
func (c *catalog) hasKindOf(schema file) bool {
	pair, _ := schemaFilePair(schema)
	pair.Kind = c.spellings[fold(pair)]
	return c.entries[pair] != nil
}

var kindName = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9]*$`)

// admits leaves out what no CRD could define, and the groups for which the provider schema speaks.
func (c *catalog) admits(pair index.Pair) bool {
	return index.WellFormed(pair.APIVersion) && strings.Contains(pair.Group(), ".") &&
		kindName.MatchString(pair.Kind) && !c.builtIn.IsBuiltInGroup(pair.Group())
}

// add keeps the first entry of a pair.
func (c *catalog) add(found *entry) {
	if c.entries[found.Pair] != nil || !c.admits(found.Pair) {
		return
	}
	if _, known := c.spellings[fold(found.Pair)]; !known {
		c.spellings[fold(found.Pair)] = found.Kind
	}
	c.entries[found.Pair] = found
}

func (c *catalog) summary() string {
	groups := map[string]bool{}
	var dated, described int
	for pair, found := range c.entries {
		groups[pair.Group()] = true
		if found.lives != nil {
			dated++
		}
		if found.history != nil {
			described++
		}
	}
	return fmt.Sprintf("%d pairs in %d groups; %d with fields; %d with lifecycles, from %d operators; %d left out for want of a spelling",
		len(c.entries), len(groups), described, dated, len(c.operators), len(c.unspelt))
}
