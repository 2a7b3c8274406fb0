package eval

import "slices"

// This file notes the texts that a program tests by means that are not followed, as it does to tell those that it must convert.

// noteExamined marks the texts that went into a value which decides a condition.
func (m *Machine) noteExamined(v Value, depth int) {
	const maxDepth = 4
	symbol := v.Symbol()
	switch {
	case v.kind == Text && depth > 0:
		m.trace.examined[v.literal] = true
	case symbol == nil || depth > maxDepth:
	default:
		root, _ := symbol.Root()
		for _, input := range slices.Concat(root.inputs, root.aliases[:min(len(root.aliases), maxDepth)]) {
			m.noteExamined(input, depth+1)
		}
	}
}

// UnlessExamined forgets a text that is only there on a condition which is not followed, if such a test has read that text or a piece of it.
func (v View) UnlessExamined() View {
	if v.when == always || v.Kind() != Text || !v.Unsure() || v.logic().implies(v.assumed(), v.when) {
		return v
	}
	isExamined := func(text View) bool {
		return text.Kind() == Text && text.value.literal != nil && v.moment.trace.examined[text.value.literal]
	}
	if isExamined(v) || slices.ContainsFunc(v.Ingredients(), isExamined) {
		v.value = Value{literal: v.value.literal, at: v.value.at}
	}
	return v
}

// noteStandIn casts doubt on a text that the program looks out for, as it does to stop where a setting is still "REQUIRED".
func (m *Machine) noteStandIn(v Value) {
	if v.kind == Text && v.literal != nil {
		m.trace.standIns[v.literal] = true
	}
}

// noteLookup casts doubt on a key that may be its own fallback, since it is then likely one that the table has.
func (m *Machine) noteLookup(table, key Value) {
	if table.kind == Unknown && key.isKnownText() {
		m.noteStandIn(key)
	}
}
