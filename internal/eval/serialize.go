package eval

import (
	"slices"

	"pulumi-k8s-ls/internal/lang"
)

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
	m.now++
	origin := &template{host: call.Node, isSerialized: isData, data: call.Arg(0), at: m.now, isWhole: !hasReplacer && !hasEncoder}
	return m.madeFrom(m.join(call.Node, written), origin)
}

// isRoundTrip reports whether a call parses what its argument has just written out, which is how JavaScript copies plain data.
func (m *Machine) isRoundTrip(call *Call) bool {
	origin := as[template](call.Arg(0))
	if origin == nil || !origin.isSerialized || !m.semantics.KeysAreMembers {
		return false
	}
	isAtOnce := origin.host == call.Node.Argument(0) && len(call.Args) == 1 && len(origin.host.Items) == 1
	return isAtOnce && isPlainData(origin.data, func(leaf Value) bool { return leaf.isScalar() && !leaf.isUndefined() })
}

// isPlainData reports whether a value is made of lists, of objects that are no instances, and of leaves that pass a test.
func isPlainData(data Value, isPlainLeaf func(Value) bool) bool {
	budget := maxSearch
	var isOther func(v Value) bool
	isOther = func(v Value) bool {
		if budget--; budget < 0 {
			return true
		}
		switch ref := v.ref.(type) {
		case *object:
			return ref.hasMembers() || slices.ContainsFunc(ref.writes, func(w write) bool { return isOther(w.value) })
		case *list:
			return slices.ContainsFunc(ref.current(), func(it item) bool { return isOther(it.value) })
		case *choice:
			return slices.ContainsFunc(ref.arms, func(one arm) bool { return isOther(one.value) })
		}
		return !isPlainLeaf(v)
	}
	return !isOther(data)
}
