package eval

import "pulumi-k8s-ls/internal/syntax"

// Probe is a text or a pattern that code holds against a watched value, or against something that was made from one.
type Probe struct {
	Subject *Symbol
	Text    string
}

// noteProbes is given all that goes into a test or a call that is not followed.
func (m *Machine) noteProbes(inputs ...Value) {
	subject := watchedAmong(inputs, 0)
	if subject == nil {
		return
	}
	for _, input := range inputs {
		if input.isKnownText() {
			m.trace.Probes = append(m.trace.Probes, Probe{subject, input.text})
		} else if mayBePattern := input.literal.Is(syntax.Other); mayBePattern {
			m.trace.Probes = append(m.trace.Probes, Probe{subject, input.literal.Written()})
		}
	}
}

func watchedAmong(values []Value, depth int) *Symbol {
	const maxDepth = 2
	for _, v := range values {
		symbol := v.Symbol()
		if symbol == nil {
			continue
		}
		if symbol.isWatched {
			return symbol
		}
		for symbol.Owner != nil {
			symbol = symbol.Owner
		}
		if depth < maxDepth {
			if found := watchedAmong(symbol.inputs, depth+1); found != nil {
				return found
			}
		}
	}
	return nil
}
