package eval

import (
	"slices"
	"sync"

	"pulumi-k8s-ls/internal/syntax"
)

// reads is what a run's code did with each piece of the source, which says who would see an edit to it.
// A run only appends to the lists, and they are indexed when a fix first asks.
type reads struct {
	readings []reading
	results  []result
	// keys holds where each key is written whose value was looked up or taken away, and templates those that gave a text which is known.
	keys, templates []*syntax.Node
	// searched holds the enumerations in which a member was looked up by its value.
	searched []*syntax.Node

	indexOnce              sync.Once
	readersFor             map[*syntax.Node][]*syntax.Node
	resultsOf              map[*syntax.Node][]*syntax.Node
	isKeyRead, isReadTwice map[*syntax.Node]bool
}

// reading is a read of the text that stands at a place. Without a reader, the text was used up.
type reading struct{ from, reader *syntax.Node }

// result is a scalar, or a value that is not known, as a name or a member gave it.
type result struct{ reader, literal *syntax.Node }

// dropRepeats frees what the same code noted again, as a helper does that is called thousands of times.
func (r *reads) dropRepeats() {
	r.readings, r.results, r.keys = withoutRepeats(r.readings), withoutRepeats(r.results), withoutRepeats(r.keys)
}

func withoutRepeats[T comparable](all []T) []T {
	const fewNotes = 20_000
	if len(all) < fewNotes {
		return all
	}
	seen := map[T]bool{}
	var kept []T
	for _, one := range all {
		if !seen[one] {
			seen[one] = true
			kept = append(kept, one)
		}
	}
	return kept
}

func (r *reads) index() {
	r.readersFor, r.resultsOf, r.isKeyRead = map[*syntax.Node][]*syntax.Node{}, map[*syntax.Node][]*syntax.Node{}, map[*syntax.Node]bool{}
	for _, one := range r.readings {
		r.readersFor[one.from] = append(r.readersFor[one.from], one.reader)
	}
	r.isReadTwice = map[*syntax.Node]bool{}
	lastReader := map[*syntax.Node]*syntax.Node{}
	for _, one := range r.results {
		r.resultsOf[one.reader] = append(r.resultsOf[one.reader], one.literal)
		if last := lastReader[one.literal]; last != nil && last != one.reader {
			r.isReadTwice[one.literal] = true
		}
		lastReader[one.literal] = one.reader
	}
	for _, key := range r.keys {
		r.isKeyRead[key] = true
	}
}

func (r *reads) readers(from *syntax.Node) []*syntax.Node {
	r.indexOnce.Do(r.index)
	return r.readersFor[from]
}

// LooksUp reports whether any code reads the value under a key, where that is written.
func (r *reads) LooksUp(key *syntax.Node) bool {
	r.indexOnce.Do(r.index)
	return key != nil && r.isKeyRead[key]
}

func (r *reads) noteSearched(enumeration *syntax.Node) {
	if !slices.Contains(r.searched, enumeration) {
		r.searched = append(r.searched, enumeration)
	}
}

// FindsMemberBy reports whether any code may look a member of an enumeration up by the value that is written at a place.
func (r *reads) FindsMemberBy(place *syntax.Node) bool {
	return slices.ContainsFunc(r.searched, func(enumeration *syntax.Node) bool { return enumeration.Holds(place) })
}

// Varies reports whether the expression at a value's place also gave another value, in some other call or round.
func (r *reads) Varies(v View) bool {
	r.indexOnce.Do(r.index)
	return slices.ContainsFunc(r.resultsOf[v.At()], func(literal *syntax.Node) bool { return literal != v.Literal() })
}

// IsReadTwice reports whether more than one name or member has given a scalar, on whatever way.
func (r *reads) IsReadTwice(literal *syntax.Node) bool {
	r.indexOnce.Do(r.index)
	return r.isReadTwice[literal]
}

// GaveKnownText reports whether a template or a sum did so in some call or round.
func (r *reads) GaveKnownText(template *syntax.Node) bool {
	return slices.Contains(r.templates, template)
}

// Observes reports whether any code in the run reads a text on its way from a place to a view, and does something else with it.
func (r *reads) Observes(place *syntax.Node, v View) bool {
	return r.hasOtherReader(place, v, map[*syntax.Node]bool{})
}

// UsesUp reports whether any code does more with the text at a place than hand it on.
func (r *reads) UsesUp(place *syntax.Node) bool { return slices.Contains(r.readers(place), nil) }

// IsReadElsewhere is Observes for the reads by name alone, and not for the calls that the text is handed to.
// Where a template makes the text from a piece, the reads in that, and in some code that is harmless, do not count.
func (r *reads) IsReadElsewhere(v View, harmless *syntax.Node) bool {
	own := map[*syntax.Node]bool{nil: true}
	if v.Derived() {
		for _, reader := range r.readers(v.At()) {
			own[reader] = reader == nil || v.Literal().Holds(reader) || harmless.Holds(reader)
		}
	}
	return r.hasOtherReader(v.Literal(), v, own)
}

func (r *reads) hasOtherReader(place *syntax.Node, v View, own map[*syntax.Node]bool) bool {
	places := []*syntax.Node{v.value.at}
	for s := v.value.trail; s != nil; s = s.earlier {
		if places[len(places)-1] == place && s.from != place {
			break
		}
		places = append(places, s.from)
		own[s.reader] = true
	}
	for _, from := range places {
		if slices.ContainsFunc(r.readers(from), func(reader *syntax.Node) bool { return !own[reader] }) {
			return true
		}
	}
	return false
}
