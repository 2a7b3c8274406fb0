package eval

import (
	"cmp"

	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/syntax"
)

func (m *Machine) construct(c *class, call *Call) Value {
	switch {
	case c.nature == lang.Dictionary:
		return m.perform(lang.MakeObject, call)
	case c.isEnumeration():
		m.trace.noteSearched(c.node)
		return m.resultOf(call.Node, call.Inputs()...)
	case c.isScalar:
		return m.resultOf(call.Node, call.Inputs()...)
	}
	instance, o := m.newObject(call.Node, 0)
	o.class = c
	o.escaped = instance.hasHook(lang.OwnMembers)
	m.entered[c.node] = true
	return m.each(m.runConstructor(c.lineage, instance, call), func(returned Value) Value {
		if returned.kind == Object {
			return returned
		}
		return instance
	})
}

// initialize runs the first constructor in a lineage.
func (m *Machine) initialize(lineage []Value, instance Value, call *Call) Value {
	m.runConstructor(lineage, instance, call)
	if home := m.frame.home; call.Node.Is(syntax.Call) && call.Node.Head.Is(syntax.Super) && home != nil {
		m.storeParameters(m.frame.function)
		m.initializeFields(home, instance)
	}
	return undefinedAt(call.Node)
}

// runConstructor gives what the constructor returns, if it is one of the project's.
func (m *Machine) runConstructor(lineage []Value, instance Value, call *Call) (returned Value) {
	own := classOf(instance)
	if len(lineage) == 0 {
		if own != nil && own.nature == lang.Model && call.Keywords.kind == Object { // its own constructor hands them to the library's
			m.fillRecord(own, instance, call)
		}
		return Value{}
	}
	c := as[class](lineage[0])
	if c == nil {
		inherited := *call
		inherited.Callee = lineage[0]
		inherited.Instance = instance
		inherited.Receiver, inherited.Method = Value{}, ""
		// A base that holds what it is given has that among the instance's fields, where it is not followed.
		if o := as[object](instance); m.callUnknown(&inherited).kind == Object && o != nil {
			o.escaped = true
		}
		m.mayFillFields(own, instance, call)
		return Value{}
	}
	constructor, present := m.lookup(c.members, m.semantics.Constructor)
	switch {
	case present != never:
		if len(c.node.Head.Items) == 0 {
			m.initializeFields(c, instance)
		}
		returned = m.call(m.each(constructor, func(v Value) Value { return m.asMember(v, instance, call.Node) }), call)
	case c.nature == lang.Model && call.Keywords.kind == Object: // they may be for the fields of a subclass
		m.fillRecord(cmp.Or(own, c), instance, call)
	case c.nature == lang.Record || c.nature == lang.Model:
		m.fillRecord(c, instance, call)
	default:
		returned = m.runConstructor(lineage[1:], instance, call)
		m.initializeFields(c, instance)
	}
	return returned
}

func classOf(instance Value) *class {
	if o := as[object](instance); o != nil {
		return o.class
	}
	return nil
}

// mayFillFields lets a base out of sight put its keywords into the fields that the class declares, as a model's does.
func (m *Machine) mayFillFields(c *class, instance Value, call *Call) {
	keywords := as[object](call.Keywords)
	if c == nil || keywords == nil {
		return
	}
	for _, declared := range recordFields(c) {
		given, present := m.lookup(keywords, declared.Text)
		m.under(present, func() { m.store(instance, scalar(Text, declared.Text, nil), write{value: m.suspect(nil, given)}) })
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

// mayEnter runs the method with which an instance starts a block, if it has one.
func (m *Machine) mayEnter(v Value, node *syntax.Node) {
	if !v.isInstance() {
		return
	}
	if enter, found := m.inherited(as[object](v).class.lineage, m.semantics.Enter); found {
		m.callBack(m.asMember(enter, v, node), node)
	}
}

// Record makes an object of a call's keywords, as a class out of sight would that only holds them.
// Parameters names the first positional arguments, and any others may be any of its entries.
func (m *Machine) Record(call *Call, label any, parameters ...string) Value {
	value, o := m.newObject(call.Node, 0)
	o.label = label
	named := min(len(parameters), len(call.Args))
	for i, given := range call.Args[:named] {
		m.put(o, write{key: parameters[i], value: given, initial: true})
	}
	if others := call.Args[named:]; len(others) > 0 || call.More {
		m.putGap(o, write{value: m.suspect(nil, others...), initial: true})
	}
	m.takeKeywords(o, call)
	return value
}

// Mark labels an instance for the host.
func (m *Machine) Mark(instance Value, label any) {
	if o := as[object](instance); o != nil {
		o.label = label
	}
}
