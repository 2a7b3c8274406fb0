package eval

import (
	"cmp"
	"slices"

	"pulumi-k8s-ls/internal/syntax"
)

func (m *Machine) bindParameters(f *function, call *Call) {
	position, leftOut := 0, never
	if call.isBlind && slices.ContainsFunc(f.node.Items, hasTextDefault) {
		leftOut = m.atom(false)
	}
	for i, parameter := range f.node.Items {
		var value Value
		switch parameter.Text {
		case "*":
			value = m.restArguments(call, position, parameter)
			position = max(position, len(call.Args))
		case "**":
			value = m.restKeywords(call, f.node)
		default:
			value = m.argumentFor(parameter, call, position, func() Value { return m.defaultOf(f, i) })
			if position >= len(call.Args) {
				value = m.orScalarDefault(value, parameter, leftOut)
			}
			position++
		}
		isReceiver := i == 0 && m.semantics.ReceiverIsParameter && m.frame.self != nil && value.ref == m.frame.self.ref
		value.pinned = !isReceiver
		m.bind(parameter.Head, value, parameter)
	}
	m.storeParameters(f)
}

// storeParameters gives the instance those that it keeps. A constructor does that again once its base's has run.
func (m *Machine) storeParameters(f *function) {
	if f == nil || m.frame.self == nil {
		return
	}
	for _, parameter := range f.node.Items {
		if name := parameter.Head; parameter.Has(syntax.Stored) && name.Is(syntax.Name) {
			m.store(*m.frame.self, scalar(Text, name.Text, nil), write{value: m.variable(name), keyNode: name})
		}
	}
}

func (m *Machine) defaultOf(f *function, position int) Value {
	switch parameter := f.node.Items[position]; {
	case parameter.Value != nil && m.semantics.LateDefaults:
		return m.eval(parameter.Value)
	case parameter.Value != nil:
		return f.defaults[position]
	case m.semantics.LateDefaults:
		return undefinedAt(nil)
	}
	return m.suspect(nil)
}

// argumentFor finds what a call gives for a parameter or a record's field, by its position or its name.
func (m *Machine) argumentFor(parameter *syntax.Node, call *Call, position int, fallback func() Value) Value {
	isPositional := !parameter.Has(syntax.Keywords)
	if isPositional && position < len(call.Args) {
		if m.semantics.LateDefaults && parameter.Value != nil {
			return m.orDefault(call.Args[position], fallback)
		}
		return m.each(call.Args[position], same)
	}
	given, present := Value{}, never
	keywords := as[object](call.Keywords)
	if keywords != nil {
		given, present = m.lookup(keywords, cmp.Or(parameter.Head, parameter).Text)
	}
	switch {
	case m.implies(m.guard, present):
		return given
	case call.isBlind:
		return m.Fresh(nil)
	case call.More && isPositional:
		return m.choose(present, given, m.suspect(nil))
	}
	otherwise := fallback()
	if keywords != nil && m.isOpen(keywords) {
		otherwise = m.doubt(otherwise)
	}
	return m.choose(present, given, otherwise)
}

func (m *Machine) restArguments(call *Call, from int, node *syntax.Node) Value {
	var items []item
	for _, value := range call.Args[min(from, len(call.Args)):] {
		items = append(items, item{value: value})
	}
	if call.More {
		items = append(items, item{value: m.Fresh(nil), many: true})
	}
	return m.newList(node, items).asTupleIf(true)
}

func (m *Machine) restKeywords(call *Call, function *syntax.Node) Value {
	rest, o := m.newObject(call.Keywords.literal, 0)
	if call.isBlind {
		m.putGap(o, write{value: m.Fresh(nil), initial: true})
	}
	if call.Keywords.kind != Object {
		if call.roomForKeywords != nil {
			o.sources = append(o.sources, call.roomForKeywords)
		}
		return rest
	}
	m.spread(o, call.Keywords, true)
	for position, parameter := range function.Items {
		isGivenByPosition := position < len(call.Args) && !parameter.Has(syntax.Keywords)
		if name := parameter.Head.Text; parameter.Text == "" && !isGivenByPosition && o.lastWrite(name) != none {
			m.put(o, write{key: name, removes: true, initial: true})
		}
	}
	return rest
}

// partial is a function with some of its arguments.
type partial struct {
	callee Value
	given  *Call
}

// completed is a call with the arguments of a partial before its own.
func (m *Machine) completed(p *partial, call *Call) *Call {
	whole := call.with(p.given.Args...)
	if p.given.Keywords.kind == Object {
		keywords, o := m.newObject(call.Keywords.literal, 0)
		m.spread(o, p.given.Keywords, true)
		if call.Keywords.kind == Object {
			m.spread(o, call.Keywords, true)
		}
		whole.Keywords = keywords
	}
	return whole
}
