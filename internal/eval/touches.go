package eval

import "slices"

// This file notes on which conditions code gets at a watched value, or at a member of one.

// touches holds the condition on which each member of a symbol is read, and that on which more than a member is reached.
type touches struct {
	members map[string]cond
	whole   cond
}

// touchesOf is nil for a symbol whose use is not noted.
func (m *Machine) touchesOf(symbol *Symbol) *touches {
	if !symbol.isWatched || symbol.depth > 1 {
		return nil
	}
	if m.trace.touches[symbol] == nil {
		m.trace.touches[symbol] = &touches{members: map[string]cond{}, whole: never}
	}
	return m.trace.touches[symbol]
}

func (m *Machine) noteRead(owner *Symbol, key string) {
	noted := m.touchesOf(owner)
	if noted == nil {
		return
	}
	when := m.guard
	if earlier, isRead := noted.members[key]; isRead {
		when = m.or(earlier, when)
	}
	noted.members[key] = when
}

// noteTouched is for a symbol that is changed, gone through or handed on.
func (m *Machine) noteTouched(symbol *Symbol, when cond) {
	if noted := m.touchesOf(symbol); noted != nil {
		noted.whole = m.or(noted.whole, when)
	}
}

// MayTouch reports whether a run with some outcomes may do more with a watched symbol, or a member of one, than read some keys.
func (t *Trace) MayTouch(symbol *Symbol, besides []string, outcomes Outcomes) bool {
	noted := t.touches[symbol]
	if noted == nil {
		return false
	}
	t.logic.mu.Lock()
	defer t.logic.mu.Unlock()
	mayHold := func(when cond) bool { return t.logic.canHold(when, outcomes, map[cond]bool{}) }
	for key, when := range noted.members {
		if !slices.Contains(besides, key) && mayHold(when) {
			return true
		}
	}
	return mayHold(noted.whole)
}
