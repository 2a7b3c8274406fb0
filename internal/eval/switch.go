package eval

import "pulumi-k8s-ls/internal/syntax"

// chooseCases gives the condition on which each case is entered, and that on which none is.
func (m *Machine) chooseCases(node *syntax.Node) (chosen []cond, unmatched cond) {
	subject := m.eval(node.Head)
	chosen = make([]cond, len(node.Items))
	unmatched = m.guard
	fallback := none
	for i, one := range node.Items {
		m.guard = unmatched
		switch {
		case !one.Is(syntax.Case) || unmatched == never:
			chosen[i] = never
		case len(one.Items) == 0:
			chosen[i] = never
			fallback = i
		default:
			chosen[i] = m.and(unmatched, m.matchCase(subject, one))
			unmatched = m.and(unmatched, chosen[i].not())
		}
	}
	if fallback != none {
		chosen[fallback], unmatched = unmatched, never
	}
	return chosen, unmatched
}

func (m *Machine) execSwitch(node *syntax.Node) {
	chosen, unmatched := m.chooseCases(node)
	if node.Has(syntax.Scoped) {
		for i, one := range node.Items {
			unmatched = m.or(unmatched, m.branch(chosen[i], node.Head, orEmpty(one.Value)...))
		}
		m.guard = unmatched
		return
	}
	way := m.openExit(node)
	runningOn := never
	for i, one := range node.Items {
		runningOn = m.branch(m.or(runningOn, chosen[i]), node.Head, orEmpty(one.Value)...)
	}
	m.guard = m.or(runningOn, unmatched)
	m.closeExit(way)
}

func (m *Machine) matchCase(subject Value, one *syntax.Node) cond {
	matches := m.match(subject, one.Items[0])
	if one.Head != nil {
		matches = m.and(matches, m.conditionUnder(matches, one.Head, nil))
	}
	return matches
}

// match is the condition on which a pattern matches. It binds the pattern's names.
func (m *Machine) match(subject Value, pattern *syntax.Node) cond {
	switch {
	case pattern.Is(syntax.Name) && pattern.Has(syntax.Hoisted):
		m.setVariable(pattern.Text, subject, pattern.Style)
		return always
	case pattern.Is(syntax.Choice) && pattern.Head == nil:
		matches := never
		for _, way := range pattern.Items {
			matches = m.or(matches, m.match(subject, way))
		}
		return matches
	case pattern.Has(syntax.InType) && pattern.IsOneOf(syntax.List, syntax.Object):
		return m.matchParts(subject, pattern)
	case pattern.Is(syntax.Other):
		pattern.Walk(func(name *syntax.Node) {
			if name.Is(syntax.Name) && name.Has(syntax.Hoisted) {
				m.setVariable(name.Text, m.anyMember(subject), name.Style)
			}
		})
		return m.undecided(subject)
	}
	return m.equal(subject, m.eval(pattern), pattern)
}

func (m *Machine) matchParts(subject Value, pattern *syntax.Node) cond {
	matches := always
	if values, known := m.exact(subject); !known || len(values) != len(pattern.Items) {
		matches = m.atom(mayDecide(subject))
	}
	for i, part := range pattern.Items {
		m.under(matches, func() {
			if part.Is(syntax.Entry) {
				matches = m.and(matches, m.match(m.subscript(subject, m.eval(part.Head), part), part.Value))
			} else {
				matches = m.and(matches, m.match(m.index(subject, i), part))
			}
		})
	}
	return matches
}
