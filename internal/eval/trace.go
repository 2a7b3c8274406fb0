package eval

import (
	"iter"
	"maps"
	"slices"
	"sync"

	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/syntax"
)

// Trace is what a run saw, besides what it told its host. It is safe for concurrent use once the run has ended.
type Trace struct {
	// Tests and Stores are the comparisons with, and the writes to, the members of the values that were watched.
	Tests, Stores []Access
	// HasPremature means that some box was written into a text.
	HasPremature bool
	// CutShort lists the statements, and the code that nobody calls, whose budget ran out.
	CutShort []*syntax.Node
	// FilesRead holds the paths of the files that the program reads itself.
	FilesRead []string

	logic   *logic
	sources map[string]*lang.Source
	// taken holds each module's path with each name that another took from it.
	taken   map[[2]string]bool
	members []*Symbol
	lost    []period
	// standIns holds the texts that were keys into a table that is not known, or that a test looked out for.
	standIns map[*syntax.Node]bool
	// checked holds the literals that a test read, which is not followed and may stop the program on them.
	checked map[*syntax.Node]bool
	// examined holds those that went into any test which is not followed.
	examined map[*syntax.Node]bool

	endingTests []endingTest
	holes       map[string]*Symbol

	readings   []reading
	indexOnce  sync.Once
	readersFor map[*syntax.Node][]*syntax.Node
	results    []result
	// keysRead holds where each key is written whose value the program has looked up.
	keysRead  []*syntax.Node
	isKeyRead map[*syntax.Node]bool
	resultsOf map[*syntax.Node][]*syntax.Node
}

// result is a scalar, or a value that is not known, as a name or a member gave it.
type result struct{ reader, literal *syntax.Node }

// reading is a read of the text that stands at a place. Without a reader, the text was used up.
type reading struct{ from, reader *syntax.Node }

// Source is a file that the run evaluated, or nil.
func (t *Trace) Source(path string) *lang.Source { return t.sources[path] }

// Sources yields the files that the run evaluated.
func (t *Trace) Sources() iter.Seq[*lang.Source] { return maps.Values(t.sources) }

// Files is the number of files that the run evaluated.
func (t *Trace) Files() int { return len(t.sources) }

// Imports reports whether some module took a name from another.
func (t *Trace) Imports(module, name string) bool { return t.taken[[2]string{module, name}] }

// Members lists the members that were read of values that are not known.
func (t *Trace) Members() []*Symbol { return t.members }

// Shed frees the conditions, and the members but for some. No View of the run may be used afterwards.
func (t *Trace) Shed(keep func(member *Symbol) bool) {
	var kept []*Symbol
	for _, member := range t.members {
		if keep(member) {
			kept = append(kept, member)
		}
	}
	t.members, t.logic = kept, nil
}

func (t *Trace) index() {
	t.readersFor, t.resultsOf = map[*syntax.Node][]*syntax.Node{}, map[*syntax.Node][]*syntax.Node{}
	for _, one := range t.readings {
		t.readersFor[one.from] = append(t.readersFor[one.from], one.reader)
	}
	t.isKeyRead = map[*syntax.Node]bool{}
	for _, key := range t.keysRead {
		t.isKeyRead[key] = true
	}
	for _, one := range t.results {
		t.resultsOf[one.reader] = append(t.resultsOf[one.reader], one.literal)
	}
}

func (t *Trace) readers(from *syntax.Node) []*syntax.Node {
	t.indexOnce.Do(t.index)
	return t.readersFor[from]
}

// LooksUp reports whether any code reads the value under a key, where that is written.
func (t *Trace) LooksUp(key *syntax.Node) bool {
	t.indexOnce.Do(t.index)
	return key != nil && t.isKeyRead[key]
}

// Varies reports whether the expression at a value's place also gave another value, in some other call or round.
func (t *Trace) Varies(v View) bool {
	t.indexOnce.Do(t.index)
	return slices.ContainsFunc(t.resultsOf[v.At()], func(literal *syntax.Node) bool { return literal != v.Literal() })
}

// Observes reports whether any code in the run reads a text on its way from a place to a view, and does something else with it.
func (t *Trace) Observes(place *syntax.Node, v View) bool {
	return t.hasOtherReader(place, v, map[*syntax.Node]bool{})
}

// IsReadElsewhere is Observes for the reads by name alone, and not for the calls that the text is handed to.
func (t *Trace) IsReadElsewhere(v View) bool {
	return t.hasOtherReader(v.Literal(), v, map[*syntax.Node]bool{nil: true})
}

func (t *Trace) hasOtherReader(place *syntax.Node, v View, own map[*syntax.Node]bool) bool {
	places := []*syntax.Node{v.value.at}
	for s := v.value.trail; s != nil; s = s.earlier {
		if places[len(places)-1] == place && s.from != place {
			break
		}
		places = append(places, s.from)
		own[s.reader] = true
	}
	for _, from := range places {
		if slices.ContainsFunc(t.readers(from), func(reader *syntax.Node) bool { return !own[reader] }) {
			return true
		}
	}
	return false
}

// Access is a comparison or a write.
type Access struct {
	Subject *Symbol
	// Value is what the subject is compared with, or given. That of a removal is null.
	Value View
	Node  *syntax.Node
	// Negated marks a test for being different.
	Negated bool
	equal   cond
}

// Follows reports whether the access is reached only where a test found its two sides equal.
func (a Access) Follows(test Access) bool {
	return a.Value.moment.trace.logic.implies(a.Value.moment.guard, test.equal)
}

// Beside reports whether two accesses are reached on the same condition.
func (a Access) Beside(other Access) bool { return a.Value.moment.guard == other.Value.moment.guard }

// Stack is the calls that lead to a place, the innermost first. The nil Stack is the top of a file.
type Stack struct {
	Call   *syntax.Node
	Caller *Stack
}
