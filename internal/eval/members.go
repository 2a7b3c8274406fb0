package eval

import (
	"slices"

	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/syntax"
)

func (m *Machine) evalMember(node *syntax.Node) Value {
	if node.Head.Is(syntax.Other) { // as import.meta is
		if path, isOwn := m.ownPath(node.Written(), node); isOwn {
			return path
		}
	}
	owner := m.eval(node.Head)
	if !node.Has(syntax.Subscript) {
		return m.read(m.Member(owner, node.Text, node), node)
	}
	if bounds := node.Value; bounds.Is(syntax.Slice) {
		return m.slice(owner, m.evalBound(bounds.Head), m.evalBound(bounds.Value), node)
	}
	var key Value
	m.unlessSkipped(owner, node, func() { key = m.eval(node.Value) })
	return m.read(m.subscript(owner, key, node), node)
}

// hasMembers reports whether an object's keys are read with a dot in every language.
func (o *object) hasMembers() bool { return o.class != nil || o.label != nil }

// Member is what owner.name gives.
func (m *Machine) Member(owner Value, name string, node *syntax.Node) Value {
	return m.each(owner, func(owner Value) Value { return inherit(m.memberOfArm(owner, name, node), owner) })
}

func (m *Machine) memberOfArm(owner Value, name string, node *syntax.Node) Value {
	switch ref := owner.ref.(type) {
	case *Symbol:
		isCalled := node != nil && node.Parent.Is(syntax.Call) && node.Parent.Head == node
		if ref.ComesLater != nil && ref.ComesLater(name) && !isCalled {
			return m.Box(m.symbolMember(owner, name), node)
		}
		if text, isConstant := m.constantIn(ref, name); isConstant {
			constant := scalar(Text, text, node)
			constant.derived = true
			return constant
		}
		return m.symbolMember(owner, name)
	case *object:
		if ref.hasMembers() || m.semantics.KeysAreMembers {
			return m.objectMember(owner, name, node)
		}
	case *class:
		if name == m.semantics.Prototype {
			return reference(Object, ref.members, node)
		}
		return m.classMember(ref.lineage, owner, name, node)
	case *ancestry:
		return m.classMember(ref.lineage, ref.instance, name, node)
	case *module:
		if value, found := m.moduleMember(ref, name); found {
			return value
		}
		return m.symbolMember(ref.rest(m), name)
	case *box:
		return m.Box(m.Member(ref.content, name, node), node)
	case *location:
		if value, known := m.pathMember(owner, name, node); known {
			return value
		}
	case *enumMember:
		if name == "value" {
			owner.ref, owner.derived = nil, owner.derived || owner.pinned
			return owner
		}
	}
	switch {
	case owner.kind == Null && node.Has(syntax.Optional):
		return undefinedAt(node)
	case owner.kind == Null && node.Is(syntax.Member) && isInOptionalChain(node):
		return undefinedAt(node)
	case name == "length" && m.semantics.KeysAreMembers:
		return m.length(owner, node)
	}
	return m.anyMember(owner)
}

// unlessSkipped evaluates the rest of a chain, which an optional step leaves out if it starts from nothing.
func (m *Machine) unlessSkipped(start Value, step *syntax.Node, rest func()) {
	if step.Has(syntax.Optional) || step.Is(syntax.Member) && isInOptionalChain(step) {
		m.under(m.isMissing(start).not(), rest)
	} else {
		rest()
	}
}

func isInOptionalChain(node *syntax.Node) bool {
	for ; node.Is(syntax.Member); node = node.Head {
		if node.Has(syntax.Optional) {
			return true
		}
	}
	return false
}

func (m *Machine) objectMember(owner Value, name string, node *syntax.Node) Value {
	o := as[object](owner)
	if m.keepsMethod(owner, name) {
		return m.classMember(o.class.lineage, owner, name, node)
	}
	value, present := m.lookup(o, name)
	if m.implies(m.guard, present) {
		return value
	}
	missing := undefinedAt(node)
	asksForAll := name == m.semantics.AllMembers
	failsIfMissing := !m.semantics.KeysAreMembers && o.label == nil
	switch {
	case o.class != nil && asksForAll:
		m.loosenIfWritten(owner, node)
		missing = m.suspect(node, owner)
	case o.class != nil:
		m.under(present.not(), func() { missing = m.classMember(o.class.lineage, owner, name, node) })
	case o.label != nil && asksForAll, slices.Contains(m.semantics.Inherited, name):
		missing = m.suspect(node, owner)
	case failsIfMissing, o.unfinished:
		missing = m.suspect(node)
	}
	return m.choose(present, value, missing)
}

// keepsMethod reports whether an instance is seen to have its class's method. Code out of sight is taken to replace none.
func (m *Machine) keepsMethod(instance Value, name string) bool {
	o := as[object](instance)
	if o.class == nil || !m.isLoose(&o.container) || instance.hasHook(lang.OwnMembers) {
		return false
	}
	member, _ := m.inherited(o.class.lineage, name)
	method := as[function](member)
	maySetIt := o.mayReplaceMethods || o.gaps != nil || o.lastWrite(name) != none
	return method != nil && method.binding != lang.Property && !maySetIt
}

// subscript is what owner[key] gives.
func (m *Machine) subscript(owner, key Value, node *syntax.Node) Value {
	return m.each(owner, func(owner Value) Value {
		return m.each(key, func(key Value) Value { return inherit(m.subscriptOfArm(owner, key, node), owner) })
	})
}

func (m *Machine) subscriptOfArm(owner, key Value, node *syntax.Node) Value {
	name, known := key.key()
	position, isPosition := m.positionOf(key)
	o := as[object](owner)
	m.Look(key)
	m.noteLookup(owner, key)
	switch {
	case owner.kind == Boxed:
		return m.Box(m.subscript(as[box](owner).content, key, node), node)
	case m.operationOf(owner) == lang.PlainBase, owner.kind == classKind && !m.semantics.KeysAreMembers:
		return m.generic(owner, node)
	case owner.kind == List && isPosition && key.pinned: // as in a loop, which goes through the items by their positions
		return m.index(owner, position).pin()
	case (owner.kind == List || owner.isNamedTuple()) && isPosition:
		return m.index(owner, position)
	case o != nil && o.class != nil && !m.semantics.KeysAreMembers:
		return m.anyMember(owner)
	case o != nil && known:
		name, _ = m.entryKey(key)
		return m.objectMember(owner, name, node)
	case o != nil:
		return m.entryUnder(owner, key, m.suspect(node, owner), node)
	case known && (m.semantics.KeysAreMembers || owner.kind == Unknown):
		return m.memberOfArm(owner, name, node)
	}
	return m.anyMember(owner)
}

// generic is a class with its type arguments. What an enumeration gives for a subscript is not followed.
func (m *Machine) generic(owner Value, node *syntax.Node) Value {
	if c := as[class](owner); c != nil && c.isEnumeration() {
		return m.suspect(node)
	}
	return owner
}

// entryUnder looks up a key that is not known: each entry is the result where the key equals its own.
func (m *Machine) entryUnder(table, key, otherwise Value, node *syntax.Node) Value {
	const mostEntries = 12
	if len(as[object](table).writes) > mostEntries || m.isOpen(as[object](table)) {
		return m.anyMember(table)
	}
	var arms []arm
	rest := always
	for _, entry := range m.entries(table, func(key, value Value) Value { return m.NewList(nil, key, value) }) {
		when := m.and(rest, m.and(entry.when, m.equal(key, m.index(entry.value, 0), node)))
		arms = append(arms, arm{when, m.index(entry.value, 1)})
		rest = m.and(rest, when.not())
	}
	if otherwise.kind == Unknown && !m.semantics.KeysAreMembers {
		otherwise = m.suspect(node) // the lookup fails, so this is no part of the table
	}
	return m.merge(append(arms, arm{rest, otherwise})...)
}

// Entry is the value under a key of an object.
func (m *Machine) Entry(owner Value, key string) Value {
	return m.subscript(owner, scalar(Text, key, nil), nil)
}

func (m *Machine) getMember(call *Call) Value {
	if name := call.Arg(1); name.isKnownText() && len(call.Args) == 2 {
		return m.Member(call.Arg(0), name.text, call.Node)
	}
	if o, name := as[object](call.Arg(0)), call.Arg(1); o != nil && o.hasMembers() && name.isKnownText() {
		if value, present := m.lookup(o, name.text); present == always {
			return inherit(value, call.Arg(0))
		}
		if o.class != nil && declares(o.class.lineage, func(member *syntax.Node) bool { return member.Is(syntax.Function) && member.Text == name.text }) {
			return m.Member(call.Arg(0), name.text, call.Node)
		}
	}
	user := call.Node.Parent
	isCalled, isKept := user.Is(syntax.Call) && user.Head == call.Node, user.IsOneOf(syntax.Assign, syntax.Return)
	if (isCalled || isKept) && !call.Arg(1).isKnownText() {
		m.loosenComponent(call.Arg(0))
	}
	result := m.resultOf(call.Node, call.Args...)
	result.Symbol().aliases = call.Args
	return result
}

// defineMember follows the getters with which compiled code passes on another module's names.
func (m *Machine) defineMember(call *Call) Value {
	value := m.suspect(call.Node, call.Arg(2))
	if description := as[object](call.Arg(2)); description != nil {
		if getter, present := m.lookup(description, "get"); present == always && m.scope.parent == nil {
			value = m.invoke(getter, call.Node)
		}
	}
	if owner := as[object](call.Arg(0)); owner != nil {
		owner.mayHideMembers = true
	}
	m.store(call.Arg(0), call.Arg(1), write{value: value, entry: call.Node})
	return call.Arg(0)
}

func (m *Machine) constantIn(owner *Symbol, name string) (text string, isConstant bool) {
	if m.host == nil {
		return "", false
	}
	return m.host.Constant(owner, name)
}
