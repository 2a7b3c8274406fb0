package eval

import (
	"cmp"
	"slices"

	"pulumi-k8s-ls/internal/syntax"
)

// This file follows the calls of code that is out of sight.

func (m *Machine) callUnknown(call *Call) Value {
	if result, taken := m.host.Call(m, call); taken {
		return result
	}
	// No method of a text changes what it is given.
	if call.Receiver.kind != Text {
		m.escape(call.Receiver)
		m.escape(call.Callee) // it may be a method that was read earlier
		for _, input := range call.Inputs() {
			m.escape(input)
		}
	}
	for _, callback := range callbacksOf(call) {
		m.callBack(callback, call.Node)
	}
	if call.Node.Has(syntax.Discarded) {
		forgetContents(call.Receiver)
	}
	result := m.Consult(call)
	symbol := result.Symbol()
	symbol.isSuspect = symbol.isSuspect || slices.ContainsFunc(call.Inputs(), mayDecide) || mayDecide(call.Receiver)
	symbol.inputs = append(slices.Clip(call.Args), call.Receiver)
	symbol.madeFrom = rewrittenBy(call)
	symbol.premature = cmp.Or(prematureIn(call.Receiver), prematureIn(call.Arg(0)))
	return result
}

// callbacksOf lists what code out of sight may call: all that it is given, and a function whose method it is, such as bind.
func callbacksOf(call *Call) []Value {
	callbacks := append(slices.Clip(call.Args), call.Receiver)
	if keywords := as[object](call.Keywords); keywords != nil {
		for _, w := range keywords.writes {
			callbacks = append(callbacks, w.value)
		}
	}
	return callbacks
}

// callBack runs a function as code out of sight may: any number of times, with any arguments.
func (m *Machine) callBack(callback Value, node *syntax.Node) {
	if f, call := m.blindCall(callback, &Call{Node: node, Stack: m.frame.stack}); f != nil {
		m.repeat(always, f.node, func() { m.escape(m.callFunction(f, call)) })
	}
}

// blindCall adds any further arguments to a call of a function or a partial. The function is nil for any other value.
func (m *Machine) blindCall(callee Value, call *Call) (*function, *Call) {
	call.More, call.isBlind = true, true
	if p := as[partial](callee); p != nil {
		return as[function](p.callee), m.completed(p, call)
	}
	return as[function](callee), call
}

// forgetContents follows a change to a collection that a library has made, such as a Map, or to one that is in it.
func forgetContents(collection Value) {
	symbol := collection.Symbol()
	if symbol == nil {
		return
	}
	if root, _ := symbol.Root(); root.Maker == nil || root.Label != nil {
		return
	}
	for ; symbol != nil; symbol = symbol.Owner {
		symbol.isSuspect, symbol.tests = true, nil
	}
}

// Consult is the result of a call that only reads its arguments. The same question gets the same answer.
func (m *Machine) Consult(call *Call) Value {
	m.Look(call.Receiver)
	for _, input := range call.Inputs() {
		m.Look(input)
	}
	spelt, isRepeatable := call.spelling()
	callee := call.Callee.Symbol()
	if callee == nil {
		return m.suspect(call.Node)
	}
	result, known := callee.members[spelt]
	if !known || !isRepeatable {
		result = reference(Unknown, &Symbol{isSuspect: callee.isSuspect, Maker: callee}, call.Node)
	}
	if isRepeatable {
		callee.remember(spelt, result)
	}
	result.literal, result.at = call.Node, call.Node
	return result
}

// Watch calls a function with arguments that are not known, and has the trace record what it tests and sets in them.
// Each gets one of the labels, and the first is returned.
func (m *Machine) Watch(callee View, labels ...any) (result View, first *Symbol) {
	call := &Call{}
	for _, label := range labels {
		call.Args = append(call.Args, reference(Unknown, &Symbol{Label: label, isWatched: true}, nil))
	}
	first = call.Args[0].Symbol()
	f, call := m.blindCall(callee.value, call)
	if f == nil {
		return m.View(Value{}), first
	}
	call.Node = f.node
	m.repeat(always, f.node, func() { result = m.View(m.callFunction(f, call)) })
	return result, first
}
