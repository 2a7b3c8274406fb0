package eval

// This file follows the deep merges of libraries. They differ on lists, nulls and copies, so the result is unsure.

func (m *Machine) blend(call *Call) Value {
	blended, _ := m.newObject(call.Node, 0)
	for _, source := range m.allArguments(call) {
		blended = m.blendPair(blended, source, 0)
	}
	blended.literal, blended.at = call.Node, call.Node
	m.callUnknown(call)
	m.escape(blended.markReachable())
	return blended
}

func (m *Machine) blendPair(under, over Value, depth int) Value {
	const maxDepth = 32
	blended, o := m.newObject(over.literal, 0)
	m.spread(o, under, true)
	m.spread(o, over, true)
	lower, upper := as[object](under), as[object](over)
	if upper == nil || depth > maxDepth || m.spent() {
		return blended
	}
	for key := range upper.keys() {
		old, isOldObject := lower.objectUnder(key)
		given, isGivenObject := upper.objectUnder(key)
		if isOldObject && isGivenObject {
			both := m.blendPair(old.value, given.value, depth+1)
			m.put(o, write{key: key, keyNode: given.keyNode, entry: given.entry, value: both, initial: true})
		}
	}
	return blended
}

// objectUnder is the last write of a key, if that surely gives it an object.
func (o *object) objectUnder(key string) (write, bool) {
	position := o.lastWrite(key)
	if position == none {
		return write{}, false
	}
	w := o.writes[position]
	return w, w.when == always && !w.removes && w.value.kind == Object
}
