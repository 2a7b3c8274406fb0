package eval

import (
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/syntax"
)

// enumMember marks a scalar that is a member of an enumeration.
type enumMember struct{ class *class }

func (c *class) isEnumeration() bool {
	return c.nature == lang.Enumeration || c.nature == lang.TextEnumeration
}

// hasPlainMembers reports whether a class is an enumeration with nothing but known scalars and methods. The class may be nil.
func (c *class) hasPlainMembers() bool {
	if c == nil || !c.isEnumeration() {
		return false
	}
	mayHaveOthers := len(c.lineage) > 1 || c.members.tangled || c.members.escaped
	if mayHaveOthers {
		return false
	}
	return !slices.ContainsFunc(c.members.writes, func(w write) bool {
		isMember := as[enumMember](w.value) != nil && !strings.HasPrefix(w.key, "_")
		isMethod := w.value.kind == Function && !strings.HasPrefix(w.key, "_")
		return !isMember && !isMethod
	})
}

// enumerated lists the members. A later one with the same value is only another name.
func (c *class) enumerated() (items []item) {
	for _, w := range c.members.writes {
		isKnown := func(earlier item) bool { return isSameMember(earlier.value, w.value) }
		if w.value.kind != Function && !slices.ContainsFunc(items, isKnown) {
			items = append(items, item{value: w.value})
		}
	}
	return items
}

// showsValue reports whether the member gives its value when it is written into a string.
func (e *enumMember) showsValue() bool {
	return e.class.nature == lang.TextEnumeration && e.class.hooks&lang.OwnText == 0
}

// isPlainMember tells a member of an enumeration that only holds its value, and is no text or number itself.
func (v Value) isPlainMember() bool {
	member := as[enumMember](v)
	return member != nil && member.class.nature != lang.TextEnumeration && !member.class.isText && member.class.external() == nil
}

// ordinal is a member whose value the language chooses. All that is known of it is that it differs from the others.
func (m *Machine) ordinal(node, enumeration *syntax.Node) Value {
	return reference(Unknown, &Symbol{isSuspect: true, enumeration: enumeration}, node)
}

func (v Value) isOrdinal() bool { return v.Symbol() != nil && v.Symbol().enumeration != nil }

func areOrdinalsOfOne(a, b Value) bool {
	return a.isOrdinal() && b.isOrdinal() && a.Symbol().enumeration == b.Symbol().enumeration
}

func isSameMember(a, b Value) bool {
	first, second := as[enumMember](a), as[enumMember](b)
	areOfOneClass := first != nil && second != nil && first.class == second.class
	return areOfOneClass && a.kind == b.kind && a.text == b.text
}

// wrapCompoundMembers makes an instance of each member whose value is no scalar, as a preset of sizes is.
func (m *Machine) wrapCompoundMembers(c *class) {
	isPlain := len(c.lineage) == 1 && c.hooks&^lang.OwnText == 0
	for _, member := range m.scope.cells {
		isCompound := member.value.kind == Object || member.value.kind == List
		if !isCompound || strings.HasPrefix(member.name, "_") || member.value.hasHook(lang.OwnAccess) {
			continue
		}
		wrapped := m.suspect(member.value.at, member.value)
		if isPlain {
			wrapped = m.enumInstance(c, member.value)
		}
		m.put(c.members, write{key: member.name, value: wrapped, initial: true})
	}
}

// enumInstance hands the value to the class's constructor, and a tuple item by item. That may set another value.
func (m *Machine) enumInstance(c *class, value Value) Value {
	instance, o := m.newObject(value.literal, 0)
	o.class = c
	call := &Call{Node: c.node, Args: []Value{value}}
	if value.isTuple() {
		items, areKnown := m.exact(value)
		call.Args, call.More = items, !areKnown
	}
	m.put(o, write{key: "_value_", value: value, initial: true})
	m.runConstructor(c.lineage, instance, call)
	kept, _ := m.lookup(o, "_value_")
	m.put(o, write{key: "value", value: kept, initial: true})
	return instance
}
