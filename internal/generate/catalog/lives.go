package main

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/version"

	"pulumi-k8s-ls/index"
)

// entriesOf follows each pair of an operator through its releases.
func entriesOf(o *operator, eras []era) map[index.Pair]*entry {
	entries := map[index.Pair]*entry{}
	for _, one := range eras {
		for pair := range one.definitions {
			if entries[pair] == nil {
				entries[pair] = follow(o, pair, eras)
			}
		}
	}
	return entries
}

func follow(o *operator, pair index.Pair, eras []era) *entry {
	found := &entry{source: o.Title}
	life := &index.Life{Operator: o.Name}
	wasServed := false
	for i, one := range eras {
		from := one.from
		if i == 0 {
			from = index.OperatorRelease{}
		}
		definition, isDefined := one.definitions[pair]
		isServed := isDefined && !definition.Unserved
		switch {
		case isServed && !wasServed:
			life.Served = append(life.Served, index.Stretch{From: from})
		case wasServed && !isServed:
			life.Served[len(life.Served)-1].Until = from
		}
		wasServed = isServed
		isYetUnserved := isDefined && life.Served == nil
		if isServed || isYetUnserved {
			found.take(definition, one.from)
		}
		if isServed && definition.Deprecated == life.DeprecatedIn.IsZero() { // the mark has come, or has gone again
			life.DeprecatedIn = deprecatedFrom(definition, one)
		}
	}
	found.Partial = o.Unenforced
	if life.Served != nil {
		found.lives = []*index.Life{life}
	}
	return found
}

func deprecatedFrom(definition index.Definition, in era) index.OperatorRelease {
	if definition.Deprecated {
		return in.from
	}
	return index.OperatorRelease{}
}

// applyNotes corrects the entries of an operator. A note that is about none is an error.
func applyNotes(o *operator, entries map[index.Pair]*entry) error {
	for _, note := range o.Notes {
		isUsed := false
		for pair, found := range entries {
			if note.covers(pair) && found.lives != nil {
				note.applyTo(o, found)
				isUsed = true
			}
		}
		if !isUsed {
			return fmt.Errorf("the note on %s %q is about no pair of the operator", note.APIVersion, note.Kinds)
		}
	}
	return nil
}

func (n note) applyTo(o *operator, found *entry) {
	life := found.lives[0]
	if o.Oldest.Before(n.Introduced) {
		life.Served[0].From = n.Introduced.First()
	} else if !n.Introduced.IsZero() {
		life.Served[0].From = index.OperatorRelease{}
	}
	if !n.Deprecated.IsZero() {
		life.DeprecatedIn = n.Deprecated.First()
	}
	if !n.Removed.IsZero() {
		life.Served = slices.DeleteFunc(life.Served, func(stretch index.Stretch) bool { return !stretch.From.Before(n.Removed.First()) })
		life.Served[len(life.Served)-1].Until = n.Removed.First()
	}
	if n.Successor != "" {
		apiVersion, kind, _ := strings.Cut(n.Successor, " ")
		found.replacement = index.Pair{APIVersion: apiVersion, Kind: cmp.Or(kind, found.Kind)}
	}
}

// findReplacements gives each pair on its way out the best version of its kind that the newest release has in its group.
func findReplacements(entries map[index.Pair]*entry) {
	current := slices.SortedFunc(maps.Keys(entries), func(a, b index.Pair) int {
		return cmp.Or(version.CompareKubeAwareVersionStrings(b.Version(), a.Version()), cmp.Compare(a.APIVersion, b.APIVersion))
	})
	current = slices.DeleteFunc(current, func(pair index.Pair) bool { return entries[pair].status() != index.Served })
	for pair, found := range entries {
		if found.status() == index.Served || found.replacement.Kind != "" {
			continue
		}
		isVersion := func(other index.Pair) bool { return other.Kind == pair.Kind && other.Group() == pair.Group() }
		if i := slices.IndexFunc(current, isVersion); i >= 0 {
			found.replacement = current[i]
		}
	}
}
