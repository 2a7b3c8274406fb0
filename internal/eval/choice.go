package eval

import (
	"slices"

	"pulumi-k8s-ls/internal/syntax"
)

// maxArms bounds the values that one expression may have, and maxAtoms what the condition of one may ask about.
const (
	maxArms  = 24
	maxAtoms = 16
)

type arm struct {
	when  cond
	value Value
}

// choice holds arms whose conditions exclude each other.
type choice struct{ arms []arm }

func (v Value) arms() []arm {
	if v.kind == OneOf {
		return as[choice](v).arms
	}
	return []arm{{always, v}}
}

// merge makes one value of those arms that are possible under the guard.
func (m *Machine) merge(arms ...arm) Value {
	if len(arms) == 1 && arms[0].value.kind != OneOf {
		return arms[0].value
	}
	kept := make([]arm, 0, len(arms))
	for _, outer := range arms {
		for _, inner := range outer.value.arms() {
			inner.when = m.and(outer.when, inner.when)
			if m.mayHold(inner.when) {
				kept = m.addArm(kept, inner)
			}
		}
	}
	m.steps += len(kept)
	kept = m.withFewUnknowns(kept)
	switch {
	case len(kept) == 0:
		return m.suspect(nil)
	case len(kept) == 1:
		return kept[0].value
	case len(kept) > maxArms:
		return m.suspect(nil, reference(OneOf, &choice{kept}, nil))
	}
	for i := range kept {
		when, atoms := m.simplify(kept[i].when, m.guard)
		kept[i].when = when
		if atoms > maxAtoms {
			return m.suspect(nil, reference(OneOf, &choice{kept}, nil))
		}
		kept[i].value.pinned = true
	}
	return reference(OneOf, &choice{kept}, nil)
}

func (m *Machine) addArm(arms []arm, added arm) []arm {
	for i, known := range arms[:min(len(arms), maxArms)] {
		if isSame(known.value, added.value) {
			arms[i].when = m.or(known.when, added.when)
			return arms
		}
		if known.value.isLost() && added.value.isLost() {
			arms[i] = arm{m.or(known.when, added.when), m.suspect(known.value.at, known.value, added.value)}
			return arms
		}
	}
	return append(arms, added)
}

// withFewUnknowns makes one arm of those that are not known, if there are many. Each would get conditions of its own.
func (m *Machine) withFewUnknowns(arms []arm) []arm {
	const most = 3
	isPlain := func(one arm) bool {
		symbol := one.value.Symbol()
		return symbol != nil && !symbol.IsExternal() && !symbol.isWatched
	}
	count := 0
	for _, one := range arms {
		if isPlain(one) {
			count++
		}
	}
	if count <= most {
		return arms
	}
	joint, symbol := arm{when: never}, &Symbol{}
	for _, one := range arms {
		if isPlain(one) {
			joint.when = m.or(joint.when, one.when)
			symbol.aliases = append(symbol.aliases, one.value)
			symbol.isSuspect = symbol.isSuspect || one.value.isLost()
		}
	}
	joint.value = reference(Unknown, symbol, nil)
	return append(slices.DeleteFunc(arms, isPlain), joint)
}

// isLost reports whether a value is one that the evaluator failed to follow. Nothing is gained by telling two such apart.
func (v Value) isLost() bool { return v.kind == Unknown && (v.Symbol() == nil || v.Symbol().isSuspect) }

func isSame(a, b Value) bool {
	if prematureIn(a) != prematureIn(b) {
		return false
	}
	if a.kind != b.kind || a.text != b.text || a.partial != b.partial {
		return false
	}
	if a.partial && (a.isKnownInPart() || b.isKnownInPart()) {
		return a.at == b.at && a.ref == b.ref
	}
	if a.isScalar() {
		return a.at == b.at || a.kind == Null
	}
	return a.ref == b.ref
}

// isKnownInPart reports whether a text that is not known still says what it is made of: some pieces, a path or a file.
func (v Value) isKnownInPart() bool {
	return v.hasPieces() || v.ref != nil && as[template](v) == nil
}

// choose is one value where a condition holds, and another where it does not.
func (m *Machine) choose(when cond, yes, no Value) Value {
	switch when {
	case always:
		return m.narrow(yes)
	case never:
		return m.narrow(no)
	}
	return m.merge(arm{when, yes}, arm{when.not(), no})
}

// narrow drops the arms that the guard rules out.
func (m *Machine) narrow(v Value) Value {
	if v.kind != OneOf || m.guard == always {
		return v
	}
	return m.merge(arm{always, v})
}

// each applies a function to every arm of a value, under the arm's condition.
func (m *Machine) each(v Value, apply func(Value) Value) Value {
	if v.kind != OneOf {
		return apply(v)
	}
	var results []arm
	for _, one := range v.arms() {
		m.under(one.when, func() { results = append(results, arm{one.when, apply(one.value)}) })
	}
	return m.merge(results...)
}

// forEach is each for a function without a result.
func (m *Machine) forEach(v Value, visit func(Value)) {
	if v.kind != OneOf {
		visit(v)
		return
	}
	for _, one := range v.arms() {
		m.under(one.when, func() { visit(one.value) })
	}
}

// holds is the condition on which a test of a value comes out true.
func (m *Machine) holds(v Value, test func(Value) cond) cond {
	if v.kind != OneOf {
		return test(v)
	}
	result := never
	for _, one := range v.arms() {
		m.under(one.when, func() { result = m.or(result, m.and(one.when, test(one.value))) })
	}
	return result
}

// mayHold reports whether the guard leaves room for a condition.
func (m *Machine) mayHold(when cond) bool { return !m.excludes(when, m.guard) }

// under does something where a condition holds, if it can.
func (m *Machine) under(when cond, do func()) {
	outer := m.guard
	m.guard = m.and(outer, when)
	if m.guard != never {
		do()
	}
	m.guard = outer
}

// doubt is a value as code out of sight may have left it: as it was, or anything.
func (m *Machine) doubt(v Value) Value {
	if v.kind == Unknown && !v.isOrdinal() {
		if symbol := v.Symbol(); symbol != nil {
			symbol.isDoubted = true
		}
		return v
	}
	return m.choose(untouched, v, m.suspect(v.at, v))
}

// supersede is a value that something else may have replaced. A text or a number there is often only a placeholder,
// for conditions that cover every case in a way that is not followed.
func (m *Machine) supersede(v Value) Value {
	if v.kind != Text && v.kind != Number {
		return v
	}
	return m.doubt(v)
}

func (m *Machine) boolean(when cond, node *syntax.Node) Value {
	return m.choose(when, scalar(Bool, "true", node), scalar(Bool, "false", node))
}
