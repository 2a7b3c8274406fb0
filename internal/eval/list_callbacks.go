package eval

import (
	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/syntax"
)

// goThrough calls a function with each item of a list.
func (m *Machine) goThrough(operation lang.Operation, call *Call) Value {
	switch operation {
	case lang.Map, lang.FlatMap, lang.Filter, lang.Visit:
		c := &collector{start: m.newContainer()}
		m.callWithEach(call, func(item Value, invoke func() Value) { m.gather(operation, c, item, invoke()) })
		if operation == lang.Visit {
			return m.anyKey(call.Arg(0))
		}
		return m.newList(call.Node, m.finished(c))
	case lang.Find:
		return m.firstOf(m.search(call, m.truth), call.Arg(0), undefinedAt(nil))
	case lang.Some:
		return m.boolean(m.anyThere(m.search(call, m.truth)), call.Node)
	case lang.Every:
		isFalse := func(result Value) cond { return m.truth(result).not() }
		return m.boolean(m.anyThere(m.search(call, isFalse)).not(), call.Node)
	}
	m.search(call, m.truth)
	return m.anyKey(call.Arg(0))
}

// goThroughLazily is goThrough where the function comes first, and is given the item alone.
func (m *Machine) goThroughLazily(operation lang.Operation, call *Call) Value {
	if len(call.Args) != 2 || call.More {
		return m.callUnknown(call)
	}
	callback, c := call.Arg(0), &collector{start: m.newContainer()}
	m.rounds(m.items(call.Arg(1)), codeOf(callback), func(given Value) {
		switch {
		case operation == lang.LazyMap:
			m.gather(lang.Map, c, given, m.invoke(callback, call.Node, given))
		case callback.kind == Null:
			m.gather(lang.Filter, c, given, given)
		default:
			m.gather(lang.Filter, c, given, m.invoke(callback, call.Node, given))
		}
	})
	return m.newList(call.Node, m.finished(c)).asLazyIf(true)
}

// codeOf is nil unless a value is a function of the project.
func codeOf(callback Value) *syntax.Node {
	if f := as[function](callback); f != nil {
		return f.node
	}
	return nil
}

// first follows the taking of one item from those that are made on the spot.
func (m *Machine) first(call *Call) Value {
	source := call.Arg(0)
	if isMadeHere := source.kind == List && source.literal == call.Node.Argument(0); !isMadeHere {
		return m.callUnknown(call)
	}
	otherwise := m.suspect(call.Node) // it fails
	if len(call.Args) > 1 {
		otherwise = call.Arg(1)
	}
	return m.firstOf(m.items(source), source, otherwise)
}

// reduce follows a fold over a list that is known, from a first value.
func (m *Machine) reduce(operation lang.Operation, call *Call) Value {
	source, callback, sofar := call.Arg(0), call.Arg(1), call.Arg(2)
	if operation == lang.Fold {
		source, callback = callback, source
	}
	values, isExact := m.exact(source)
	if !isExact || callback.kind != Function || len(call.Args) != 3 {
		return m.callUnknown(call)
	}
	since := m.now
	for i, value := range values {
		if m.spent() || as[list](source).changedAfter(since) {
			return m.callUnknown(call)
		}
		args := []Value{sofar, value.pin()}
		if operation == lang.Reduce {
			args = append(args, integer(i, call.Node), source)
		}
		sofar = m.invoke(callback, call.Node, args...)
	}
	return sofar
}

// callWithEach gives a round each item of a call's list, and the means to call the callback with it.
func (m *Machine) callWithEach(call *Call, round func(item Value, invoke func() Value)) {
	source, callback := call.Arg(0), call.Arg(1)
	if f := as[function](callback); f != nil && len(call.Args) > 2 && !f.node.Has(syntax.Lexical) && !f.isBound {
		callback = f.boundTo(call.Arg(2))
	}
	_, isExact := m.exact(source)
	count := 0
	m.rounds(m.items(source), codeOf(callback), func(v Value) {
		position := integer(count, call.Node)
		count++
		if !isExact {
			position = m.anyKey(source)
		}
		args := []Value{v, position, source}
		if takesRadix := m.operationOf(callback) == lang.ToNumber; callback.kind != Function && !takesRadix {
			args = args[:1]
		}
		round(v, func() Value { return m.invoke(callback, call.Node, args...) })
	})
}

// search calls the callback until a result passes a test. It lists the items at which that may happen.
func (m *Machine) search(call *Call, test func(result Value) cond) []item {
	c := &collector{start: m.newContainer()}
	found := never
	m.callWithEach(call, func(given Value, invoke func() Value) {
		m.under(found.not(), func() {
			if passes := test(invoke()); m.mayHold(passes) {
				m.collect(c, item{value: given, when: passes})
				found = m.or(found, m.and(passes, m.since(c.start.bornUnder)))
			}
		})
	})
	return m.finished(c)
}

func (m *Machine) gather(operation lang.Operation, c *collector, given, result Value) {
	switch operation {
	case lang.Map:
		m.collect(c, item{value: result})
	case lang.FlatMap:
		for _, it := range m.flattened(result) {
			m.collect(c, it)
		}
	case lang.Filter:
		if kept := m.truth(result); m.mayHold(kept) {
			m.collect(c, item{value: given, when: kept})
		}
	}
}

func (m *Machine) firstOf(items []item, source, otherwise Value) Value {
	var arms []arm
	rest := always
	for _, it := range items {
		if it.many || hasUnknownOrder(source) {
			return m.anyMember(source)
		}
		arms = append(arms, arm{m.and(rest, it.when), it.value})
		rest = m.and(rest, it.when.not())
	}
	return m.merge(append(arms, arm{rest, otherwise})...)
}
