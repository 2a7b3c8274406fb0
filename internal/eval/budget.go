package eval

import "sort"

// The budget of a run. It is counted and not timed, so a program gives the same result on every machine.
const (
	// maxStatementSteps is what a statement at the top of a file may take, and maxOutOfTurnSteps what a function that
	// nobody calls may. Each also has stepsPerByte for its own size.
	maxStatementSteps = 200_000
	maxOutOfTurnSteps = 30_000
	stepsPerByte      = 4
	// Once a run has taken maxRunSteps, each has only what is for its size. For code out of turn that comes sooner.
	maxRunSteps          = 1_500_000
	maxOutOfTurnRunSteps = 300_000
	// maxCallDepth bounds the calls in progress, and maxRecursion those of one function.
	maxCallDepth = 48
	maxRecursion = 6
)

// meter counts the steps of a run.
type meter struct {
	steps, budget int
	// stepsInTurn is what the run took before it turned to the code that it had not reached.
	stepsInTurn int
	// outOfTurnSince is when the code at hand started, if nobody is seen to call it.
	outOfTurnSince clock
}

// budgeted does some work that has a budget of its own.
func (m *Machine) budgeted(size int, work func()) {
	outer, before := m.budget, m.used()
	m.budget = before + stepsPerByte*size
	switch {
	case m.outOfTurnSince > 0 && before-m.stepsInTurn < maxOutOfTurnRunSteps:
		m.budget += maxOutOfTurnSteps
	case m.outOfTurnSince == 0 && before < maxRunSteps:
		m.budget += maxStatementSteps
	}
	work()
	m.budget = outer + m.used() - before
}

func (m *Machine) used() int { return m.steps + m.effort }

// spent reports whether the budget is used up.
func (m *Machine) spent() bool {
	if m.used() <= m.budget {
		return false
	}
	m.loseTrack()
	return true
}

// period is a stretch of a run. What was made in it may have been changed by code that was left undone.
type period struct{ from, to clock }

// loseTrack leaves some code undone. Code that nobody calls casts doubt only on what it made itself.
func (m *Machine) loseTrack() {
	m.now++
	lost := m.trace.lost
	for len(lost) > 0 && lost[len(lost)-1].from >= m.outOfTurnSince {
		lost = lost[:len(lost)-1]
	}
	m.trace.lost = append(lost, period{m.outOfTurnSince, m.now})
}

func (t *Trace) isLost(born clock) bool {
	after := sort.Search(len(t.lost), func(i int) bool { return t.lost[i].to > born })
	return after < len(t.lost) && t.lost[after].from <= born
}

// isLoose reports whether code that was not followed may change a container.
func (t *Trace) isLoose(c *container) bool {
	if c.escaped || !c.named {
		return c.escaped
	}
	return c.isLazy || len(t.lost) > 0 && t.isLost(c.born)
}

// name notes that the program can get at a value, which it cannot at one that is only written into a call.
func (v Value) name() Value {
	switch ref := v.ref.(type) {
	case *object:
		ref.named = true
	case *list:
		ref.named = true
	case *choice:
		for _, one := range ref.arms {
			one.value.name()
		}
	}
	return v
}
