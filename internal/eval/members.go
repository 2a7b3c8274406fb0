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
	var key Value
	m.unlessCutShort(owner, node, func() { key = m.eval(node.Value) })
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
		return scalar(Null, undefined, node)
	case owner.kind == Null && node.Is(syntax.Member) && isInOptionalChain(node):
		return scalar(Null, undefined, node)
	case name == "length" && m.semantics.KeysAreMembers:
		return m.length(owner, node)
	}
	return m.anyMember(owner)
}

// unlessCutShort evaluates the rest of a chain, which an optional step leaves out if it starts from nothing.
func (m *Machine) unlessCutShort(start Value, step *syntax.Node, rest func()) {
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
	value, present := m.lookup(o, name)
	if m.implies(m.guard, present) {
		return value
	}
	missing := scalar(Null, undefined, node)
	switch {
	case o.class != nil && name == m.semantics.AllMembers:
		m.loosenComponent(owner)
		missing = m.suspect(node, owner)
	case o.class != nil:
		m.under(present.not(), func() { missing = m.classMember(o.class.lineage, owner, name, node) })
	case o.label != nil && name == m.semantics.AllMembers, slices.Contains(m.semantics.Inherited, name):
		missing = m.suspect(node, owner)
	case !m.semantics.KeysAreMembers && o.label == nil || o.unfinished:
		missing = m.suspect(node)
	}
	return m.choose(present, value, missing)
}

// subscript is what owner[key] gives.
func (m *Machine) subscript(owner, key Value, node *syntax.Node) Value {
	return m.each(owner, func(owner Value) Value {
		return m.each(key, func(key Value) Value { return inherit(m.subscriptOfArm(owner, key, node), owner) })
	})
}

func (m *Machine) subscriptOfArm(owner, key Value, node *syntax.Node) Value {
	name, known := key.key()
	position, isPosition := key.integer()
	o := as[object](owner)
	m.Look(key)
	m.noteLookup(owner, key)
	switch {
	case owner.kind == Boxed:
		return m.Box(m.subscript(as[box](owner).content, key, node), node)
	case m.operationOf(owner) == lang.PlainBase || owner.kind == classKind && !m.semantics.KeysAreMembers:
		return m.generic(owner, node)
	case owner.kind == List && isPosition:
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

// noteLookup casts doubt on a key that may be its own fallback, since it is then likely one that the table has.
func (m *Machine) noteLookup(table, key Value) {
	if table.kind == Unknown && key.isKnownText() {
		m.noteStandIn(key)
	}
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
	if len(as[object](table).writes) > maxArms/2 || m.isOpen(as[object](table)) {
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

// store writes to a member. The write's key is a value, and its Value is dropped if it removes.
func (m *Machine) store(owner, key Value, w write) {
	m.forEach(owner, func(owner Value) {
		switch ref := owner.ref.(type) {
		case *object:
			m.storeInObject(owner, key, w)
		case *class:
			m.storeInClass(ref, key, w)
		case *list:
			m.storeInList(owner, key, w)
		case *module:
			m.storeInModule(ref, key, w.value)
		default:
			name, _ := key.key()
			m.storeInSymbol(owner, name, w.value, w.entry)
		}
	})
}

func (m *Machine) storeInObject(owner, key Value, w write) {
	o := as[object](owner)
	if isItem := w.keyNode != nil && w.keyNode.Parent.Has(syntax.Subscript); isItem && o.class != nil && !m.semantics.KeysAreMembers {
		m.escape(owner)
		m.escape(w.value)
		return
	}
	if name, _ := key.key(); o.class != nil && m.isComputed(o.class, name) {
		w.value = m.suspect(nil, w.value)
		m.putGap(o, write{value: w.value})
	}
	m.putComputed(o, key, w)
}

func (m *Machine) storeInClass(c *class, key Value, w write) {
	if name, _ := key.key(); hasSetter(c.lineage, name) {
		m.escape(w.value)
		m.escape(reference(Object, c.statics, nil))
		m.putGap(c.statics, write{value: m.suspect(nil, w.value)})
		return
	}
	m.putComputed(c.statics, key, w)
}

func (m *Machine) storeInList(owner, key Value, w write) {
	position, known := key.integer()
	followed := m.rearrange(owner, func(values []Value) ([]Value, bool) {
		isInRange := known && 0 <= position && position < len(values)
		leavesHole := w.removes && m.semantics.KeysAreMembers
		if !isInRange || leavesHole {
			return nil, false
		}
		if w.removes {
			return slices.Delete(values, position, position+1), true
		}
		values[position] = w.value
		return values, true
	})
	if !followed {
		m.escape(w.value)
	}
}

func (m *Machine) length(v Value, node *syntax.Node) Value {
	if o := as[object](v); o != nil && !o.hasMembers() {
		v = m.newList(nil, m.items(v))
	}
	if values, known := m.exact(v); known {
		return integer(len(values), node)
	}
	if v.isKnownText() && isASCII(v.text) && v.ref == nil {
		m.Look(v)
		return integer(len(v.text), node)
	}
	if v.kind == Unknown {
		return m.symbolMember(v, "length")
	}
	return m.resultOf(node, v)
}

// Entry is the value under a key of an object.
func (m *Machine) Entry(owner Value, key string) Value {
	return m.subscript(owner, scalar(Text, key, nil), nil)
}
