package eval

import (
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/syntax"
)

func (m *Machine) compare(node *syntax.Node) cond {
	left := m.eval(node.Head)
	right := m.eval(node.Value)
	switch node.Text {
	case "==":
		return m.equal(left, right, node)
	case "!=":
		return m.equal(left, right, node).not()
	case "is":
		return m.both(left, right, m.identical)
	case "is not":
		return m.both(left, right, m.identical).not()
	case "in":
		return m.contains(right, left, node)
	case "not in":
		return m.contains(right, left, node).not()
	}
	return m.both(left, right, func(left, right Value) cond { return m.ordered(node, left, right) })
}

func (m *Machine) both(left, right Value, test func(left, right Value) cond) cond {
	return m.holds(left, func(left Value) cond {
		return m.holds(right, func(right Value) cond { return test(left, right) })
	})
}

// identical follows the test for the members of an enumeration.
func (m *Machine) identical(left, right Value) cond {
	switch {
	case areOrdinalsOfOne(left, right):
		return condOf(left.ref == right.ref)
	case as[enumMember](left) != nil && as[enumMember](right) != nil:
		return condOf(isSameMember(left, right))
	}
	return m.undecided(left, right)
}

func (m *Machine) ordered(node *syntax.Node, left, right Value) cond {
	a, isLeftKnown := left.number()
	b, isRightKnown := right.number()
	switch {
	case isLeftKnown && isRightKnown:
		return condOf(isInOrder(a, node.Text, b))
	case left.kind == Unknown && isRightKnown:
		return m.test(left, question{node.Text, right.kind, right.text})
	}
	return m.undecided(left, right)
}

func isInOrder(a float64, operator string, b float64) bool {
	switch operator {
	case "<":
		return a < b
	case "<=":
		return a <= b
	case ">":
		return a > b
	}
	return a >= b
}

func (m *Machine) equal(left, right Value, node *syntax.Node) cond {
	return m.both(left, right, func(left, right Value) cond {
		if right.kind == Unknown {
			left, right = right, left
		}
		if left.kind == Unknown {
			return m.equalsSymbol(left, right, node)
		}
		return m.equalKnown(left, right, node)
	})
}

func (m *Machine) equalsSymbol(unknown, other Value, node *syntax.Node) cond {
	symbol := unknown.Symbol()
	var equal cond
	switch {
	case symbol != nil && symbol == other.Symbol():
		return always
	case areOrdinalsOfOne(unknown, other):
		return never
	case other.isKnownScalar():
		equal = m.equalsScalar(unknown, other)
	default:
		equal = m.undecided(unknown, other)
	}
	if symbol != nil && symbol.isWatched {
		negated := node.Is(syntax.Compare) && (node.Text == "!=" || node.Text == "not in")
		m.trace.Tests = append(m.trace.Tests, Access{Subject: symbol, Value: m.View(other), Node: node, Negated: negated, equal: equal})
	} else {
		m.Look(other)
		m.noteProbes(unknown, other)
	}
	return equal
}

func (m *Machine) equalKnown(left, right Value, node *syntax.Node) cond {
	if left.hasHook(lang.OwnEquality) || right.hasHook(lang.OwnEquality) {
		return m.undecided(left, right)
	}
	if left.isPlainMember() || right.isPlainMember() {
		return condOf(isSameMember(left, right))
	}
	if left.kind == Null || right.kind == Null {
		tellsNullsApart := m.semantics.HasUndefined && !node.Has(syntax.Converts)
		isOtherNull := tellsNullsApart && left.isUndefined() != right.isUndefined()
		return condOf(left.kind == right.kind && !isOtherNull)
	}
	if left.kind == List && right.kind == List && m.semantics.ComparesContent {
		return m.equalItems(left, right, node)
	}
	m.Look(left)
	m.Look(right)
	a, isNumber := left.number()
	b, isOtherNumber := right.number()
	areKnown := left.isKnownScalar() && right.isKnownScalar()
	mayConvert := node.Has(syntax.Converts) || left.kind == Bool || right.kind == Bool || left.ref != nil
	switch {
	case isNumber && isOtherNumber:
		return condOf(a == b)
	case left.kind == Number && right.kind == Number: // in a notation that is not read
	case areKnown && left.kind == right.kind:
		if left.text == right.text {
			m.noteStandIn(left)
			m.noteStandIn(right)
		}
		return condOf(left.text == right.text)
	case areKnown && !mayConvert:
		return never
	case !left.isScalar() && left.ref == right.ref:
		return always
	}
	return m.atom(true)
}

// equalItems compares two lists item by item, if all are known to be there.
func (m *Machine) equalItems(left, right Value, node *syntax.Node) cond {
	first, isFirstExact := m.exact(left)
	second, isSecondExact := m.exact(right)
	isList := func(v Value) bool { return v.kind == List }
	areAlike := left.isTuple() == right.isTuple() && !as[list](left).isLazy && !as[list](right).isLazy
	areComparable := isFirstExact && isSecondExact && areAlike
	if !areComparable || m.spent() || slices.ContainsFunc(first, isList) {
		return m.undecided(left, right)
	}
	equal := condOf(len(first) == len(second))
	for i := range first {
		m.under(equal, func() { equal = m.and(equal, m.equal(first[i], second[i], node)) })
	}
	return equal
}

func (m *Machine) contains(whole, part Value, node *syntax.Node) cond {
	return m.holds(whole, func(whole Value) cond {
		switch {
		case whole.kind == List && !node.Has(syntax.OverKeys):
			return m.listContains(whole, part, node)
		case whole.kind == Object && (as[object](whole).class == nil || node.Has(syntax.OverKeys)):
			return m.holds(part, func(key Value) cond { return m.hasKey(whole, key, node) })
		}
		return m.holds(part, func(part Value) cond { return m.textContains(whole, part) })
	})
}

// textContains is given anything that is no list or object, since that may be a text.
func (m *Machine) textContains(whole, part Value) cond {
	m.Look(part)
	m.noteProbes(whole, part)
	if whole.isKnownText() && part.isKnownText() {
		m.Look(whole)
		holds := strings.Contains(whole.text, part.text)
		if holds {
			m.noteStandIn(whole)
		}
		return condOf(holds)
	}
	if whole.kind == Unknown && part.isKnownText() {
		return m.mayHave(whole, part.text)
	}
	return m.undecided(whole, part)
}

// mayHave is the condition on which a value that is not known has a text among its keys, its items or its pieces.
func (m *Machine) mayHave(whole Value, text string) cond {
	return m.test(whole, question{operator: "has", text: text})
}

func (m *Machine) listContains(whole, part Value, node *syntax.Node) cond {
	l := as[list](whole)
	items := l.current()
	if m.isLoose(&l.container) || m.spent() {
		items = m.items(whole)
	}
	if symbol := part.Symbol(); symbol != nil && symbol.isWatched && len(items) > maxAtoms/2 {
		return m.isAmongMany(part, items, node)
	}
	found := never
	for _, it := range items {
		m.steps++
		if it.many {
			found = m.or(found, m.and(it.when, m.undecided(it.value, part)))
		} else {
			found = m.or(found, m.and(it.when, m.equal(part, it.value, node)))
		}
	}
	return found
}

// isAmongMany makes one question of a long list, such as the types that take tags. The trace still has each comparison.
func (m *Machine) isAmongMany(watched Value, items []item, node *syntax.Node) cond {
	for _, it := range items {
		m.steps++
		m.equal(watched, it.value, node)
	}
	return m.atom(false)
}

func (m *Machine) hasKey(whole, key Value, node *syntax.Node) cond {
	name, known := m.entryKey(key)
	if !known {
		return m.listContains(m.newList(nil, m.entries(whole, func(key, _ Value) Value { return key })), key, node)
	}
	m.Look(key)
	o := as[object](whole)
	_, present := m.lookup(o, name)
	if o.class == nil {
		return present
	}
	if _, isInherited := m.inherited(o.class.lineage, name); isInherited {
		return always
	}
	if o.class.external() != nil {
		return m.or(present, m.atom(true))
	}
	return present
}
