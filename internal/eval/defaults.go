package eval

import (
	"slices"

	"pulumi-k8s-ls/internal/syntax"
)

// This file has the defaults judged that no run is seen to use. They all apply together, as in a call that gives none of them,
// since one may only hold a place while another is as it is.

// hasTextDefault reports whether a parameter or a target has a default that is worth judging. An empty one only holds a place.
func hasTextDefault(target *syntax.Node) bool {
	return target.Value.Is(syntax.String) && target.Value.Text != ""
}

// lacksAllDefaulted is the condition on which an object that is not known has none of the keys for which a pattern has a default.
// It is never for any other value, and for a pattern with nothing to judge.
func (m *Machine) lacksAllDefaulted(owner Value, pattern *syntax.Node) cond {
	isDefaulted := func(entry *syntax.Node) bool {
		return entry.Is(syntax.Entry) && entry.Value.Is(syntax.Default) && entry.Text != ""
	}
	isWorthJudging := func(entry *syntax.Node) bool { return isDefaulted(entry) && hasTextDefault(entry.Value) }
	if owner.kind != Unknown || owner.mayBeLeftOut() || !slices.ContainsFunc(pattern.Items, isWorthJudging) {
		return never
	}
	lacksAll := always
	for _, entry := range pattern.Items {
		if isDefaulted(entry) {
			lacksKey := m.and(m.isMissing(m.Member(owner, entry.Text, nil)), m.mayHave(owner, entry.Text).not())
			lacksAll = m.and(lacksAll, lacksKey)
		}
	}
	return lacksAll
}

// orScalarDefault gives a value that is not known its target's default where that is left out, if the default is a plain literal.
// A number stays out, since one such as -1 often stands for none.
func (m *Machine) orScalarDefault(value Value, target *syntax.Node, leftOut cond) Value {
	written := target.Value
	isScalar := written.IsOneOf(syntax.String, syntax.Bool, syntax.Null)
	if leftOut == never || value.kind != Unknown || !isScalar {
		return value
	}
	m.unusedDefaults[written] = true
	return m.choose(leftOut.not(), value, m.eval(written).pin())
}
