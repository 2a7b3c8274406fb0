package eval

import (
	"slices"

	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/syntax"
)

func (m *Machine) eval(node *syntax.Node) Value {
	if node == nil {
		return m.Fresh(nil)
	}
	m.steps++
	if len(m.arguments) > 0 {
		if argument, isOne := m.argumentAt(node); isOne {
			return argument
		}
	}
	if node.Type.Is(syntax.Call) && m.isNamesake(node.Type) {
		written := m.evalNode(node)
		m.escape(written)
		return m.suspect(node, written)
	}
	return m.evalNode(node)
}

// isNamesake reports whether a callee that has the name of a built-in is something else.
func (m *Machine) isNamesake(call *syntax.Node) bool {
	if m.scope == nil {
		return false
	}
	callee := m.eval(call.Head)
	if isCast := len(call.Items) > 0; isCast {
		return m.operationOf(callee) != lang.Cast
	}
	return callee.kind == Function || callee.kind == classKind
}

func (m *Machine) evalNode(node *syntax.Node) Value {
	switch node.Kind {
	case syntax.String:
		return m.made(scalar(Text, node.Text, node), node)
	case syntax.Word:
		return scalar(Text, node.Text, node)
	case syntax.Number:
		return scalar(Number, node.Text, node)
	case syntax.Bool:
		return scalar(Bool, node.Text, node)
	case syntax.Null:
		return scalar(Null, node.Text, node)
	case syntax.Name:
		return m.read(m.variable(node), node)
	case syntax.Self:
		return m.frame.receiver(m, node)
	case syntax.Super:
		return m.super(node)
	case syntax.Member:
		return m.evalMember(node)
	case syntax.Module:
		return m.wholeModule(m.importModule(node.Value.Text))
	case syntax.Object, syntax.List:
		return m.evalCollection(node)
	case syntax.Each:
		return m.comprehension(node)
	case syntax.Join:
		return m.made(m.evalJoin(node), node)
	case syntax.Call:
		return m.evalCall(node)
	case syntax.Choice, syntax.And, syntax.Or:
		return m.evalChoice(node)
	case syntax.Not, syntax.Compare:
		return m.boolean(m.condition(node), node)
	case syntax.Binary:
		return m.evalBinary(node)
	case syntax.Assign:
		return m.assign(node)
	case syntax.Function:
		return m.define(node)
	case syntax.Class:
		return m.defineClass(node)
	case syntax.Ordinal:
		return m.ordinal(node, node.Enclosing(syntax.Object))
	case syntax.Alias:
		return m.read(m.anchored(node.Value), node)
	}
	return m.evalOther(node)
}

func (m *Machine) evalCollection(node *syntax.Node) Value {
	if value, isConstant := m.constants[node]; isConstant {
		return value
	}
	if node.Kind == syntax.List {
		return m.collected(node, m.evalItems(node.Items))
	}
	return m.made(m.evalObject(node), node)
}

// evalOther goes through what is not understood, such as a syntax error, for the calls and the literals in it.
func (m *Machine) evalOther(node *syntax.Node) Value {
	if node.Kind >= syntax.Block {
		guard := m.guard
		m.exec(node)
		m.guard = guard
		return m.suspect(node)
	}
	var parts []Value
	node.EachChild(func(child *syntax.Node) {
		if child != node.Type {
			parts = append(parts, m.eval(child))
		}
	})
	if len(parts) == 1 && parts[0].isOpenFile() {
		return parts[0] // entering a file gives that file
	}
	for _, part := range parts {
		m.mayEnter(part, node)
	}
	result := m.resultOf(node, parts...)
	result.Symbol().aliases = parts
	return result
}

func (m *Machine) evalObject(node *syntax.Node) Value {
	value, o := m.newObject(node, len(node.Items))
	for _, entry := range node.Items {
		switch entry.Kind {
		case syntax.Entry:
			m.evalEntry(o, entry)
		case syntax.Spread:
			m.spread(o, m.eval(entry.Value), true)
		default:
			m.eval(entry)
		}
	}
	isStray := func(entry *syntax.Node) bool { return entry.Kind != syntax.Entry && entry.Kind != syntax.Spread }
	o.unfinished = node.Has(syntax.Incomplete) || slices.ContainsFunc(node.Items, isStray)
	return value
}

func (m *Machine) evalEntry(o *object, entry *syntax.Node) {
	w := write{keyNode: entry.Head, entry: entry, initial: true}
	if entry.Head.IsOneOf(syntax.Word, syntax.String) {
		w.key = entry.Text
		w.value = m.entryValue(o, entry.Value)
		m.put(o, w)
		return
	}
	key := m.eval(entry.Head)
	if entry.Head.Has(syntax.Incomplete) {
		key = m.suspect(entry.Head)
	}
	w.value = m.entryValue(o, entry.Value)
	m.putComputed(o, key, w)
}

// entryValue does not follow a getter or a setter, and the latter may change any entry.
func (m *Machine) entryValue(o *object, node *syntax.Node) Value {
	value := m.eval(node)
	if !node.Has(syntax.Getter) {
		return value
	}
	self := reference(Object, o, node.Parent.Parent)
	if isSetter(node) {
		m.escape(self)
	}
	return m.suspect(node, self)
}

func (m *Machine) evalItems(nodes []*syntax.Node) []item {
	items := make([]item, 0, len(nodes))
	for _, node := range nodes {
		if node.Is(syntax.Spread) {
			items = append(items, m.items(m.eval(node.Value))...)
		} else {
			items = append(items, item{value: m.eval(node)})
		}
	}
	return items
}

func (m *Machine) collected(node *syntax.Node, items []item) Value {
	if takesPastedText := node.Has(syntax.Incomplete) && node.Has(syntax.Embedded); takesPastedText {
		items = append(items, item{value: m.suspect(node), many: true})
	}
	value := m.newList(node, items)
	as[list](value).unordered = node.Has(syntax.Unordered)
	return value.asTupleIf(node.Has(syntax.Tuple)).asLazyIf(node.Has(syntax.Deferred))
}

func (m *Machine) evalChoice(node *syntax.Node) Value {
	if node.Kind == syntax.Choice {
		if len(node.Items) != 2 {
			return m.evalOther(node)
		}
		when := m.towardsCursor(m.fork(node.Head), node.Items[0], node.Items[1])
		return m.choose(when, m.evalUnder(when, node.Items[0], node.Head), m.evalUnder(when.not(), node.Items[1], node.Head))
	}
	first := m.eval(node.Head)
	suffices := m.towardsCursor(m.suffices(first, node.Kind == syntax.And, node.Text), nil, node.Value)
	return m.choose(suffices, first, m.evalUnder(suffices.not(), node.Value, node.Head))
}

// suffices is the condition on which the first operand of and, or and ?? is the result.
func (m *Machine) suffices(first Value, isAnd bool, operator string) cond {
	switch {
	case isAnd:
		return m.truth(first).not()
	case operator == "??":
		return m.isMissing(first).not()
	}
	return m.truth(first)
}

// evalUnder evaluates an expression that is reached on a condition, which the test gives.
func (m *Machine) evalUnder(when cond, node, test *syntax.Node) (result Value) {
	m.noteBranch(m.and(m.guard, when), test, node)
	m.under(when, func() { result = m.eval(node) })
	return result
}
