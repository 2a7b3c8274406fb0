package eval

import (
	"slices"

	"pulumi-k8s-ls/internal/lang"
)

// This file answers a program that asks what class a value is of.

// builtInKinds gives the kind of value that each built-in class makes.
var builtInKinds = map[lang.Operation]Kind{lang.MakeObject: Object, lang.ToText: Text}

func (m *Machine) isOfClass(v, wanted Value) cond {
	if classes, isKnown := m.exact(wanted); isKnown && wanted.isTuple() {
		isOfAny := never
		for _, one := range classes {
			isOfAny = m.or(isOfAny, m.isOfClass(v, one))
		}
		return isOfAny
	}
	operation := m.operationOf(wanted)
	return m.holds(v, func(v Value) cond {
		_, isInteger := v.integer()
		switch {
		case operation == lang.ToInteger && isInteger && v.ref == nil:
			return always
		case operation == lang.MakeList && v.kind == List && !v.mayHaveOwnClass():
			return condOf(!v.isTuple())
		case operation == lang.MakeList && v.isKnownScalar():
			return never
		case v.isInstance() && slices.ContainsFunc(as[object](v).class.lineage, func(ancestor Value) bool { return ancestor.ref == wanted.ref }):
			return always
		}
		return m.isOfKind(v, builtInKinds[operation])
	})
}

func (m *Machine) isOfKind(v Value, kind Kind) cond {
	return m.holds(v, func(v Value) cond {
		switch {
		case v.kind == Unknown && kind != Unknown:
			return m.test(v, question{operator: "is", kind: kind})
		case kind == Unknown || v.mayHaveOwnClass():
			if v.kind == Unknown {
				m.Look(v)
			}
			return m.atom(v.kind != Unknown || mayDecide(v))
		}
		return condOf(v.kind == kind)
	})
}

// mayHaveOwnClass reports whether a value's kind does not say which class it is of.
func (v Value) mayHaveOwnClass() bool {
	switch ref := v.ref.(type) {
	case *object:
		return ref.hasMembers()
	case *list:
		return ref.unordered || ref.isLazy
	case *enumMember, *location:
		return true
	}
	return false
}
