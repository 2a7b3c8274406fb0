package eval

import (
	"slices"
	"strconv"

	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/syntax"
)

func (m *Machine) performOnObject(operation lang.Operation, call *Call) Value {
	node, receiver := call.Node, call.Arg(0)
	switch operation {
	case lang.Get:
		return m.read(m.get(receiver, call.Arg(1), call.Arg(2), node), node)
	case lang.Take:
		taken := m.get(receiver, call.Arg(1), call.Arg(2), node)
		m.store(receiver, call.Arg(1), write{value: undefinedAt(nil), entry: node, removes: true})
		return taken
	case lang.SetDefault:
		m.under(m.contains(receiver, call.Arg(1), node).not(), func() {
			m.store(receiver, call.Arg(1), write{value: call.Arg(2), entry: node})
		})
		return m.subscript(receiver, call.Arg(1), node)
	case lang.Update:
		m.updateWith(call)
		return undefinedAt(node)
	case lang.Merge:
		m.updateWith(call)
		return receiver
	case lang.Clear:
		m.clear(receiver)
		return undefinedAt(node)
	case lang.Keys:
		return m.keysOf(receiver, node)
	case lang.Values:
		return m.listOfEntries(receiver, node, func(_, value Value) Value { return value })
	case lang.Pairs:
		return m.pairsOf(receiver, node)
	case lang.MakeNamespace:
		return m.Record(call, namespace{})
	}
	made, o := m.newObject(node, 0)
	for _, input := range call.Args {
		m.forEach(input, func(source Value) {
			if source.kind == List || source.kind == Object && m.semantics.KeysAreMembers {
				m.putPairs(o, source, true)
			} else {
				m.spread(o, source, true)
			}
		})
	}
	m.takeKeywords(o, call)
	if call.More || call.isBlind {
		m.putGap(o, write{value: m.suspect(nil), initial: true})
	}
	return made
}

// get is the value under a key, or a fallback if there is none.
func (m *Machine) get(owner, key, fallback Value, node *syntax.Node) Value {
	return m.each(owner, func(owner Value) Value {
		return m.each(key, func(key Value) Value { return m.getOfArm(owner, key, fallback, node) })
	})
}

func (m *Machine) getOfArm(owner, key, fallback Value, node *syntax.Node) Value {
	m.Look(key)
	name, known := m.entryKey(key)
	switch o := as[object](owner); {
	case o != nil && known:
		value, present := m.lookup(o, name)
		return m.choose(present, inherit(value, owner), fallback)
	case o != nil:
		return m.entryUnder(owner, key, fallback, node)
	}
	return m.OrElse(m.subscriptOfArm(owner, key, node), fallback)
}

// namespace labels an object that only holds its members.
type namespace struct{}

// OrElse is a value that is not known, or a fallback where that is missing.
func (m *Machine) OrElse(value, fallback Value) Value {
	if fallback.kind == Null {
		return value
	}
	return m.choose(m.isMissing(value), fallback, value)
}

// updateWith writes the other inputs of a call into its first.
func (m *Machine) updateWith(call *Call) {
	inputs := call.Inputs()
	if len(inputs) == 0 {
		return
	}
	m.forEach(inputs[0], func(target Value) {
		o := as[object](target)
		if o == nil || o.class != nil && declares(o.class.lineage, isSetter) {
			m.updateOneByOne(target, inputs[1:], call.Node)
			return
		}
		// What is merged into a literal on the spot is part of making it.
		initial := target.at == target.literal && call.Node.Holds(target.literal)
		for _, source := range inputs[1:] {
			m.spread(o, source, initial)
		}
		if call.More {
			m.putGap(o, write{value: m.suspect(nil)})
		}
	})
}

func (m *Machine) updateOneByOne(target Value, sources []Value, node *syntax.Node) {
	for _, source := range sources {
		for _, pair := range m.items(m.pairsOf(source, node)) {
			m.under(pair.when, func() { m.store(target, m.index(pair.value, 0), write{value: m.index(pair.value, 1), entry: node}) })
		}
	}
}

func (m *Machine) clear(v Value) {
	o := as[object](v)
	if o == nil {
		m.rearrange(v, func([]Value) ([]Value, bool) { return nil, true })
		return
	}
	for _, key := range slices.Collect(o.keys()) {
		m.put(o, write{key: key, removes: true})
	}
}

func (m *Machine) keysOf(v Value, node *syntax.Node) Value {
	return m.listOfEntries(v, node, func(key, _ Value) Value { return key })
}

func (m *Machine) pairsOf(v Value, node *syntax.Node) Value {
	return m.listOfEntries(v, node, func(key, value Value) Value { return m.NewList(node, key, value) })
}

func (m *Machine) listOfEntries(v Value, node *syntax.Node, build func(key, value Value) Value) Value {
	return m.each(v, func(v Value) Value {
		if v.kind == List && m.semantics.KeysAreMembers {
			if entries, isExact := m.entriesOfList(v, node, build); isExact {
				return m.NewList(node, entries...)
			}
		}
		result := m.newList(node, m.entries(v, build)).asLazyIf(m.semantics.HasViews)
		// JavaScript puts the keys that are numbers first.
		if o := as[object](v); o != nil && m.semantics.KeysAreMembers {
			as[list](result).unordered = slices.ContainsFunc(o.writes, func(w write) bool { return w.key != "" && w.key[0] <= '9' })
		}
		return result
	})
}

// entriesOfList takes a list for an object whose keys are its positions, as texts.
func (m *Machine) entriesOfList(v Value, node *syntax.Node, build func(key, value Value) Value) (entries []Value, isExact bool) {
	values, isExact := m.exact(v)
	for position, value := range values {
		key := scalar(Text, strconv.Itoa(position), node)
		key.derived = true
		entries = append(entries, build(key, inherit(value, v)))
	}
	return entries, isExact
}
