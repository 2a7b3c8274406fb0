package eval

import "sync"

// cond is a condition on what the evaluator cannot know, as a node of a binary decision diagram.
// Its lowest bit negates it. Equal conditions are equal numbers, however they were written.
type cond int32

const (
	always cond = 0
	never  cond = 1
	// untouched holds if all code that is out of sight left everything as it was.
	untouched cond = 2
)

func (c cond) not() cond { return c ^ 1 }

type decision struct {
	// atom numbers what is asked. Later atoms lie nearer to the root, so that adding one to a long condition is cheap.
	atom      int32
	yes, no   cond
	isSuspect bool
}

// maxEffort bounds the work of one operation on conditions. Past it the result is a suspect atom of its own.
const maxEffort = 1000

// logic holds the conditions of one run. It is safe for concurrent use.
//
// An atom is open if a run may go either way, as with a setting. It is suspect if the program itself may decide it
// by means that are not followed, so that one of its sides may never happen.
type logic struct {
	mu        sync.Mutex
	decisions []decision
	// heights holds the most atoms that each decision asks about on one way through it.
	heights     []int32
	numbers     numbering
	both, given answers
	surely      map[cond]cond
	atoms       int32
	// effort counts the steps of all operations, and the one at hand must end before it passes limit.
	effort, limit int
}

func newLogic() *logic {
	l := &logic{decisions: []decision{{}}, heights: []int32{0}, surely: map[cond]cond{}}
	l.growTables()
	l.atom(true) // untouched
	return l
}

// growTables keeps at least half of the numbering free. The answers start anew, and stop growing sooner.
func (l *logic) growTables() {
	const leastSlots, mostAnswers = 64, 1 << 13
	size := max(leastSlots, 2*len(l.numbers))
	l.numbers = numberingOf(l.decisions, size)
	if size <= mostAnswers {
		l.both, l.given = make(answers, size), make(answers, size)
	}
}

func (l *logic) atom(isSuspect bool) cond {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.newAtom(isSuspect)
}

func (l *logic) newAtom(isSuspect bool) cond {
	l.atoms++
	return l.decide(decision{atom: l.atoms, yes: always, no: never, isSuspect: isSuspect})
}

func (l *logic) decide(d decision) cond {
	if d.yes == d.no {
		return d.yes
	}
	negated := d.yes & 1
	d.yes, d.no = d.yes^negated, d.no^negated
	if 2*len(l.decisions) >= len(l.numbers) {
		l.growTables()
	}
	place := l.numbers.slotFor(d, l.decisions)
	if *place == 0 {
		*place = int32(len(l.decisions))
		l.decisions = append(l.decisions, d)
		l.heights = append(l.heights, 1+max(l.heights[d.yes>>1], l.heights[d.no>>1]))
	}
	return cond(*place)<<1 ^ negated
}

func (l *logic) top(c cond) decision {
	d := l.decisions[c>>1]
	d.yes, d.no = d.yes^(c&1), d.no^(c&1)
	return d
}

func plainAnd(a, b cond) (result cond, isPlain bool) {
	switch {
	case a == always || a == b:
		return b, true
	case b == always:
		return a, true
	}
	return never, a == never || b == never || a == b.not()
}

func (l *logic) and(a, b cond) cond {
	if result, isPlain := plainAnd(a, b); isPlain {
		return result
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.limit = l.effort + maxEffort
	result := l.conjoin(a, b)
	if l.isOverLimit() {
		result = l.newAtom(true)
		l.both.put(min(a, b), max(a, b), result)
	}
	return result
}

func (l *logic) isOverLimit() bool { return l.effort > l.limit }

// conjoin gives a meaningless result once it is over the limit.
func (l *logic) conjoin(a, b cond) cond {
	if result, isPlain := plainAnd(a, b); isPlain {
		return result
	}
	low, high := min(a, b), max(a, b)
	result, known := l.both.get(low, high)
	if known || l.isOverLimit() {
		return result
	}
	l.effort++
	first, second := l.split(a, b)
	first.yes, first.no = l.conjoin(first.yes, second.yes), l.conjoin(first.no, second.no)
	if !l.isOverLimit() {
		result = l.decide(first)
		l.both.put(low, high, result)
	}
	return result
}

// excludes reports whether two conditions cannot both hold. It is cheaper than and, since it stops at the first way in which they can.
func (l *logic) excludes(a, b cond) bool {
	if result, isPlain := plainAnd(a, b); isPlain {
		return result == never
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.limit = l.effort + maxEffort
	return l.areDisjoint(a, b)
}

func (l *logic) areDisjoint(a, b cond) bool {
	if result, isPlain := plainAnd(a, b); isPlain {
		return result == never
	}
	low, high := min(a, b), max(a, b)
	if result, known := l.both.get(low, high); known || l.isOverLimit() {
		return known && result == never
	}
	l.effort++
	first, second := l.split(a, b)
	if !l.areDisjoint(first.yes, second.yes) || !l.areDisjoint(first.no, second.no) {
		return false
	}
	l.both.put(low, high, never)
	return true
}

// split asks two conditions about the later of their atoms, which the first of the results names.
func (l *logic) split(a, b cond) (first, second decision) {
	first, second = l.top(a), l.top(b)
	if first.atom < second.atom {
		first, second, b = second, first, a
	}
	if second.atom != first.atom {
		second.yes, second.no = b, b
	}
	return first, second
}

// simplify is a condition that is the same as another wherever a guard holds, and that leaves out what the guard settles.
// It also says how many atoms that may ask about.
func (l *logic) simplify(c, guard cond) (cond, int32) {
	if c == always {
		return c, 0
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.limit = l.effort + maxEffort
	if simpler := l.restrict(c, guard); !l.isOverLimit() {
		c = simpler
	}
	return c, l.heights[c>>1]
}

func (l *logic) restrict(c, guard cond) cond {
	switch {
	case guard == always || guard == never || c == always || c == never:
		return c
	case c == guard || c == guard.not():
		return condOf(c == guard)
	}
	result, known := l.given.get(c, guard)
	if known || l.isOverLimit() {
		return result
	}
	l.effort++
	d, g := l.top(c), l.top(guard)
	switch {
	case g.atom > d.atom:
		result = l.restrict(c, l.conjoin(g.yes.not(), g.no.not()).not())
	case g.atom < d.atom:
		d.yes, d.no = l.restrict(d.yes, guard), l.restrict(d.no, guard)
		result = l.decide(d)
	case g.yes == never:
		result = l.restrict(d.no, g.no)
	case g.no == never:
		result = l.restrict(d.yes, g.yes)
	default:
		d.yes, d.no = l.restrict(d.yes, g.yes), l.restrict(d.no, g.no)
		result = l.decide(d)
	}
	if !l.isOverLimit() {
		l.given.put(c, guard, result)
	}
	return result
}

func (l *logic) or(a, b cond) cond { return l.and(a.not(), b.not()).not() }

func (l *logic) implies(a, b cond) bool { return l.excludes(a, b.not()) }

// isSuspect reports whether a condition may never hold, however the open atoms fall.
func (l *logic) isSuspect(c cond) bool {
	if c == always {
		return false
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.limit = l.effort + maxEffort
	return l.whateverTheSuspects(c) == never || l.isOverLimit()
}

func (l *logic) whateverTheSuspects(c cond) cond {
	if c == always || c == never {
		return c
	}
	result, known := l.surely[c]
	if known || l.isOverLimit() {
		return result
	}
	l.effort++
	d := l.top(c)
	d.yes, d.no = l.whateverTheSuspects(d.yes), l.whateverTheSuspects(d.no)
	if d.isSuspect {
		result = l.conjoin(d.yes, d.no)
	} else {
		result = l.decide(d)
	}
	if !l.isOverLimit() {
		l.surely[c] = result
	}
	return result
}

func condOf(holds bool) cond {
	if holds {
		return always
	}
	return never
}
