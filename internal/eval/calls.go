package eval

import (
	"cmp"
	"slices"

	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/syntax"
)

func (m *Machine) evalCall(node *syntax.Node) Value {
	call := &Call{Node: node, Stack: m.frame.stack}
	if head := node.Head; head.Is(syntax.Member) && !head.Has(syntax.Subscript) {
		receiver := m.eval(head.Head)
		var callee Value
		if owner := receiver.Symbol(); owner != nil && (owner.IsExternal() || node.Has(syntax.Formatted)) {
			callee = m.symbolMember(receiver, head.Text)
		}
		m.unlessSkipped(receiver, head, func() { m.evalArguments(call, callee) })
		return m.each(receiver, func(receiver Value) Value { return m.callMethod(receiver, head, *call) })
	}
	callee := m.eval(node.Head)
	m.unlessSkipped(callee, node, func() { m.evalArguments(call, callee) })
	return m.call(callee, call)
}

func (m *Machine) callMethod(receiver Value, member *syntax.Node, call Call) Value {
	call.Receiver, call.Method = receiver, member.Text
	if operation := m.methodOf(receiver, call.Method); operation != 0 && !mayJoinTexts(operation, &call) {
		return m.perform(operation, call.with(receiver))
	}
	if base := as[ancestry](receiver); base != nil && call.Method == m.semantics.Constructor {
		return m.initialize(base.lineage, base.instance, &call)
	}
	if m.isAwaited(&call) {
		return m.then(receiver, call.Args[0], call.Node)
	}
	o := as[object](receiver)
	isDict := o != nil && !o.hasMembers() && !m.semantics.KeysAreMembers
	isPlainData := receiver.kind == List || isDict
	switch {
	case receiver.kind == Null && member.Has(syntax.Optional):
		return undefinedAt(call.Node)
	case receiver.kind == Boxed && m.semantics.TextMethods[call.Method] == lang.ToText:
		return m.Concatenate(call.Node, receiver)
	case receiver.kind == Boxed || receiver.isScalar() || isPlainData:
		call.Callee = m.resultOf(member)
		return m.callUnknown(&call)
	case call.Method == m.semantics.Constructor && o == nil && call.Arg(0).kind == Object: // Base.__init__(self)
		instance := call.Args[0]
		call.Args = call.Args[1:]
		return m.initialize(lineageOf(receiver), instance, &call)
	}
	return m.call(m.read(m.Member(receiver, call.Method, member), member), &call)
}

// isAwaited reports whether a call hands a callback the result of a promise. An async function is followed as a plain one.
func (m *Machine) isAwaited(call *Call) bool {
	isThen := call.Method == m.semantics.Then && len(call.Args) == 1 && call.Args[0].kind == Function
	switch receiver := call.Receiver; {
	case !isThen:
		return false
	case receiver.kind == Object:
		return !receiver.isInstance() && !receiver.HasKey(call.Method)
	default:
		return receiver.kind == List || receiver.kind == Unknown || receiver.kind == moduleKind || receiver.isScalar()
	}
}

// methodOf finds a built-in method. On a value that is not known, one that goes through a list is taken for just that.
func (m *Machine) methodOf(receiver Value, name string) lang.Operation {
	switch receiver.kind {
	case Text:
		return m.semantics.TextMethods[name]
	case List:
		return m.semantics.ListMethods[name]
	case Function:
		return m.semantics.FunctionMethods[name]
	case Object:
		if _, isMap := entriesOfMap(receiver); isMap {
			return m.semantics.MapMethods[name]
		}
		if !as[object](receiver).hasMembers() {
			return m.semantics.ObjectMethods[name]
		}
	case Unknown:
		symbol := receiver.Symbol()
		if symbol != nil && symbol.Label == (inert{}) {
			return lang.Look
		}
		if symbol != nil && (symbol.HasOwnMethods || symbol.IsExternal() || m.operationOf(receiver) != 0) {
			return 0
		}
		operation := cmp.Or(m.semantics.ObjectMethods[name], m.semantics.ListMethods[name])
		if slices.Contains(onAnyValue, operation) {
			return operation
		}
	}
	return 0
}

var onAnyValue = []lang.Operation{
	lang.Get, lang.Take, lang.SetDefault, lang.Update, lang.Pairs, lang.Values, lang.Map, lang.FlatMap, lang.Filter,
	lang.Visit, lang.Concat,
}

// mayJoinTexts reports whether nothing shows that a call joins lists, since a text has a method of the same name.
func mayJoinTexts(operation lang.Operation, call *Call) bool {
	isData := func(one arm) bool { return one.value.kind == List || one.value.kind == Object }
	mayBeData := func(argument Value) bool { return slices.ContainsFunc(argument.arms(), isData) }
	return operation == lang.Concat && call.Receiver.kind == Unknown && !slices.ContainsFunc(call.Args, mayBeData)
}

// invoke calls a value with some arguments.
func (m *Machine) invoke(callee Value, node *syntax.Node, args ...Value) Value {
	return m.call(callee, &Call{Node: node, Args: args, Stack: m.frame.stack})
}

func (m *Machine) call(callee Value, call *Call) Value {
	return m.each(callee, func(callee Value) Value {
		call.Callee = callee
		switch ref := callee.ref.(type) {
		case *function:
			if ref.results != nil {
				return m.callCached(ref, call)
			}
			return m.callFunction(ref, call)
		case *class:
			return m.construct(ref, call)
		case *ancestry:
			return m.initialize(ref.lineage, ref.instance, call)
		case *partial:
			return m.call(ref.callee, m.completed(ref, call))
		}
		if operation := m.operationOf(callee); operation != 0 {
			return m.perform(operation, call)
		}
		return m.callUnknown(call)
	})
}
