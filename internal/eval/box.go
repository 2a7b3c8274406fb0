package eval

import "pulumi-k8s-ls/internal/syntax"

// box holds a value that comes later.
type box struct{ content Value }

// Box makes a value that stands for another, which comes later. Only a View or Unbox looks inside.
func (m *Machine) Box(content Value, node *syntax.Node) Value {
	return reference(Boxed, &box{m.Unbox(content)}, node)
}

// BoxIfThere is a box around a value that is not known, or nothing where that is missing.
func (m *Machine) BoxIfThere(content Value, node *syntax.Node) Value {
	return m.choose(m.isMissing(content), undefinedAt(node), m.Box(content, node))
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
			return m.test(arm, isBoxed)
		}
		return condOf(arm.kind == Boxed)
	}), node)
}
