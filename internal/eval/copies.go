package eval

import (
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
			if _, isMap := entriesOfMap(v); isMap {
				m.escape(v) // the copy would share its entries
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
