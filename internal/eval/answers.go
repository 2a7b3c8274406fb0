package eval

import (
	"regexp"
	"strconv"
)

// This file shows a run in the light of what the host learns of some symbols afterwards.

// Answer is what a symbol turns out to be: a text, a boolean, or missing.
type Answer struct {
	Symbol *Symbol
	Kind   Kind
	Text   string
}

// Outcomes says how some tests of a run come out. It is immutable.
type Outcomes struct{ ofAtoms map[int32]bool }

// Given works out the tests that some answers decide.
func (t *Trace) Given(answers []Answer) Outcomes {
	t.logic.mu.Lock()
	defer t.logic.mu.Unlock()
	outcomes := Outcomes{map[int32]bool{}}
	for _, answer := range answers {
		for _, test := range answer.Symbol.tests.entries {
			if outcome, isDecided := answer.decide(test.key); isDecided {
				outcomes.ofAtoms[t.logic.top(test.value).atom] = outcome // a test's own atom is the latest in it
			}
		}
	}
	return outcomes
}

// IsEmpty reports whether no test is decided.
func (o Outcomes) IsEmpty() bool { return len(o.ofAtoms) == 0 }

// IsRuledOut reports whether no run with some outcomes has the value.
func (v View) IsRuledOut(outcomes Outcomes) bool {
	l, reached := v.logic(), v.reached()
	l.mu.Lock()
	defer l.mu.Unlock()
	return !l.canHold(reached, outcomes, map[cond]bool{})
}

// IsSure reports whether every run with some outcomes has the value, provided that a symbol which it is is not missing.
func (v View) IsSure(outcomes Outcomes) bool {
	if v.Unsure() {
		return false
	}
	l, needed := v.logic(), v.reached()
	if v.StandsIfGiven() {
		needed = v.moment.guard
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	return !l.canHold(needed.not(), outcomes, map[cond]bool{})
}

// AsText shows a value as the text that it turns out to be. No literal holds that.
func (v View) AsText(text string) View {
	v.value.kind, v.value.text, v.value.partial = Text, text, false
	v.value.ref, v.value.literal = nil, nil
	return v
}

func (l *logic) canHold(c cond, outcomes Outcomes, tried map[cond]bool) bool {
	if c == always || c == never || tried[c] {
		return c == always
	}
	tried[c] = true
	d := l.top(c)
	outcome, isDecided := outcomes.ofAtoms[d.atom]
	mayBeYes, mayBeNo := outcome || !isDecided, !outcome
	return mayBeYes && l.canHold(d.yes, outcomes, tried) || mayBeNo && l.canHold(d.no, outcomes, tried)
}

func (a Answer) decide(asked question) (outcome, isDecided bool) {
	switch {
	case asked == isTruthy && a.Kind == Bool:
		return a.Text == "true", true
	case asked == isTruthy:
		return true, a.Kind == Text && a.Text != ""
	case asked.operator != equals:
		return false, false
	case asked == isNull:
		return a.Kind == Null, true
	case asked.kind == a.Kind:
		return asked.text == a.Text, true
	}
	return false, a.Kind == Null
}

// holeMark stands on either side of a symbol's number, in a path that is made of it. No file has it in its name.
const holeMark = "\x01"

var holePattern = regexp.MustCompile(holeMark + `\d+` + holeMark)

// AllowInPaths has the paths that are made of a symbol keep a hole for it.
func (m *Machine) AllowInPaths(v Value) {
	if symbol := v.Symbol(); symbol.hole == "" {
		symbol.hole = holeMark + strconv.Itoa(len(m.trace.holes)) + holeMark
		m.trace.holes[symbol.hole] = symbol
	}
}

// HasHoles reports whether a value is a path that is known but for such symbols.
func (v View) HasHoles() bool {
	path, _, known := pathOf(v.value, 0)
	return known && holePattern.MatchString(path)
}

// Filled is a path with a text in each of its holes, if there is one for all.
func (v View) Filled(textOf func(*Symbol) (string, bool)) (filled View, isWhole bool) {
	path, _, _ := pathOf(v.value, 0)
	isWhole = true
	path = holePattern.ReplaceAllStringFunc(path, func(hole string) string {
		symbol := v.moment.trace.holes[hole]
		if symbol == nil { // the program has written the mark itself
			return hole
		}
		text, known := textOf(symbol)
		isWhole = isWhole && known
		return text
	})
	v.value.kind, v.value.partial, v.value.ref = Text, true, &location{path: path, isFilled: true}
	return v, isWhole
}

// IsFilled reports whether Filled made the value.
func (v View) IsFilled() bool { return v.IsPath() && as[location](v.value).isFilled }
