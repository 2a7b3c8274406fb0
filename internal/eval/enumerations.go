package eval

import "pulumi-k8s-ls/internal/lang"

// enumMember marks a scalar that is a member of an enumeration.
type enumMember struct{ class *class }

func (c *class) isEnumeration() bool {
	return c.nature == lang.Enumeration || c.nature == lang.TextEnumeration
}

// showsValue reports whether the member gives its value when it is written into a string.
func (e *enumMember) showsValue() bool { return e.class.nature == lang.TextEnumeration }

// isPlainMember tells a member of an enumeration that only holds its value, and is no text or number itself.
func (v Value) isPlainMember() bool {
	member := as[enumMember](v)
	return member != nil && !member.showsValue() && !member.class.isText && member.class.external() == nil
}

func isSameMember(a, b Value) bool {
	first, second := as[enumMember](a), as[enumMember](b)
	return first != nil && second != nil && first.class == second.class && a.kind == b.kind && a.text == b.text
}
