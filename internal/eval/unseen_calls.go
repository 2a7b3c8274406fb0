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
	m.noteHandedPaths(call)
	// No method of a text changes what it is given.
	if call.Receiver.kind != Text {
		m.escape(call.Receiver)
		m.escape(call.Callee) // it may be a method that was read earlier
		for _, input := range call.Inputs() {
			m.escape(input)
		}
	}
	for _, callback := range call.Args {
		m.callBack(callback, call.Node)
	}
	for _, kept := range keptCallbacks(call) {
		m.loosenReach(kept)
	}
	result := m.Consult(call)
	symbol := result.Symbol()
	symbol.isSuspect = symbol.isSuspect || slices.ContainsFunc(call.Inputs(), mayDecide) || mayDecide(call.Receiver)
	symbol.inputs = append(slices.Clip(call.Args), call.Receiver)
	m.noteProbes(symbol.inputs...)
	symbol.madeFrom = rewrittenBy(call)
	symbol.premature = cmp.Or(prematureIn(call.Receiver), prematureIn(call.Arg(0)))
	return result
}

// callBack runs a function as code out of sight may: any number of times, with any arguments.
func (m *Machine) callBack(callback Value, node *syntax.Node) {
	if f := as[function](callback); f != nil {
		m.repeat(always, f.node, func() {
			m.escape(m.callFunction(f, &Call{Node: node, More: true, Stack: m.frame.stack, isBlind: true}))
		})
	}
}

// keptCallbacks lists what code out of sight may keep, to call at some other time: its keywords, a partial, and a function that it binds.
func keptCallbacks(call *Call) []Value {
	kept := []Value{call.Receiver}
	for _, argument := range call.Args {
		if as[partial](argument) != nil {
			kept = append(kept, argument)
		}
	}
	if keywords := as[object](call.Keywords); keywords != nil {
		for _, w := range keywords.writes {
			kept = append(kept, w.value)
		}
	}
	return kept
}

// loosenReach casts doubt on all that a function or a partial may change.
func (m *Machine) loosenReach(callee Value) {
	call := &Call{}
	if p := as[partial](callee); p != nil {
		callee, call = p.callee, p.given
	}
	if f := as[function](callee); f != nil {
		m.giveUp(f, call)
		if f.receiver != nil {
			m.loosenComponent(*f.receiver)
		}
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
	result, known := callee.members.get(spelt)
	if !known || !isRepeatable {
		result = reference(Unknown, &Symbol{isSuspect: callee.isSuspect, Maker: callee}, call.Node)
	}
	if isRepeatable {
		callee.members.set(spelt, result)
	}
	result.literal, result.at = call.Node, call.Node
	return result
}

// Watch calls a function with arguments that are not known, and has the trace record what it tests and sets in them.
// Each gets one of the labels.
func (m *Machine) Watch(callee View, labels ...any) (result View, given []*Symbol) {
	call := &Call{More: true, isBlind: true}
	for _, label := range labels {
		symbol := &Symbol{Label: label, isWatched: true}
		given, call.Args = append(given, symbol), append(call.Args, reference(Unknown, symbol, nil))
	}
	f := as[function](callee.value)
	if p := as[partial](callee.value); p != nil {
		f, call = as[function](p.callee), m.completed(p, call)
	}
	if f == nil {
		return m.View(Value{}), given
	}
	call.Node = f.node
	m.repeat(always, f.node, func() { result = m.View(m.callFunction(f, call)) })
	return result, given
}
