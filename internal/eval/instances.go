package eval

import (
	"slices"

	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/syntax"
)

func (m *Machine) construct(c *class, call *Call) Value {
	switch {
	case c.nature == lang.Dictionary:
		return m.perform(lang.MakeObject, call)
	case c.isEnumeration():
		return m.resultOf(call.Node, call.Inputs()...)
	}
	instance, o := m.newObject(call.Node, 0)
	o.class = c
	m.entered[c.node] = true
	m.initialize(c.lineage, instance, call)
	return instance
}

// initialize runs the first constructor in a lineage.
func (m *Machine) initialize(lineage []Value, instance Value, call *Call) Value {
	m.runConstructor(lineage, instance, call)
	if home := m.frame.home; call.Node.Is(syntax.Call) && call.Node.Head.Is(syntax.Super) && home != nil {
		m.initializeFields(home, instance)
	}
	return scalar(Null, undefined, call.Node)
}

func (m *Machine) runConstructor(lineage []Value, instance Value, call *Call) {
	if len(lineage) == 0 {
		return
	}
	c := as[class](lineage[0])
	if c == nil {
		inherited := *call
		inherited.Callee = lineage[0]
		inherited.Instance = instance
		inherited.Receiver, inherited.Method = Value{}, ""
		m.callUnknown(&inherited)
		return
	}
	constructor, present := m.lookup(c.members, m.semantics.Constructor)
	switch {
	case present != never:
		if len(c.node.Head.Items) == 0 {
			m.initializeFields(c, instance)
		}
		m.call(m.each(constructor, func(v Value) Value { return m.asMember(v, instance, call.Node) }), call)
	case c.nature == lang.Record || c.nature == lang.Model:
		m.fillRecord(c, instance, call)
	default:
		m.runConstructor(lineage[1:], instance, call)
		m.initializeFields(c, instance)
	}
}

// initializeFields gives an instance the first values of a class's fields, in a language where each has its own.
func (m *Machine) initializeFields(c *class, instance Value) {
	if m.semantics.ReceiverIsParameter || m.frame.depth >= maxCallDepth || m.spent() {
		return
	}
	outer, caller := m.scope, m.frame
	m.scope = c.scope
	m.frame = &frame{caller: caller, depth: caller.depth + 1, stack: caller.stack, self: &instance, home: c}
	for _, member := range c.node.Items {
		if member.Is(syntax.Property) && member.Value != nil && !member.Has(syntax.Static) {
			m.store(instance, scalar(Text, member.Text, nil), write{value: m.eval(member.Value)})
		}
	}
	m.scope, m.frame = outer, caller
}

// recordFields lists the fields of a record, those of its ancestors first.
func recordFields(c *class) []*syntax.Node {
	var fields []*syntax.Node
	for _, ancestor := range slices.Backward(c.lineage) {
		if as[class](ancestor) == nil {
			continue
		}
		for _, member := range as[class](ancestor).node.Items {
			isKnown := func(other *syntax.Node) bool { return other.Text == member.Text }
			if member.Is(syntax.Property) && !member.Has(syntax.Static) && !slices.ContainsFunc(fields, isKnown) {
				fields = append(fields, member)
			}
		}
	}
	return fields
}

func (m *Machine) fillRecord(c *class, instance Value, call *Call) {
	if c.external() != nil {
		m.callUnknown(&Call{Node: call.Node, Args: call.Inputs()})
		return
	}
	for position, declared := range recordFields(c) {
		value := m.argumentFor(declared, call, position, func() Value { return m.fieldDefault(c, declared) })
		if c.nature == lang.Model && value.isScalar() && hasValidators(c) {
			value = m.suspect(nil, value)
		} else if c.nature == lang.Model {
			value = m.doubt(value)
		}
		m.store(instance, scalar(Text, declared.Text, nil), write{value: value.pin(), keyNode: declared})
	}
	if after, found := m.inherited(c.lineage, m.semantics.AfterRecord); found {
		m.invoke(m.asMember(after, instance, call.Node), call.Node)
	}
}

// hasValidators reports whether a model has methods that its library may call to change its fields.
func hasValidators(c *class) bool {
	isRegistered := func(member *syntax.Node) bool {
		return member.Is(syntax.Function) && member.Head != nil &&
			slices.ContainsFunc(member.Head.Items, func(decorator *syntax.Node) bool { return decorator.Is(syntax.Call) })
	}
	return slices.ContainsFunc(c.lineage, func(ancestor Value) bool {
		return as[class](ancestor) != nil && slices.ContainsFunc(as[class](ancestor).node.Items, isRegistered)
	})
}

func (m *Machine) fieldDefault(c *class, declared *syntax.Node) Value {
	value, found := m.inherited(c.lineage, declared.Text)
	if !found {
		return m.suspect(nil)
	}
	if value.Symbol() == nil {
		return value
	}
	described, isField := value.Symbol().Label.(field)
	if !isField {
		return value
	}
	if keywords := as[object](described.call.Keywords); keywords != nil {
		if factory, present := m.lookup(keywords, "default_factory"); present == always {
			return m.invoke(factory, described.call.Node)
		}
		if given, present := m.lookup(keywords, "default"); present == always {
			return given
		}
	}
	if len(described.call.Args) > 0 {
		return described.call.Args[0]
	}
	return m.suspect(nil)
}

// replaceFields is a copy of a record in which the keywords are fields.
func (m *Machine) replaceFields(call *Call) Value {
	return m.each(call.Arg(0), func(record Value) Value {
		original := as[object](record)
		if original == nil || original.class == nil {
			return m.callUnknown(call)
		}
		keywords, o := m.newObject(nil, 0)
		m.spread(o, record, true)
		if call.Keywords.kind == Object {
			m.spread(o, call.Keywords, true)
		}
		return m.construct(original.class, &Call{Node: call.Node, Keywords: keywords, Stack: call.Stack})
	})
}

// Record makes an object of a call's keywords, as a class out of sight would that only holds them.
func (m *Machine) Record(call *Call, label any) Value {
	value, o := m.newObject(call.Node, 0)
	o.label = label
	if len(call.Args) > 0 || call.More {
		m.putGap(o, write{value: m.suspect(nil, call.Args...), initial: true})
	}
	if call.Keywords.kind == Object {
		m.spread(o, call.Keywords, true)
	}
	return value
}

// Mark labels an instance for the host.
func (m *Machine) Mark(instance Value, label any) {
	if o := as[object](instance); o != nil {
		o.label = label
	}
}
