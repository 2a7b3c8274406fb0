package eval

// This file keeps what a run has asked of a value that is not known.

// question is a test of a symbol. Its kind and its text are those of what the symbol is held against, if anything.
type question struct {
	operator string
	kind     Kind
	text     string
}

const equals = "=="

var (
	// isTruthy asks whether a symbol that is not missing counts as true.
	isTruthy = question{operator: "true"}
	isNull   = question{operator: equals, kind: Null}
	isBoxed  = question{operator: "is", kind: Boxed}
)

// test is the condition on which a question about a symbol comes out true. The same question gets the same answer.
func (m *Machine) test(v Value, asked question) cond {
	symbol := v.Symbol()
	if symbol == nil {
		return m.atom(true)
	}
	m.noteExamined(v, 0)
	return symbol.answer(asked, func() cond { return m.atom(symbol.isSuspect) })
}

func (s *Symbol) answer(asked question, ask func() cond) cond {
	answer, known := s.tests.get(asked)
	if !known {
		answer = ask()
		s.tests.set(asked, answer)
	}
	return answer
}

// equalsScalar is the condition on which a symbol has a known value. It excludes that it has any other.
func (m *Machine) equalsScalar(v, known Value) cond {
	symbol := v.Symbol()
	if symbol == nil {
		return m.atom(true)
	}
	m.noteExamined(v, 0)
	asked := isNull
	if known.kind != Null {
		asked = question{equals, known.kind, known.text}
	}
	return symbol.answer(asked, func() cond {
		equal := m.and(m.atom(symbol.isSuspect), symbol.unequal)
		symbol.unequal = m.and(symbol.unequal, equal.not())
		return equal
	})
}
