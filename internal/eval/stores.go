package eval

import (
	"slices"

	"pulumi-k8s-ls/internal/syntax"
)

// store writes to a member. The write's key is a value, and its Value is dropped if it removes.
func (m *Machine) store(owner, key Value, w write) {
	m.forEach(owner, func(owner Value) {
		switch ref := owner.ref.(type) {
		case *object:
			m.storeInObject(owner, key, w)
		case *class:
			m.storeInClass(ref, key, w)
		case *list:
			m.storeInList(owner, key, w)
		case *module:
			m.storeInModule(ref, key, w.value)
		case *location:
			ref.isChanged = true
		default:
			name, _ := key.key()
			m.storeInSymbol(owner, name, w.value, w.entry)
		}
	})
}

func (m *Machine) storeInObject(owner, key Value, w write) {
	o := as[object](owner)
	if isItem := w.keyNode != nil && w.keyNode.Parent.Has(syntax.Subscript); isItem && o.class != nil && !m.semantics.KeysAreMembers {
		m.escape(owner)
		m.escape(w.value)
		return
	}
	if name, _ := key.key(); o.class != nil && m.isComputed(o.class, name) {
		w.value = m.suspect(nil, w.value)
		m.putGap(o, write{value: w.value})
	}
	m.putComputed(o, key, w)
}

func (m *Machine) storeInClass(c *class, key Value, w write) {
	if name, _ := key.key(); hasSetter(c.lineage, name) {
		m.escape(w.value)
		m.escape(reference(Object, c.statics, nil))
		m.putGap(c.statics, write{value: m.suspect(nil, w.value)})
		return
	}
	m.putComputed(c.statics, key, w)
}

func (m *Machine) storeInList(owner, key Value, w write) {
	position, known := m.positionOf(key)
	followed := m.rearrange(owner, func(values []Value) ([]Value, bool) {
		isInRange := known && 0 <= position && position < len(values)
		leavesHole := w.removes && m.semantics.KeysAreMembers
		if !isInRange || leavesHole {
			return nil, false
		}
		if w.removes {
			return slices.Delete(values, position, position+1), true
		}
		values[position] = w.value
		return values, true
	})
	if !followed {
		m.escape(w.value)
	}
}

// storeInSymbol writes to what is not known, which may be something that is.
func (m *Machine) storeInSymbol(owner Value, key string, value Value, node *syntax.Node) {
	symbol := owner.Symbol()
	if symbol == nil || !symbol.isWatched { // the trace says what is done to one that is
		m.escape(owner)
	}
	m.escape(value)
	if symbol == nil {
		return
	}
	symbol.ComesLater = nil // it now has members of the program's own
	if symbol.isWatched {
		m.noteTouched(symbol, m.guard)
		subject := &Symbol{Owner: symbol, Key: key}
		m.trace.Stores = append(m.trace.Stores, Access{Subject: subject, Value: m.View(value), Node: node})
	}
	if !symbol.isWatched || !value.isScalar() {
		value = m.Fresh(node) // whoever else has the owner may set it again
	}
	old := m.symbolMember(owner, key)
	symbol.members.set(key, m.always(func(when cond) Value { return m.choose(when, value, old) }))
}
