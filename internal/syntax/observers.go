package syntax

import "slices"

// Observed reports whether any code in the file but trusted calls may read a value in a literal.
func Observed(node *Node, trusted func(call *Node) bool) bool {
	return new(resolver).observed(node, nil, trusted)
}

// observed follows a value outward and through the names that hold it. Keys lead from the node to the value.
func (r *resolver) observed(node *Node, keys []string, trusted func(*Node) bool) bool {
	if !r.enter() {
		return true
	}
	defer r.leave()
	parent := node.Parent
	switch {
	case parent == nil || node.Has(Statement):
		return false
	case node.Has(Embedded) && !parent.Has(Embedded):
		return r.observed(parent, nil, trusted)
	}
	switch parent.Kind {
	case Entry:
		return r.observed(parent.Parent, append(slices.Clip(keys), parent.Text), trusted)
	case List, Spread, Object, Each:
		return r.observed(parent, keys, trusted)
	case Choice, And:
		return parent.Head == node || r.observed(parent, keys, trusted)
	case Join:
		return len(keys) == 0 && !r.resolve(node).Is(List) || r.observed(parent, keys, trusted)
	case Member:
		return parent.Head != node || r.observedThrough(parent, keys, trusted)
	case Call:
		return r.observedInCall(parent, keys, trusted)
	case Return:
		callback := parent.Enclosing(Function)
		return callback == nil || !passesResultOn(callback.Parent) || r.observed(callback.Parent, keys, trusted)
	}
	binding := declaredAs(node)
	return binding == nil || slices.ContainsFunc(binding.Uses, func(use *Node) bool { return r.observed(use, keys, trusted) })
}

// observedThrough follows a member of a value. One under another key shows nothing of it.
func (r *resolver) observedThrough(member *Node, keys []string, trusted func(*Node) bool) bool {
	if isAppend(member.Parent) {
		return false
	}
	if member.Parent.Is(Call) && member.Parent.Head == member {
		return !slices.Contains(tidiers, member.Text) || r.observed(member.Parent, keys, trusted)
	}
	key, known := r.key(member)
	switch {
	case !known || len(keys) == 0 || member.Value.Is(Number):
		return r.observed(member, keys, trusted)
	case key == keys[len(keys)-1]:
		return r.observed(member, keys[:len(keys)-1], trusted)
	}
	return false
}

// tidiers are the calls that hand a text on as it is, but for its white space and its fields.
var tidiers = []string{"dedent", "cleandoc", "format", Percent, "strip", "lstrip", "rstrip", "trim", "trimStart", "trimEnd"}

func (r *resolver) observedInCall(call *Node, keys []string, trusted func(*Node) bool) bool {
	switch {
	case isAppend(call) && call.Head.Head.Binding != nil:
		return slices.ContainsFunc(call.Head.Head.Binding.Uses, func(use *Node) bool { return r.observed(use, keys, trusted) })
	case call.Callee() == "dedent" || call.Callee() == "cleandoc":
		return r.observed(call, keys, trusted)
	}
	return !trusted(call)
}

func passesResultOn(call *Node) bool {
	_, method := call.Method()
	return method == "map" || method == "apply"
}

// IsHandedOn reports whether a name's value goes to other code, where a type or a test of a type only names it.
func IsHandedOn(node *Node) bool {
	top := container(node)
	parent := top.Parent
	switch {
	case parent.Is(Call):
		return parent.Callee() != "isinstance" && parent.Callee() != "issubclass"
	case parent.Is(Assign):
		return parent.Value == top
	}
	return parent.Is(Return)
}
