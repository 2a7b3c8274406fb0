package eval

import (
	"slices"

	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/syntax"
)

func same(v Value) Value { return v }

func (m *Machine) copyOf(original Value, convert func(Value) Value) Value {
	return m.each(original, func(v Value) Value {
		switch ref := v.ref.(type) {
		case *object:
			if ref.class.external() != nil {
				return v
			}
			if v.hasHook(lang.OwnMembers) {
				return m.suspect(v.at, v)
			}
			copied, o := m.newObject(v.literal, len(ref.writes))
			o.class, o.label = ref.class, ref.label
			m.copyEntries(o, v, true, convert)
			return copied
		case *list:
			items := m.items(v)
			for i := range items {
				items[i].value = convert(items[i].value)
			}
			return m.newList(v.literal, items).asTupleIf(ref.isTuple)
		}
		return v
	})
}

// copier is a deep copy in progress.
type copier struct {
	node    *syntax.Node
	convert func(Value) Value
	depth   int
	// made holds the copy of each object and list, if what is shared in the original is shared in the copy.
	made map[any]arm
}

func (m *Machine) deepCopy(original Value, c *copier) Value {
	const maxDepth = 64
	if c.depth > maxDepth || m.spent() {
		return m.suspect(c.node)
	}
	isShareable := c.made != nil && (original.kind == Object || original.kind == List)
	if isShareable {
		if earlier, isMade := c.made[original.ref]; isMade && m.implies(m.guard, earlier.when) {
			return earlier.value
		}
	}
	c.depth++
	copied := m.copyOf(c.convert(original), func(v Value) Value { return m.deepCopy(v, c) })
	c.depth--
	if isShareable {
		c.made[original.ref] = arm{m.guard, copied}
	}
	return copied
}

// isRoundTrip reports whether a call parses what its argument has just written out, which is how JavaScript copies plain data.
func (m *Machine) isRoundTrip(call *Call) bool {
	origin := as[template](call.Arg(0))
	if origin == nil || !origin.isSerialized || !m.semantics.KeysAreMembers {
		return false
	}
	isAtOnce := origin.host == call.Node.Argument(0) && len(call.Args) == 1 && len(origin.host.Items) == 1
	return isAtOnce && m.survivesWriting(origin.data, 0)
}

func (m *Machine) survivesWriting(v Value, depth int) bool {
	const maxDepth = 16
	m.steps++
	isLost := func(part Value) bool { return depth > maxDepth || m.spent() || !m.survivesWriting(part, depth+1) }
	switch ref := v.ref.(type) {
	case *object:
		return !ref.hasMembers() && !slices.ContainsFunc(ref.writes, func(w write) bool { return isLost(w.value) })
	case *list:
		return !slices.ContainsFunc(ref.current(), func(it item) bool { return isLost(it.value) })
	case *choice:
		return !slices.ContainsFunc(ref.arms, func(one arm) bool { return isLost(one.value) })
	}
	return v.isScalar() && !v.isUndefined()
}
