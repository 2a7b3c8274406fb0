package eval

import (
	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/syntax"
)

// perform does a built-in operation. A method's receiver is the call's first argument.
func (m *Machine) perform(operation lang.Operation, call *Call) Value {
	m.steps++
	switch {
	case operation == lang.ParseData && m.isRoundTrip(call):
		return m.deepCopy(as[template](call.Arg(0)).data, &copier{node: call.Node, convert: same})
	case (operation == lang.MakeList || operation == lang.MakeTuple) && call.Arg(0).isParsed():
		return call.Arg(0)
	case operation == lang.Filter && call.Arg(0).isParsed() && m.isTestForEmpty(call.Arg(1)):
		m.performOnList(operation, call)
		return call.Arg(0)
	}
	switch operation.Family() {
	case lang.OnObjects:
		return m.performOnObject(operation, call)
	case lang.OnLists:
		return m.performOnList(operation, call)
	case lang.OnText:
		return m.performOnText(operation, call)
	case lang.OnClasses:
		return m.performOnClass(operation, call)
	case lang.OnPaths:
		return m.performOnPath(operation, call)
	case lang.OnFolders:
		return m.listFolder(operation, call)
	}
	return m.performOnAny(operation, call)
}

func (m *Machine) performOnAny(operation lang.Operation, call *Call) Value {
	node, first := call.Node, call.Arg(0)
	switch operation {
	case lang.Same:
		return first
	case lang.Cast:
		return call.Arg(1)
	case lang.Serialize:
		return m.serialize(call)
	case lang.ToText:
		return m.each(first, func(v Value) Value {
			if v.kind == Text && as[enumMember](v) == nil {
				return v
			}
			return m.Concatenate(node, v)
		})
	case lang.ToBool:
		return m.boolean(m.truth(first), node)
	case lang.IsInstance:
		return m.boolean(m.isOfClass(first, call.Arg(1)), node)
	case lang.MakeInert:
		return reference(Unknown, &Symbol{Label: inert{}}, node)
	case lang.AllMembers:
		m.loosenComponent(first)
		return m.suspect(node, call.Inputs()...)
	case lang.GetOr:
		return m.OrElse(m.Consult(call), m.Argument(call, 1, "default"))
	case lang.IsList:
		return m.boolean(m.isOfKind(first, List), node)
	case lang.Length:
		return m.each(first, func(v Value) Value { return m.length(v, node) })
	case lang.Copy:
		return m.copyOf(first, same)
	case lang.DeepCopy:
		return m.deepCopy(first, &copier{node: node, convert: same, made: map[any]arm{}})
	case lang.GetMember:
		return m.getMember(call)
	case lang.SetMember:
		m.store(first, call.Arg(1), write{value: call.Arg(2), entry: node})
		return scalar(Null, undefined, node)
	case lang.DefineMember:
		return m.defineMember(call)
	case lang.LoadModule:
		if first.isKnownText() {
			return m.wholeModule(m.importModule(first.text))
		}
	case lang.Unique:
		return m.suspect(node)
	case lang.Partial:
		if len(call.Args) > 0 && !call.More {
			return reference(Function, &partial{first, &Call{Args: call.Args[1:], Keywords: call.Keywords}}, node)
		}
		return m.callUnknown(call)
	}
	return m.resultOf(node, call.Inputs()...)
}

// inert labels what changes nothing that it is given, and is no dictionary, such as a logger.
type inert struct{}

func (m *Machine) getMember(call *Call) Value {
	if name := call.Arg(1); name.isKnownText() && len(call.Args) == 2 {
		return m.Member(call.Arg(0), name.text, call.Node)
	}
	if o, name := as[object](call.Arg(0)), call.Arg(1); o != nil && o.hasMembers() && name.isKnownText() {
		if value, present := m.lookup(o, name.text); present == always {
			return inherit(value, call.Arg(0))
		}
	}
	if isCalled := call.Node.Parent.Is(syntax.Call) && call.Node.Parent.Head == call.Node; isCalled || !call.Arg(1).isKnownText() {
		m.loosenComponent(call.Arg(0))
	}
	result := m.resultOf(call.Node, call.Args...)
	result.Symbol().aliases = call.Args
	return result
}

// defineMember follows the getters with which compiled code passes on another module's names.
func (m *Machine) defineMember(call *Call) Value {
	value := m.suspect(call.Node, call.Arg(2))
	if description := as[object](call.Arg(2)); description != nil {
		if getter, present := m.lookup(description, "get"); present == always && m.scope.parent == nil {
			value = m.invoke(getter, call.Node)
		}
	}
	m.store(call.Arg(0), call.Arg(1), write{value: value, entry: call.Node})
	return call.Arg(0)
}

func (m *Machine) performOnClass(operation lang.Operation, call *Call) Value {
	switch operation {
	case lang.Super:
		return m.super(call.Node)
	case lang.Field:
		return reference(Unknown, &Symbol{Label: field{call}, isSuspect: true}, call.Node)
	case lang.PlainBase:
		return m.suspect(call.Node)
	case lang.Replace:
		return m.replaceFields(call)
	case lang.FieldsOf:
		if hasFactory := len(call.Inputs()) > 1; hasFactory {
			return m.resultOf(call.Node, call.Inputs()...)
		}
		return m.plainData(m.deepCopy(call.Arg(0), &copier{node: call.Node, convert: same}))
	}
	return m.callUnknown(call)
}

// plainData takes the classes from the records in a fresh copy.
func (m *Machine) plainData(copied Value) Value {
	for _, one := range copied.arms() {
		switch ref := one.value.ref.(type) {
		case *object:
			if ref.class.external() != nil {
				continue
			}
			m.keepOnlyFields(ref)
			ref.class = nil
			for _, w := range ref.writes {
				m.plainData(w.value)
			}
		case *list:
			for _, it := range ref.current() {
				m.plainData(it.value)
			}
		}
	}
	return copied
}
