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

// maxLogic bounds the operations on conditions in one run.
const maxLogic = 400_000

// logic holds the conditions of one run. It is safe for concurrent use.
//
// An atom is open if a run may go either way, as with a setting. It is suspect if the program itself may decide it
// by means that are not followed, so that one of its sides may never happen.
type logic struct {
	mu        sync.Mutex
	decisions []decision
	numbers   map[decision]cond
	both      map[[2]cond]cond
	surely    map[cond]cond
	atoms     int32
}

func newLogic() *logic {
	l := &logic{decisions: []decision{{}}, numbers: map[decision]cond{}, both: map[[2]cond]cond{}, surely: map[cond]cond{}}
	l.atom(true) // untouched
	return l
}

func (l *logic) atom(isSuspect bool) cond {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.newAtom(isSuspect)
}

func (l *logic) newAtom(isSuspect bool) cond {
	l.atoms++
	return l.decide(decision{l.atoms, always, never, isSuspect})
}

func (l *logic) decide(d decision) cond {
	if d.yes == d.no {
		return d.yes
	}
	negated := d.yes & 1
	d.yes, d.no = d.yes^negated, d.no^negated
	number, known := l.numbers[d]
	if !known {
		number = cond(len(l.decisions)) << 1
		l.decisions, l.numbers[d] = append(l.decisions, d), number
	}
	return number ^ negated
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
	return l.conjoin(a, b)
}

func (l *logic) conjoin(a, b cond) cond {
	if result, isPlain := plainAnd(a, b); isPlain {
		return result
	}
	key := [2]cond{min(a, b), max(a, b)}
	if result, known := l.both[key]; known {
		return result
	}
	if len(l.both) > maxLogic {
		return l.newAtom(true)
	}
	first, second := l.top(a), l.top(b)
	if first.atom < second.atom {
		first, second, b = second, first, a
	}
	if second.atom != first.atom {
		second.yes, second.no = b, b
	}
	first.yes, first.no = l.conjoin(first.yes, second.yes), l.conjoin(first.no, second.no)
	l.both[key] = l.decide(first)
	return l.both[key]
}

func (l *logic) or(a, b cond) cond { return l.and(a.not(), b.not()).not() }

func (l *logic) implies(a, b cond) bool { return l.and(a, b.not()) == never }

// isSuspect reports whether a condition may never hold, however the open atoms fall.
func (l *logic) isSuspect(c cond) bool {
	if c == always {
		return false
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.whateverTheSuspects(c) == never
}

func (l *logic) whateverTheSuspects(c cond) cond {
	if c == always || c == never {
		return c
	}
	result, known := l.surely[c]
	if !known {
		d := l.top(c)
		if d.yes, d.no = l.whateverTheSuspects(d.yes), l.whateverTheSuspects(d.no); d.isSuspect {
			result = l.conjoin(d.yes, d.no)
		} else {
			result = l.decide(d)
		}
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
