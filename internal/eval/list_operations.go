package eval

import (
	"slices"

	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/syntax"
)

func (m *Machine) performOnList(operation lang.Operation, call *Call) Value {
	node, receiver := call.Node, call.Arg(0)
	switch operation {
	case lang.Append:
		m.grow(as[list](receiver), m.items(m.restArguments(call, 1, node)))
	case lang.Extend:
		m.grow(as[list](receiver), m.items(call.Arg(1)))
	case lang.Prepend:
		m.insert(receiver, integer(0, nil), call.Args[1:], call)
	case lang.Insert:
		m.insert(receiver, call.Arg(1), []Value{call.Arg(2)}, call)
	case lang.TakeFirst:
		return m.takeItem(receiver, integer(0, nil))
	case lang.TakeLast:
		if len(call.Args) > 1 {
			return m.takeItem(receiver, call.Arg(1))
		}
		return m.takeItem(receiver, integer(-1, nil))
	case lang.Includes:
		if hasStart := len(call.Args) > 2; hasStart {
			return m.resultOf(node, call.Args...)
		}
		return m.boolean(m.contains(receiver, call.Arg(1), node), node)
	case lang.IndexOf:
		return m.indexOf(call)
	case lang.Sorted:
		m.compareTexts(receiver)
		return m.makeList(lang.Shuffled, call)
	case lang.Sort:
		m.compareTexts(receiver)
		m.reorder(call)
	case lang.SortedInPlace:
		m.compareTexts(receiver)
		return m.performOnList(lang.Reordered, call)
	case lang.Reorder:
		m.reorder(call)
	case lang.Reordered:
		m.reorder(call)
		return receiver
	case lang.ItemAt:
		return m.itemAt(receiver, call.Arg(1))
	case lang.Reduce, lang.Fold:
		return m.reduce(operation, call)
	case lang.LazyMap, lang.LazyFilter:
		return m.goThroughLazily(operation, call)
	case lang.First:
		return m.first(call)
	case lang.JoinWith:
		return m.joinItems(node, call.Arg(1), receiver)
	case lang.Map, lang.FlatMap, lang.Filter, lang.Find, lang.FindIndex, lang.Some, lang.Every, lang.Visit:
		return m.goThrough(operation, call)
	default:
		return m.makeList(operation, call)
	}
	return m.suspect(node)
}

// indexOf follows the search for a known text among known texts.
func (m *Machine) indexOf(call *Call) Value {
	values, isExact := m.exact(call.Arg(0))
	wanted, isUnknown := call.Arg(1), func(v Value) bool { return !v.isKnownText() }
	result := m.resultOf(call.Node, call.Args...)
	if !isExact || len(call.Args) != 2 || isUnknown(wanted) || slices.ContainsFunc(values, isUnknown) {
		return result
	}
	return integer(slices.IndexFunc(values, func(v Value) bool { return v.text == wanted.text }), call.Node)
}

func (m *Machine) insert(into, at Value, added []Value, call *Call) {
	position, known := at.integer()
	followed := m.rearrange(into, func(values []Value) ([]Value, bool) {
		if !known || position < 0 || call.More {
			return nil, false
		}
		return slices.Insert(values, min(position, len(values)), added...), true
	})
	if !followed {
		m.escape(m.NewList(nil, added...))
	}
}

// reorder forgets the order of a list, unless it has no item whose place was known.
func (m *Machine) reorder(call *Call) {
	l := as[list](call.Arg(0))
	m.noteChange(&l.container, l)
	l.unordered = l.unordered || hasPlaces(l.current())
	for _, comparison := range call.Inputs()[1:] {
		m.Look(call.Arg(0))
		m.escape(comparison)
	}
}

// compareTexts notes that the order of a list hangs on the texts in it.
func (m *Machine) compareTexts(v Value) {
	for _, it := range m.items(v) {
		for _, one := range it.value.arms() {
			if one.value.kind == Text {
				m.Look(one.value)
			}
		}
	}
}

func hasPlaces(items []item) bool { return len(items) != 1 || !items[0].many }

// placeAmong reads a position, which counts from the end if it is negative.
func placeAmong(values []Value, at Value) (position int, isThere bool) {
	position, known := at.integer()
	if position < 0 {
		position += len(values)
	}
	return position, known && 0 <= position && position < len(values)
}

func (m *Machine) itemAt(from, at Value) Value {
	values, isExact := m.exact(from)
	position, isThere := placeAmong(values, at)
	if !isExact || !isThere {
		return m.anyMember(from)
	}
	return values[position]
}

func (m *Machine) takeItem(from, at Value) Value {
	taken := m.suspect(nil, from)
	m.rearrange(from, func(values []Value) ([]Value, bool) {
		position, isThere := placeAmong(values, at)
		if !isThere {
			return nil, false
		}
		taken = values[position]
		return slices.Delete(values, position, position+1), true
	})
	return taken
}

func (m *Machine) makeList(operation lang.Operation, call *Call) Value {
	node, first := call.Node, call.Arg(0)
	switch operation {
	case lang.MakeList, lang.MakeTuple:
		if len(call.Args) > 1 {
			return m.callUnknown(call)
		}
		return m.newList(node, m.items(first)).asTupleIf(operation == lang.MakeTuple)
	case lang.Shuffled:
		for _, input := range call.Inputs()[min(1, len(call.Inputs())):] {
			m.Look(input)
		}
		items := m.items(first)
		result := m.newList(node, items)
		as[list](result).unordered = hasPlaces(items)
		return result
	case lang.Concat:
		var items []item
		for _, part := range m.allArguments(call) {
			items = append(items, m.flattened(part)...)
		}
		return m.newList(node, items)
	case lang.Chain:
		var items []item
		for _, part := range m.allArguments(call) {
			items = append(items, m.items(part)...)
		}
		return m.newList(node, items).asLazyIf(true)
	case lang.Flatten:
		return m.flatten(call)
	case lang.Range:
		return m.numbers(call)
	case lang.Product:
		return m.product(call)
	case lang.Enumerate:
		return m.enumerate(call).asLazyIf(true)
	}
	return m.zip(call).asLazyIf(true)
}

// flatten follows one level, which is the default.
func (m *Machine) flatten(call *Call) Value {
	if len(call.Args) > 1 || call.More {
		return m.callUnknown(call)
	}
	c := &collector{start: m.newContainer()}
	m.rounds(m.items(call.Arg(0)), nil, func(inner Value) { m.gather(lang.FlatMap, c, inner, inner) })
	return m.newList(call.Node, m.finished(c))
}

func (m *Machine) allArguments(call *Call) []Value {
	if call.More {
		return append(slices.Clip(call.Args), m.suspect(nil))
	}
	return call.Args
}

// flattened lists a list's items, or anything else as the only one.
func (m *Machine) flattened(v Value) []item {
	return m.items(m.each(v, func(v Value) Value {
		if v.kind == List || v.kind == Unknown {
			return v
		}
		return m.NewList(nil, v)
	}))
}

// maxRange bounds a range that is gone through number by number.
const maxRange = 64

func (m *Machine) numbers(call *Call) Value {
	from, isFromKnown := 0, true
	to, isToKnown := call.Arg(max(len(call.Args)-1, 0)).integer()
	if len(call.Args) == 2 {
		from, isFromKnown = call.Args[0].integer()
	}
	if !isFromKnown || !isToKnown || len(call.Args) > 2 || to-from > maxRange {
		return m.newList(call.Node, []item{{value: m.resultOf(call.Node, call.Args...), many: true}})
	}
	var values []Value
	for number := from; number < to; number++ {
		values = append(values, integer(number, call.Node))
	}
	return m.NewList(call.Node, values...)
}

func (m *Machine) enumerate(call *Call) Value {
	items := m.items(call.Arg(0))
	first, isCounted := 0, !call.More
	if len(call.Inputs()) > 1 {
		first, isCounted = m.Argument(call, 1, "start").integer()
	}
	for i, it := range items {
		position := integer(first+i, call.Node)
		isCounted = isCounted && m.isSurelyOne(it)
		if !isCounted {
			position = m.anyKey(it.value)
		}
		items[i].value = m.NewList(call.Node, position, it.value)
	}
	return m.newList(call.Node, items)
}

func (m *Machine) zip(call *Call) Value {
	node := call.Node
	var rows [][]Value
	for i, column := range call.Args {
		values, known := m.exact(column)
		if !known || call.More {
			return m.newList(node, []item{{value: m.suspect(node, call.Args...), many: true}})
		}
		if i == 0 {
			rows = make([][]Value, len(values))
		}
		rows = rows[:min(len(rows), len(values))]
		for j := range rows {
			rows[j] = append(rows[j], values[j])
		}
	}
	return m.tuples(node, rows)
}

func (m *Machine) product(call *Call) Value {
	rows := [][]Value{nil}
	for _, column := range call.Args {
		values, known := m.exact(column)
		if !known || len(rows)*len(values) > maxRange {
			return m.callUnknown(call)
		}
		var longer [][]Value
		for _, row := range rows {
			for _, value := range values {
				longer = append(longer, append(slices.Clip(row), value))
			}
		}
		rows = longer
	}
	if call.More || call.Keywords.kind == Object {
		return m.callUnknown(call)
	}
	return m.tuples(call.Node, rows).asLazyIf(true)
}

func (m *Machine) tuples(node *syntax.Node, rows [][]Value) Value {
	tuples := make([]Value, len(rows))
	for i, row := range rows {
		tuples[i] = m.NewList(node, row...)
	}
	return m.NewList(node, tuples...)
}
