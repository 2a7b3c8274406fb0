package eval

import (
	"strconv"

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
	case lang.OnMaps:
		return m.performOnMap(operation, call)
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
	case lang.ToInteger, lang.ToNumber:
		return m.toNumber(call)
	case lang.Slice:
		return m.slice(first, call.Arg(1), call.Arg(2), node)
	case lang.IsInstance:
		return m.boolean(m.isOfClass(first, call.Arg(1)), node)
	case lang.MakeInert:
		return reference(Unknown, &Symbol{Label: inert{}}, node)
	case lang.AllMembers:
		m.trace.TakesAllVariables = m.trace.TakesAllVariables || len(call.Args) == 0
		m.loosenIfWritten(first, node)
		return m.suspect(node, call.Inputs()...)
	case lang.AllVariables:
		m.trace.TakesAllVariables = true
		return m.callUnknown(call)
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
		return undefinedAt(node)
	case lang.DefineMember:
		return m.defineMember(call)
	case lang.LoadModule:
		if first.isKnownText() {
			return m.wholeModule(m.importModule(first.text))
		}
	case lang.MakeCollection:
		return m.suspect(node, m.callUnknown(call))
	case lang.Blend:
		return m.blend(call)
	case lang.Unique:
		return m.ordinal(node, node.Enclosing(syntax.Class))
	case lang.CallOn, lang.BindTo:
		return m.withReceiver(operation, call)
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

// toNumber follows only what every language and function reads alike: a whole number, or its digits.
func (m *Machine) toNumber(call *Call) Value {
	radix := call.Arg(1)
	isTen := radix.kind == Number && radix.text == "10"
	isDecimal := call.Keywords.kind != Object && (radix.isUndefined() || isTen)
	return m.each(call.Arg(0), func(given Value) Value {
		written, isKnown := m.written(given)
		number, err := strconv.ParseUint(written, 10, 31)
		if !isDecimal || !isKnown || err != nil {
			return m.resultOf(call.Node, call.Inputs()...)
		}
		return m.derive(scalar(Number, "", call.Node), given, strconv.FormatUint(number, 10), true)
	})
}

func (m *Machine) length(v Value, node *syntax.Node) Value {
	if o := as[object](v); o != nil && !o.hasMembers() {
		v = m.newList(nil, m.items(v))
	}
	if values, known := m.exact(v); known {
		return integer(len(values), node)
	}
	if v.isKnownText() && isASCII(v.text) && v.ref == nil {
		m.Look(v)
		return integer(len(v.text), node)
	}
	if v.kind == Unknown {
		return m.symbolMember(v, "length")
	}
	return m.resultOf(node, v)
}
