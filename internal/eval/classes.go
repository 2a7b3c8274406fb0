package eval

import (
	"cmp"
	"slices"

	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/syntax"
)

// class is a class of the project.
type class struct {
	node  *syntax.Node
	scope *scope
	// members is what its instances share, and statics what it has itself. In a language that has no such difference they are one.
	members, statics *object
	// lineage is the class and its ancestors, in the order in which a member is looked for. Those out of sight are symbols.
	lineage []Value
	// nature is the built-in decorator or base that says what its instances are, if any.
	nature lang.Operation
	hooks  lang.Hook
	// isText means that it has the class of texts for a base, and isScalar that or the class of whole numbers.
	isText, isScalar bool
	isSubclassed     bool
	// isTuple means that an instance is also a tuple of its fields.
	isTuple bool
}

// ancestry is an instance seen as one of the classes after some class in its lineage.
type ancestry struct {
	lineage  []Value
	instance Value
}

// maxLineage bounds the ancestors of a class.
const maxLineage = 64

// external is the first ancestor that is out of sight, or nil.
func (c *class) external() *Symbol {
	if c != nil {
		for _, ancestor := range c.lineage {
			if ancestor.kind == Unknown {
				return ancestor.Symbol()
			}
		}
	}
	return nil
}

func (v Value) isInstance() bool {
	o := as[object](v)
	return o != nil && o.class != nil
}

// hasHook reports whether an instance does something in its own way. Of a class itself that holds only for its members.
func (v Value) hasHook(hook lang.Hook) bool {
	if c := as[class](v); c != nil {
		return c.hooks&hook&lang.OwnMembers != 0
	}
	return v.isInstance() && as[object](v).class.hooks&hook != 0
}

func lineageOf(v Value) []Value {
	if c := as[class](v); c != nil {
		return c.lineage
	}
	return []Value{v}
}

func (m *Machine) defineClass(node *syntax.Node) Value {
	if source := m.scope.module.source; source.Generated && source != m.root {
		if value, taken := m.host.Class(m, source, node); taken {
			return value
		}
	}
	_, members := m.newObject(node, 0)
	c := &class{node: node, scope: m.scope, members: members, statics: members}
	value := reference(classKind, c, node)
	c.lineage = []Value{value}
	for _, base := range node.Head.Items {
		if !base.Is(syntax.Entry) {
			m.inheritFrom(c, m.eval(base).pin())
		} else if maker := m.eval(base.Value); maker.kind == classKind { // a metaclass of the project
			c.hooks |= lang.OwnMembers
		}
	}
	m.defineMembers(c)
	if m.scope.module.source == m.root {
		m.classes = append(m.classes, c)
	}
	for _, decorator := range slices.Backward(node.Value.Items) {
		value = m.decorateClass(c, value, decorator)
	}
	return value
}

func (m *Machine) decorateClass(c *class, value Value, node *syntax.Node) Value {
	operation, decorator := m.decoratorOf(node)
	switch {
	case operation == lang.Record || operation == lang.Model:
		c.nature = operation
		return value
	case operation == lang.Same:
		return value
	case decorator.kind == Function: // it may note the class somewhere, or give another
		given := m.invoke(decorator, node, value)
		value = m.choose(m.isMissing(given), value, given)
	}
	return m.doubt(value)
}

func (m *Machine) inheritFrom(c *class, base Value) {
	parent := as[class](base)
	switch operation := m.operationOf(base); {
	case operation == lang.PlainBase:
		return
	case operation == lang.ToText:
		c.isText, c.isScalar = true, true
		c.hooks |= lang.OwnTruth | lang.OwnEquality
		return
	case operation >= lang.Record && operation <= lang.TextEnumeration:
		c.nature, c.isTuple = operation, operation == lang.Record
		return
	case parent != nil:
		if parent.nature != lang.Record { // a record's subclass only inherits its constructor
			c.nature = cmp.Or(c.nature, parent.nature)
		}
		parent.isSubclassed = true
		c.hooks |= parent.hooks
		c.isText, c.isScalar = c.isText || parent.isText, c.isScalar || parent.isScalar
	case operation != 0: // such as the class of lists
		c.isScalar = c.isScalar || operation == lang.ToInteger
		c.hooks |= lang.OwnTruth | lang.OwnEquality
	case base.kind != Unknown:
		base = m.suspect(base.at)
	}
	for _, ancestor := range lineageOf(base) {
		c.lineage = slices.DeleteFunc(c.lineage, func(known Value) bool { return known.ref == ancestor.ref })
		if len(c.lineage) < maxLineage {
			c.lineage = append(c.lineage, ancestor)
		}
	}
}

func (m *Machine) defineMembers(c *class) {
	outer, caller := m.scope, m.frame
	m.frame = &frame{caller: caller, depth: caller.depth, stack: caller.stack, self: &c.lineage[0]}
	m.scope = outer.inner()
	if m.semantics.ReceiverIsParameter || c.node.Has(syntax.Namespace) {
		m.runClassBody(c)
	} else {
		m.declareMembers(c)
	}
	m.scope, m.frame = outer, caller
}

// runClassBody runs a body of statements, whose variables become the members.
func (m *Machine) runClassBody(c *class) {
	m.scope.isClass = !c.node.Has(syntax.Namespace)
	m.hoist(c.node.Items)
	for _, member := range c.node.Items {
		if !member.Is(syntax.Property) {
			m.exec(member)
		} else if member.Value != nil {
			m.setVariable(member.Text, m.eval(member.Value), syntax.Declares)
		}
	}
	for _, member := range m.scope.cells {
		m.put(c.members, write{key: member.name, value: c.adopt(member.value), initial: true})
		c.hooks |= m.semantics.Hooks[member.name]
	}
	if c.nature == lang.Enumeration {
		m.wrapCompoundMembers(c)
	}
}

// declareMembers defines the methods, and then runs what is static, which sees the class under its name.
func (m *Machine) declareMembers(c *class) {
	_, c.statics = m.newObject(c.node, 0)
	m.setVariable(c.node.Text, c.lineage[0], syntax.Declares)
	for _, member := range c.node.Items {
		if member.Is(syntax.Function) && !isSetter(member) {
			m.put(c.holder(member.Has(syntax.Static)), write{key: member.Text, value: c.adopt(m.define(member)), initial: true})
		}
	}
	for _, member := range c.node.Items {
		switch {
		case member.Is(syntax.Function):
		case !member.Is(syntax.Property):
			m.exec(member)
		case member.Has(syntax.Static) && member.Value != nil:
			m.put(c.statics, write{key: member.Text, value: m.eval(member.Value).markReachable(), initial: true})
		}
	}
}

func isSetter(function *syntax.Node) bool {
	return function.Has(syntax.Getter) && len(function.Items) > 0
}

// hasSetter counts a field with a decorator, which may turn it into one.
func hasSetter(lineage []Value, name string) bool {
	return declares(lineage, func(member *syntax.Node) bool {
		isDecoratedField := member.Is(syntax.Property) && member.Has(syntax.Getter)
		return member.Text == name && (isSetter(member) || isDecoratedField)
	})
}

// declares reports whether some class in a lineage is written with a member that fits.
func declares(lineage []Value, fits func(member *syntax.Node) bool) bool {
	return slices.ContainsFunc(lineage, func(ancestor Value) bool {
		c := as[class](ancestor)
		return c != nil && slices.ContainsFunc(c.node.Items, fits)
	})
}

func (c *class) holder(isStatic bool) *object {
	if isStatic {
		return c.statics
	}
	return c.members
}

func (c *class) allMembers() []write {
	if c.statics == c.members {
		return c.members.writes
	}
	return slices.Concat(c.members.writes, c.statics.writes)
}

// adopt makes a value a member of the class.
func (c *class) adopt(value Value) Value {
	for _, one := range value.arms() {
		if f := as[function](one.value); f != nil && f.home == nil && f.node.Parent == c.node {
			f.home = c
		}
	}
	if c.isEnumeration() && value.isKnownScalar() {
		value.ref = &enumMember{c}
	}
	return value
}

// inherited finds a member in the first class of a lineage that has it.
func (m *Machine) inherited(lineage []Value, name string) (Value, bool) {
	return m.inheritedBy(false, lineage, name)
}

func (m *Machine) inheritedBy(isClass bool, lineage []Value, name string) (Value, bool) {
	for _, ancestor := range lineage {
		if c := as[class](ancestor); c != nil {
			if value, present := m.lookup(c.holder(isClass), name); present != never {
				return value, true
			}
		}
	}
	return Value{}, false
}

// classMember reads a member through an instance or a class.
func (m *Machine) classMember(lineage []Value, receiver Value, name string, node *syntax.Node) Value {
	value, found := m.inheritedBy(receiver.kind == classKind, lineage, name)
	if found {
		return m.each(value, func(value Value) Value { return m.asMember(value, receiver, node) })
	}
	if m.semantics.HasUndefined && receiver.isInstance() && declaresOptional(lineage, name) {
		return undefinedAt(node)
	}
	for _, ancestor := range lineage {
		if ancestor.kind == Unknown {
			return m.symbolMember(ancestor, name)
		}
	}
	if declaresField(lineage, name) { // whatever it holds, no code of the class works that out
		return m.suspect(node)
	}
	return m.suspect(node, receiver)
}

func declaresField(lineage []Value, name string) bool {
	return declares(lineage, func(member *syntax.Node) bool {
		return member.Is(syntax.Property) && member.Text == name && !member.Has(syntax.Getter)
	})
}

// declaresOptional reports whether a class has a field that is undefined until the program sets it.
func declaresOptional(lineage []Value, name string) bool {
	return declares(lineage, func(member *syntax.Node) bool {
		return member.Is(syntax.Property) && member.Text == name && member.Has(syntax.StartsUndefined)
	})
}

func (m *Machine) asMember(value, receiver Value, node *syntax.Node) Value {
	f, instance := as[function](value), as[object](receiver)
	switch {
	case value.hasHook(lang.OwnAccess):
		return m.suspect(node, receiver)
	case f == nil && receiver.hasHook(lang.OwnMembers) && as[enumMember](value) == nil:
		return m.doubt(value)
	case f == nil || f.binding == lang.StaticMethod || f.receiver != nil:
		return value
	case f.binding == lang.ClassMethod && instance != nil:
		return f.boundTo(instance.class.lineage[0])
	case f.binding == lang.Property:
		return m.invoke(f.boundTo(receiver), node)
	case instance == nil && f.binding != lang.ClassMethod && m.semantics.ReceiverIsParameter:
		return value
	}
	return f.boundTo(receiver)
}

// isComputed reports whether a class runs code when a member is read, and so perhaps when it is set.
func (m *Machine) isComputed(c *class, name string) bool {
	if hasSetter(c.lineage, name) {
		return true
	}
	value, _ := m.inherited(c.lineage, name)
	return slices.ContainsFunc(value.arms(), func(one arm) bool {
		f := as[function](one.value)
		mayBeProperty := f != nil && (f.binding == lang.Property || value.kind == OneOf)
		return mayBeProperty || one.value.hasHook(lang.OwnAccess)
	})
}

func (m *Machine) super(node *syntax.Node) Value {
	self, home := m.frame.self, m.frame.home
	if self == nil || home == nil {
		return m.suspect(node)
	}
	lineage := home.lineage
	if instance := as[object](*self); instance != nil && instance.class != nil {
		lineage = instance.class.lineage
	}
	after := slices.IndexFunc(lineage, func(ancestor Value) bool { return ancestor.ref == any(home) }) + 1
	return reference(classKind, &ancestry{lineage[after:], *self}, node)
}
