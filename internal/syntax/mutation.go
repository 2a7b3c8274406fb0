package syntax

import "slices"

// mutators are the methods that change their receiver in either language.
var mutators = []string{
	"update", "setdefault", "pop", "popitem", "clear", "append", "extend", "insert", "remove",
	"push", "unshift", "shift", "splice",
}

// noteChange records on a binding what a use of it assigns.
func noteChange(use *Node) {
	if use.Binding == nil {
		return
	}
	access := use
	for access.Parent.Is(Member) && access.Parent.Head == access {
		access = access.Parent
	}
	var keys []string
	switch parent := access.Parent; {
	case parent.Is(Assign) && parent.Head == access && access != use:
		keys = []string{access.Text}
	case parent.Is(Call) && parent.Head == access && access != use && slices.Contains(mutators, access.Text):
		keys = keysChangedBy(parent)
	case parent.Is(Spread) && parent.Parent.Has(Merged) && parent.Parent.Has(Statement):
		keys = []string{""} // Object.assign(x, ...)
	}
	// The change also reaches the constant that the name is a part of.
	for binding, hops := use.Binding, 0; binding != nil && keys != nil && hops < 20; hops++ {
		if binding.changed == nil {
			binding.changed = map[string]bool{}
		}
		for _, key := range keys {
			binding.changed[key] = true
		}
		root, _ := chain(binding.value)
		if binding = nil; root.Is(Name) {
			binding = root.Binding
		}
	}
}

func keysChangedBy(call *Node) []string {
	if key := call.Argument(0); key.Is(String) && call.Head.Text != "update" {
		return []string{key.Text}
	}
	if slices.Contains([]string{"update", "clear", "popitem", "pop", "setdefault"}, call.Head.Text) {
		return []string{""}
	}
	return []string{"[]"} // a list grows or shrinks, and no key changes
}

// chain splits a.b.c into a and the members b and c.
func chain(node *Node) (root *Node, members []*Node) {
	for root = node; root.Is(Member); root = root.Head {
		members = append(members, root)
	}
	slices.Reverse(members)
	return root, members
}

// container is the outermost literal that a node is part of.
func container(node *Node) *Node {
	for node != nil && node.Parent != nil {
		switch node.Parent.Kind {
		case Entry, Object, List, Spread, Choice, And, Each, Join:
			node = node.Parent
		default:
			return node
		}
	}
	return node
}

// declaredAs is the name that is given exactly this value, or nil.
func declaredAs(value *Node) *Binding {
	if value != nil && value.Parent.Is(Assign) && value.Parent.Value == value && value.Parent.Head.Is(Name) {
		return value.Parent.Head.Binding
	}
	return nil
}

// holder is the name that holds the literal that a node is part of, or nil.
func holder(node *Node) *Binding { return declaredAs(container(node)) }

// HolderName is the name of the variable that holds the literal that a node is part of, if there is one.
func HolderName(node *Node) string {
	if binding := holder(node); binding != nil {
		return binding.Name
	}
	return ""
}

// Changed reports whether a later statement changes anything in the literal that a node is part of.
func Changed(node *Node) bool {
	binding := holder(node)
	return binding != nil && (binding.changed != nil || binding.writes > 1)
}

// Shared reports whether the literal that a node is part of is a constant with more than one user.
func Shared(node *Node) bool {
	for binding, hops := holder(node), 0; binding != nil && hops < MaxSteps; hops++ {
		if len(binding.Uses) != 1 || binding.Exported {
			return len(binding.Uses) > 1 || binding.Exported
		}
		binding = holder(binding.Uses[0])
	}
	return false
}

// Sealed reports whether nothing in the file can add to a literal: it is never changed, and it is
// handed to no call but trusted ones.
func Sealed(node *Node, trusted func(call *Node) bool) bool {
	return new(resolver).sealed(node, trusted)
}

func (r *resolver) sealed(node *Node, trusted func(*Node) bool) bool {
	if !r.enter() {
		return false
	}
	defer r.leave()
	top := container(node)
	switch parent := top.Parent; {
	case parent == nil || top.Has(Statement):
		return true
	case parent.Kind == Member && parent.Head == top:
		return r.sealed(parent, trusted)
	case parent.Kind == Call && isAppend(parent) && parent.Head != top:
		return r.usesSealed(parent.Head.Head.Binding, trusted)
	case parent.Kind == Call && isAppend(parent):
		return true
	case parent.Kind == Call:
		return trusted(parent)
	case parent.Kind == Return:
		callback := parent.Enclosing(Function)
		if callback == nil {
			return false
		}
		return passesResultOn(callback.Parent) && r.sealed(callback.Parent, trusted)
	}
	return r.usesSealed(declaredAs(top), trusted)
}

func (r *resolver) usesSealed(binding *Binding, trusted func(*Node) bool) bool {
	if binding == nil || binding.writes != 1 {
		return false
	}
	for key := range binding.changed {
		if key != "[]" {
			return false
		}
	}
	return !slices.ContainsFunc(binding.Uses, func(use *Node) bool { return !r.sealed(use, trusted) })
}

// Exported reports whether other files may use the literal that a node is part of.
func Exported(node *Node) bool {
	binding := holder(node)
	return binding != nil && binding.Exported
}

// DefinesAlias reports whether a node only gives another name its meaning, as in `Old = v1beta1.CronJob`.
func DefinesAlias(node *Node) bool { return declaredAs(node) != nil }

// Portable reports whether an expression can be copied to another place and mean the same there:
// it calls nothing, and its names stand for the same things.
func Portable(node, to *Node) bool {
	portable := true
	node.Walk(func(part *Node) {
		switch {
		case part.Kind == Call:
			portable = false
		case part.Kind == Name && !part.Has(Embedded):
			portable = portable && to.scope.lookup(part.Text) == part.Binding
		}
	})
	return portable
}
