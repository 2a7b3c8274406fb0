package eval

import (
	"pulumi-k8s-ls/internal/lang"
)

// This file follows maps, whose entries are reached through methods alone. Only keys that are known texts are told apart.

// mapping labels a map. Its own members are not known, and lead code out of sight to the entries.
type mapping struct{ entries Value }

func entriesOfMap(v Value) (entries Value, isMap bool) {
	if o := as[object](v); o != nil {
		label, isMap := o.label.(mapping)
		return label.entries, isMap
	}
	return Value{}, false
}

func (m *Machine) makeMap(call *Call) Value {
	entries, _ := m.newObject(call.Node, 0)
	for _, pair := range m.items(call.Arg(0)) {
		m.under(pair.when, func() {
			m.putInMap(entries, m.index(pair.value, 0), write{value: m.index(pair.value, 1), initial: true})
		})
	}
	made, o := m.newObject(call.Node, 0)
	o.label = mapping{entries.markReachable()}
	m.putGap(o, write{value: m.suspect(nil, entries), initial: true})
	return made
}

func (m *Machine) performOnMap(operation lang.Operation, call *Call) Value {
	if operation == lang.MakeMap {
		return m.makeMap(call)
	}
	node := call.Node
	entries, _ := entriesOfMap(call.Arg(0))
	switch operation {
	case lang.MapGet:
		return m.read(m.get(entries, m.asMapKey(call.Arg(1)), undefinedAt(node), node), node)
	case lang.MapHas:
		return m.boolean(m.contains(entries, m.asMapKey(call.Arg(1)), node), node)
	case lang.MapSet:
		m.putInMap(entries, call.Arg(1), write{value: call.Arg(2), entry: node})
		return call.Arg(0)
	case lang.MapDelete:
		wasThere := m.contains(entries, m.asMapKey(call.Arg(1)), node)
		m.putInMap(entries, call.Arg(1), write{value: undefinedAt(nil), entry: node, removes: true})
		return m.boolean(wasThere, node)
	case lang.MapClear:
		m.clear(entries)
		return undefinedAt(node)
	case lang.MapKeys:
		return m.keysOf(entries, node).asLazyIf(true)
	case lang.MapValues:
		return m.listOfEntries(entries, node, func(_, value Value) Value { return value }).asLazyIf(true)
	case lang.MapPairs:
		return m.pairsOf(entries, node).asLazyIf(true)
	}
	m.roundsOver(call.Arg(0), m.items(call.Arg(0)), codeOf(call.Arg(1)), func(pair Value) {
		m.invoke(call.Arg(1), node, m.index(pair, 1), m.index(pair, 0), call.Arg(0))
	})
	return undefinedAt(node)
}

func (m *Machine) putInMap(entries, key Value, w write) {
	m.Look(key) // other code finds the entry by it
	m.putComputed(as[object](entries), m.asMapKey(key), w)
}

// asMapKey forgets a key that is no text. The map can give it back, so it may change out of sight.
func (m *Machine) asMapKey(key Value) Value {
	return m.each(key, func(key Value) Value {
		if key.kind == Text || key.kind == Unknown {
			return key
		}
		m.escape(key)
		return m.suspect(key.at)
	})
}
