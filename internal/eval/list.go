package eval

import (
	"slices"
	"strconv"

	"pulumi-k8s-ls/internal/syntax"
)

// list is a list, a tuple or a set, as each state that it has had.
type list struct {
	container
	states    []listState
	unordered bool
	// isTuple means that += makes a new one, and leaves this as it is.
	isTuple bool
}

type listState struct {
	items []item
	at    clock
	// grew means that the items of the state before are still there.
	grew bool
}

type item struct {
	value Value
	when  cond
	// many marks any number of items, of which nothing more is known.
	many bool
	// isMore marks such an item that only says that those before it may come again.
	isMore bool
}

// isSurelyOne reports whether an item stands for one value, which is there wherever the guard holds.
func (m *Machine) isSurelyOne(it item) bool { return !it.many && m.implies(m.guard, it.when) }

// maxItems bounds a list that is put together from others.
const maxItems = 20_000

func (m *Machine) newList(node *syntax.Node, items []item) Value {
	m.steps += len(items) / 8
	isWrittenOut := node.Is(syntax.List) && len(items) <= len(node.Items)
	if len(items) > maxItems && !isWrittenOut {
		whole := reference(List, &list{container: m.newContainer(), states: []listState{{items: items}}}, node)
		items = []item{{value: m.suspect(node, whole), many: true}}
	}
	return reference(List, &list{container: m.newContainer(), states: []listState{{items: items}}}, node)
}

// NewList makes a list of some values.
func (m *Machine) NewList(node *syntax.Node, values ...Value) Value {
	items := make([]item, len(values))
	for i, value := range values {
		items[i].value = value
	}
	return m.newList(node, items)
}

// asTupleIf marks a list that has just been made.
func (v Value) asTupleIf(isTuple bool) Value {
	as[list](v).isTuple = isTuple
	return v
}

func (v Value) asLazyIf(isLazy bool) Value {
	as[list](v).isLazy = isLazy
	return v
}

func (v Value) isTuple() bool { return v.kind == List && as[list](v).isTuple }

func (l *list) current() []item { return l.states[len(l.states)-1].items }

func (l *list) changedAfter(moment clock) bool { return l.states[len(l.states)-1].at > moment }

// items lists what going through a value gives, each with the condition on which it is there.
func (m *Machine) items(v Value) []item {
	var found []item
	for _, one := range v.arms() {
		m.under(one.when, func() {
			for _, it := range m.itemsOfArm(one.value) {
				it.when = m.and(it.when, one.when)
				if m.mayHold(it.when) {
					it.value = inherit(it.value.markReachable(), one.value)
					found = append(found, it)
				}
			}
		})
	}
	m.steps += len(found) / 8
	return found
}

func (m *Machine) itemsOfArm(v Value) []item {
	if entries, isMap := entriesOfMap(v); isMap {
		return m.items(m.pairsOf(entries, v.at))
	}
	v = m.asSequence(v)
	switch l := as[list](v); {
	case v.kind == Null:
		return nil
	case v.kind == Object && !m.semantics.KeysAreMembers && as[object](v).class == nil:
		return m.entries(v, func(key, _ Value) Value { return key })
	case v.isKnownText() && v.ref == nil && isASCII(v.text) && len(v.text) <= maxRange:
		return m.letters(v)
	case as[class](v).hasPlainMembers():
		return as[class](v).enumerated()
	case l == nil || m.spent():
		return []item{{value: m.anyMember(v), many: true}}
	case m.isLoose(&l.container):
		return append(m.conditioned(l.current(), func() cond { return untouched }), item{value: m.suspect(nil, v), many: true})
	case l.unordered:
		// Any item may come at any place, which the last one stands for.
		return append(m.conditioned(l.current(), func() cond { return m.atom(false) }), item{value: m.suspect(nil, v), many: true})
	default:
		return l.current()
	}
}

func (m *Machine) letters(word Value) []item {
	items := make([]item, len(word.text))
	for i := range items {
		items[i].value = m.derive(scalar(Text, "", word.at), word, word.text[i:i+1], true)
		items[i].value.derived = true
	}
	return items
}

func (m *Machine) conditioned(items []item, further func() cond) []item {
	items = slices.Clone(items)
	for i := range items {
		items[i].when = m.and(items[i].when, further())
	}
	return items
}

// anyMember stands for some part of a value.
func (m *Machine) anyMember(v Value) Value {
	if symbol := v.Symbol(); symbol != nil && symbol.depth < maxSymbolDepth {
		symbol.exposed.used = true
		m.noteTouched(symbol, m.guard)
		return reference(Unknown, symbol.newMember(""), nil)
	}
	m.Look(v)
	return m.suspect(nil, v)
}

// entries makes an item of each entry of an object.
func (m *Machine) entries(v Value, build func(key, value Value) Value) []item {
	o := as[object](v)
	if o == nil || m.spent() {
		return []item{{value: build(m.anyKey(v), m.anyMember(v)), many: true}}
	}
	var items []item
	o.used = true
	for key := range o.keys() {
		for _, s := range o.standingWrites(m.logic, key, infinity, m.guard) {
			items = append(items, item{value: build(s.keyValue(), inherit(m.valueOf(o, s), v)), when: m.presence(o, s)})
		}
	}
	m.steps += len(items)
	if !m.isOpen(o) && !o.shuffled {
		return items
	}
	// Other entries may come before and after these, or these themselves in another order.
	rest := m.unseenRest(v)
	unseen := func() []item { return []item{{value: build(m.anyKey(rest), m.anyMember(rest)), many: true}} }
	if len(items) == 0 {
		return unseen()
	}
	return slices.Concat(unseen(), m.conditioned(items, func() cond { return m.atom(false) }), unseen())
}

func (m *Machine) anyKey(owner Value) Value {
	return reference(Unknown, &Symbol{isSuspect: mayDecide(owner)}, nil)
}

// exact lists the values of a list of which every item is surely there, in its place.
func (m *Machine) exact(v Value) ([]Value, bool) {
	if values, areAll := m.leading(v); areAll {
		return values, true
	}
	return nil, false
}

// leading lists the values of a list up to the first that is not surely there, in its place.
func (m *Machine) leading(v Value) (values []Value, areAll bool) {
	l := as[list](v)
	if l == nil || l.unordered || m.isLoose(&l.container) {
		return nil, false
	}
	m.steps += len(l.current()) / 8
	values = make([]Value, 0, len(l.current()))
	for _, it := range l.current() {
		switch {
		case !m.mayHold(it.when):
		case !m.isSurelyOne(it):
			return values, false
		default:
			values = append(values, inherit(m.narrow(it.value), v))
		}
	}
	return values, true
}

// index is the item at a position, which counts from the end if it is negative.
func (m *Machine) index(v Value, position int) Value {
	return m.each(v, func(v Value) Value {
		if v.kind == Unknown {
			return m.symbolMember(v, strconv.Itoa(position))
		}
		values, known := m.leading(m.asSequence(v))
		at := position
		if at < 0 && known && !m.semantics.KeysAreMembers {
			at += len(values)
		}
		switch {
		case at >= 0 && at < len(values):
			return values[at]
		case known && m.semantics.KeysAreMembers:
			return undefinedAt(nil)
		}
		return m.anyMember(v)
	})
}

// grow adds items to the end of a list.
func (m *Machine) grow(l *list, added []item) {
	m.noteChange(&l.container, l)
	when := m.since(l.bornUnder)
	items := l.current()
	if len(items)+len(added) > maxItems {
		m.escape(reference(List, l, nil))
		m.escape(m.newList(nil, added))
		return
	}
	for _, it := range added {
		m.enclose(&l.container, it.value)
		it.when = m.and(it.when, when)
		items = append(items, it)
	}
	if l.born < m.repeatingSince {
		items = append(items, item{value: m.suspect(nil), when: when, many: true, isMore: true})
	}
	m.now++
	l.states = append(l.states, listState{items: items, at: m.now, grew: true})
}

// rearrange gives a list other items, which a function makes of the old ones. It reports whether that could be followed.
func (m *Machine) rearrange(v Value, change func([]Value) ([]Value, bool)) bool {
	l := as[list](v)
	values, known := m.exact(v)
	isFollowed := known && m.since(l.bornUnder) == always && l.born >= m.repeatingSince
	if isFollowed {
		values, isFollowed = change(values)
	}
	if !isFollowed {
		m.escape(v)
		return false
	}
	items := make([]item, len(values))
	for i, value := range values {
		items[i].value = value
		m.enclose(&l.container, value)
	}
	m.now++
	l.states = append(l.states, listState{items: items, at: m.now})
	return true
}
