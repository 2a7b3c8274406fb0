package eval

import (
	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/syntax"
)

// condition evaluates an expression for whether it counts as true.
func (m *Machine) condition(node *syntax.Node) cond {
	switch {
	case node.Is(syntax.Not):
		return m.condition(node.Value).not()
	case node.Is(syntax.And):
		first := m.condition(node.Head)
		return m.and(first, m.conditionUnder(first, node.Value, node.Head))
	case node.Is(syntax.Or) && node.Text != "??":
		first := m.condition(node.Head)
		return m.or(first, m.conditionUnder(first.not(), node.Value, node.Head))
	case node.Is(syntax.Compare):
		return m.compare(node)
	}
	return m.truth(m.eval(node))
}

// fork is condition for a test that chooses between two pieces of code.
func (m *Machine) fork(test *syntax.Node) cond {
	holds := m.condition(test)
	if holds != always && holds != never {
		m.trace.forks[min(holds, holds.not())] = true
	}
	return holds
}

func (m *Machine) conditionUnder(when cond, node, test *syntax.Node) (result cond) {
	m.noteBranch(m.and(m.guard, when), test, node)
	m.under(when, func() { result = m.condition(node) })
	return result
}

func (m *Machine) truth(v Value) cond {
	return m.holds(v, func(v Value) cond {
		if v.isPlainMember() || m.isBeingTyped(v) {
			return always
		}
		switch v.kind {
		case Unknown:
			if m.operationOf(v) == lang.Untrue {
				return never
			}
			return m.and(m.test(v, isTruthy), m.isMissing(v).not())
		case Null:
			return never
		case Bool:
			return condOf(v.text == "true")
		case Number:
			number, known := v.number()
			if !known {
				return m.atom(true)
			}
			return condOf(number != 0)
		case Text:
			if v.partial && !v.isSurelyFilled() {
				return m.atom(true)
			}
			return condOf(v.partial || v.text != "")
		case Object, List:
			return m.hasContent(v)
		}
		return always
	})
}

// isFoundFalse reports whether a value that is not known has been tested, and the code at hand is only reached if it counts as false.
func (m *Machine) isFoundFalse(v Value) bool {
	if v.Symbol() == nil {
		return false
	}
	_, isTested := v.Symbol().tests.get(isTruthy)
	return isTested && !m.mayHold(m.truth(v))
}

func (m *Machine) hasContent(v Value) cond {
	o, l := as[object](v), as[list](v)
	switch {
	case v.hasHook(lang.OwnTruth), l != nil && l.isLazy:
		return m.atom(true)
	case !m.semantics.EmptyIsFalse, o != nil && o.hasMembers():
		return always
	}
	return m.anyThere(m.items(v))
}

// anyThere is the condition on which a list of some items is not empty.
func (m *Machine) anyThere(items []item) cond {
	some := never
	for _, it := range items {
		if it.many {
			it.when = m.and(it.when, m.atom(mayDecide(it.value)))
		}
		some = m.or(some, it.when)
		if some == always {
			break
		}
	}
	return some
}

func (m *Machine) isMissing(v Value) cond {
	return m.holds(v, func(v Value) cond {
		if v.kind == Unknown {
			return m.equalsScalar(v, Value{kind: Null})
		}
		return condOf(v.kind == Null)
	})
}

// undecided is the outcome of a test that is not followed.
func (m *Machine) undecided(inputs ...Value) cond {
	outcome := m.resultOf(nil, inputs...)
	m.noteExamined(outcome, 0)
	return m.atom(outcome.Symbol().isSuspect)
}
