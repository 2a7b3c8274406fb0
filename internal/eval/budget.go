package eval

import (
	"sort"

	"pulumi-k8s-ls/internal/syntax"
)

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
	// It has maxBlindRecursion where nothing that is known ends the recursion.
	maxCallDepth      = 48
	maxRecursion      = 6
	maxBlindRecursion = 2
)

// meter counts the steps of a run.
type meter struct {
	steps, budget int
	// Past the budget, code draws on a reserve of stepsPerByte for its own size, which what it calls cannot use up.
	// So one costly helper does not hide what comes after it. A function has one reserve for the whole run.
	statementReserve int
	reserves         map[*syntax.Node]*int
	// stepsInTurn is what the run took before it turned to the code that it had not reached.
	stepsInTurn int
	// outOfTurnSince is when the code at hand started, if nobody is seen to call it.
	outOfTurnSince clock
	// payer is the code whose budget is being drawn on.
	payer *syntax.Node
}

// budgeted runs some code that has a budget of its own.
func (m *Machine) budgeted(code *syntax.Node, work func()) {
	outer, outerReserve, outerPayer := m.budget, m.statementReserve, m.payer
	before, forSize := m.used(), stepsPerByte*code.Local.Span.Len()
	m.budget, m.statementReserve, m.payer = before+forSize, forSize, code
	switch {
	case m.outOfTurnSince > 0 && before-m.stepsInTurn < maxOutOfTurnRunSteps:
		m.budget += maxOutOfTurnSteps
	case m.outOfTurnSince == 0 && before < maxRunSteps:
		m.budget += maxStatementSteps
	}
	entered := len(m.firstEntered)
	work()
	if m.wasLastCutShort(code) {
		m.forgetEntered(entered)
	}
	m.budget, m.statementReserve, m.payer = outer+m.used()-before, outerReserve, outerPayer
}

func (m *Machine) used() int { return m.steps + m.effort }

// spent reports whether the budget is used up, and the reserve of the code at hand too.
func (m *Machine) spent() bool {
	excess := m.used() - m.budget
	if excess <= 0 {
		return false
	}
	reserve := m.reserve()
	if excess <= *reserve {
		*reserve -= excess
		m.budget += excess
		return false
	}
	*reserve = 0
	m.cutShort()
	return true
}

func (m *Machine) reserve() *int {
	for at := m.frame; at != nil; at = at.caller {
		if at.function != nil {
			return m.reserveOf(at.function)
		}
	}
	return &m.statementReserve
}

func (m *Machine) reserveOf(f *function) *int {
	if m.reserves[f.node] == nil {
		m.reserves[f.node] = new(stepsPerByte * f.node.Local.Span.Len())
	}
	return m.reserves[f.node]
}

// isTooCostly reports whether a call can draw neither on the budget nor on the function's reserve.
func (m *Machine) isTooCostly(f *function) bool {
	if m.spent() {
		return true
	}
	if m.used() < m.budget || *m.reserveOf(f) > 0 {
		return false
	}
	m.cutShort()
	return true
}

func (m *Machine) cutShort() {
	if m.payer != nil && !m.wasLastCutShort(m.payer) {
		m.trace.CutShort = append(m.trace.CutShort, m.payer)
	}
	m.loseTrack()
}

func (m *Machine) wasLastCutShort(code *syntax.Node) bool {
	noted := m.trace.CutShort
	return len(noted) > 0 && noted[len(noted)-1] == code
}

// wasCutShort is asked at the end of a function. What that took in stopping is not charged to its caller.
func (m *Machine) wasCutShort() bool {
	isSpent := m.spent()
	m.budget = max(m.budget, m.used())
	return isSpent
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
