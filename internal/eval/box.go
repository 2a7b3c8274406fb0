package eval

import (
	"slices"

	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/syntax"
)

// box holds a value that comes later.
type box struct{ content Value }

// Box makes a value that stands for another, which comes later. Only a View or Unbox looks inside.
func (m *Machine) Box(content Value, node *syntax.Node) Value {
	return reference(Boxed, &box{m.Unbox(content)}, node)
}

// BoxIfThere is a box around a value that is not known, or nothing where that is missing.
func (m *Machine) BoxIfThere(content Value, node *syntax.Node) Value {
	return m.choose(m.isMissing(content), scalar(Null, undefined, node), m.Box(content, node))
}

// Unbox is a box's content, or any other value itself.
func (m *Machine) Unbox(v Value) Value {
	return m.each(v, func(arm Value) Value {
		if boxed := as[box](arm); boxed != nil {
			return inherit(boxed.content, arm)
		}
		return arm
	})
}

// Resolved is a copy of a value in which each box has given way to its content.
func (m *Machine) Resolved(v Value) Value {
	return m.deepCopy(v, &copier{node: v.at, convert: m.Unbox})
}

// IsBox is the answer to a program that asks whether a value is one.
func (m *Machine) IsBox(v Value, node *syntax.Node) Value {
	return m.boolean(m.holds(v, func(arm Value) cond {
		if arm.kind == Unknown {
			return m.test(arm, "box")
		}
		return condOf(arm.kind == Boxed)
	}), node)
}

// findIn finds a value that plain data holds, whichever way the program has gone.
func findIn(data Value, isWanted func(Value) bool) (found Value, isThere bool) {
	budget := maxSearch
	var search func(v Value) bool
	search = func(v Value) bool {
		if budget--; budget < 0 {
			return false
		}
		switch ref := v.ref.(type) {
		case *object:
			isAsWritten := !ref.tangled && !ref.escaped && !ref.hasMembers()
			return isAsWritten && slices.ContainsFunc(ref.writes, func(w write) bool { return search(w.value) })
		case *list:
			return !ref.escaped && slices.ContainsFunc(ref.current(), func(it item) bool { return it.when == always && search(it.value) })
		}
		found = v
		return isWanted(v)
	}
	if !search(data) {
		return Value{}, false
	}
	return found, true
}

// WrittenFrom notes that a text which is not known holds all of some data, and so any text there into which a box was written.
func (m *Machine) WrittenFrom(text, data Value) {
	garbled, _ := findIn(data, func(v Value) bool { return prematureIn(v) != nil })
	text.Symbol().premature = prematureIn(garbled)
}

// serialize writes data into a text. A function among the arguments may know what to do with a box.
func (m *Machine) serialize(call *Call) Value {
	written := m.resultOf(call.Node, call.Inputs()...)
	hasReplacer := len(call.Args) > 1 && call.Args[1].kind != Null
	hasOwnFallback := call.Keywords.HasKey("default") && m.operationOf(m.keyword(call, "default")) != lang.ToText
	hasEncoder := hasOwnFallback || call.Keywords.HasKey("cls")
	m.WrittenFrom(written, call.Arg(0))
	if _, holdsBox := findIn(call.Arg(0), func(v Value) bool { return v.kind == Boxed }); holdsBox && !hasReplacer && !hasEncoder {
		written = m.Box(written, call.Node)
	}
	isData := call.Arg(0).kind == Object || call.Arg(0).kind == List
	return m.madeFrom(m.Concatenate(call.Node, written), &template{host: call.Node, isSerialized: isData, data: call.Arg(0)})
}
