package eval

import (
	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/syntax"
)

func (m *Machine) assign(node *syntax.Node) Value {
	if node.Text != "" {
		return m.update(node)
	}
	value := undefinedAt(node)
	if node.Value != nil {
		value = m.eval(node.Value)
	}
	m.bind(node.Head, value, node)
	if node.Type != nil && m.scope.module.source == m.root {
		m.host.Made(m, value, node)
	}
	return value
}

// update handles +=, |=, ??= and their like.
func (m *Machine) update(node *syntax.Node) Value {
	old := m.eval(node.Head)
	if node.Text == "??" || node.Text == "||" || node.Text == "&&" {
		var fresh Value
		stays := m.suffices(old, node.Text == "&&", node.Text)
		m.under(stays.not(), func() {
			fresh = m.eval(node.Value)
			m.bind(node.Head, fresh, node)
		})
		return m.choose(stays, old, fresh)
	}
	operand := m.eval(node.Value)
	result := m.each(old, func(old Value) Value {
		switch {
		case old.kind == List && node.Text == "+" && !m.semantics.SumsConvert:
			if old.isTuple() {
				return m.sum(node, old, operand)
			}
			m.grow(as[list](old), m.items(operand))
		case old.kind == Object && !old.isInstance() && node.Text == "|":
			m.spread(as[object](old), operand, false)
		case old.kind == Unknown && operand.kind == Text && node.Text == "+":
			return m.sum(node, old, operand)
		case !old.isScalar():
			m.escape(old)
			m.escape(operand)
			return m.resultOf(node, old, operand)
		case node.Text == "+":
			return m.each(operand, func(operand Value) Value { return m.sum(node, old, operand) })
		default:
			return m.operate(node, old, operand)
		}
		return old
	})
	if node.Text == "+" {
		result = m.joinedFrom(result, node, old, operand)
	}
	if m.repeatingSince > 0 && node.Head.Is(syntax.Member) && result.isScalar() {
		result = m.doubt(result)
	}
	m.bind(node.Head, result, node)
	return result
}

// bind gives a target a value. The statement says whether that declares its names.
func (m *Machine) bind(target *syntax.Node, value Value, statement *syntax.Node) {
	switch {
	case target == nil:
	case target.Kind == syntax.Name:
		m.setVariable(target.Text, value, declaring(statement))
	case target.Kind == syntax.Member:
		m.store(m.eval(target.Head), m.eval(target.Value), write{value: value, keyNode: target.Value, entry: statement})
	case target.Kind == syntax.Default:
		m.bind(target.Head, m.orDefault(value, func() Value { return m.eval(target.Value).pin() }), statement)
	case target.Kind == syntax.List:
		m.bindItems(target, value, statement)
	case target.Kind == syntax.Object:
		m.bindEntries(target, value, statement)
	case len(target.Items) > 0:
		m.escape(value)
		m.escape(m.eval(target))
	}
}

func declaring(statement *syntax.Node) syntax.Style {
	if statement.Kind == syntax.Parameter {
		return syntax.Declares
	}
	return statement.Style
}

// orDefault takes a default for a value that is undefined. One that is not known is taken as given, unless the host says otherwise.
func (m *Machine) orDefault(value Value, fallback func() Value) Value {
	return m.each(value, func(v Value) Value {
		if v.isUndefined() {
			return fallback()
		}
		if !v.mayBeLeftOut() {
			return v
		}
		var instead Value
		missing := m.isMissing(v)
		m.under(missing, func() { instead = fallback() })
		return m.choose(missing.not(), v, instead)
	})
}

func (v Value) mayBeLeftOut() bool {
	for symbol := v.Symbol(); symbol != nil; symbol = symbol.Owner {
		if symbol.MayBeLeftOut {
			return true
		}
	}
	return false
}

func (m *Machine) bindItems(target *syntax.Node, value Value, statement *syntax.Node) {
	position := 0
	for i, part := range target.Items {
		if !part.Is(syntax.Spread) {
			m.bind(part, m.index(value, position), statement)
			position++
			continue
		}
		after := len(target.Items) - i - 1
		m.bind(part.Value, m.each(value, func(v Value) Value {
			if values, known := m.exact(v); known && len(values) >= i+after {
				return m.NewList(part, values[i:len(values)-after]...)
			}
			return m.suspect(part, v)
		}), statement)
		position = -after
	}
}

func (m *Machine) bindEntries(target *syntax.Node, value Value, statement *syntax.Node) {
	if m.operationOf(value) == lang.Environment {
		value.Symbol().MayBeLeftOut = true
	}
	var taken []Value
	leftOut := m.lacksAllDefaulted(value, target)
	for _, entry := range target.Items {
		switch entry.Kind {
		case syntax.Entry:
			key := m.eval(entry.Head)
			taken = append(taken, key)
			member := m.read(m.subscript(value, key, entry), entry)
			if entry.Value.Is(syntax.Default) {
				member = m.orScalarDefault(member, entry.Value, leftOut)
			}
			m.bind(entry.Value, member, statement)
		case syntax.Spread:
			rest, o := m.newObject(entry, 0)
			m.spread(o, value, true)
			for _, key := range taken {
				m.putComputed(o, key, write{removes: true, initial: true})
			}
			m.bind(entry.Value, rest, statement)
		}
	}
}

func (m *Machine) remove(target, statement *syntax.Node) {
	switch {
	case target.Is(syntax.Member):
		m.store(m.eval(target.Head), m.eval(target.Value), write{value: undefinedAt(nil), entry: statement, removes: true})
	case target.Is(syntax.List):
		for _, part := range target.Items {
			m.remove(part, statement)
		}
	case !target.Is(syntax.Name):
		m.escape(m.eval(target))
	}
}
