package eval

import (
	"cmp"
	"slices"

	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/syntax"
)

// class is a class of the project.
type class struct {
	node    *syntax.Node
	scope   *scope
	members *object
	// lineage is the class and its ancestors, in the order in which a member is looked for. Those out of sight are symbols.
	lineage []Value
	// nature is the built-in decorator or base that says what its instances are, if any.
	nature       lang.Operation
	isSubclassed bool
}

// ancestry is an instance seen as one of the classes after some class in its lineage.
type ancestry struct {
	lineage  []Value
	instance Value
}

// enumMember marks a scalar that is a member of an enumeration.
type enumMember struct {
	// showsValue means that it gives its value when it is written into a string.
	showsValue bool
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

func (c *class) isEnumeration() bool {
	return c.nature == lang.Enumeration || c.nature == lang.TextEnumeration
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
	c := &class{node: node, scope: m.scope, members: members}
	value := reference(classKind, c, node)
	c.lineage = []Value{value}
	for _, base := range node.Head.Items {
		if !base.Is(syntax.Entry) {
			m.inheritFrom(c, m.eval(base).pin())
		}
	}
	m.defineMembers(c)
	if m.scope.module.source == m.root {
		m.classes = append(m.classes, c)
	}
	for _, decorator := range node.Value.Items {
		switch operation, _ := m.decoratorOf(decorator); operation {
		case lang.Record, lang.Model:
			c.nature = operation
		case lang.Same:
		default:
			value = m.doubt(value)
		}
	}
	return value
}

func (m *Machine) inheritFrom(c *class, base Value) {
	parent := as[class](base)
	switch operation := m.operationOf(base); {
	case operation == lang.PlainBase || operation == lang.ToText:
		return
	case operation >= lang.Record && operation <= lang.TextEnumeration:
		c.nature = operation
		return
	case parent != nil:
		if parent.nature != lang.Record { // a record's subclass only inherits its constructor
			c.nature = cmp.Or(c.nature, parent.nature)
		}
		parent.isSubclassed = true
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
	m.scope.isClass = !c.node.Has(syntax.Namespace)
	m.hoist(c.node.Items)
	for _, member := range c.node.Items {
		switch {
		case member.Is(syntax.Function) && !member.Has(syntax.Declares|syntax.Hoisted):
			if isSetter := member.Has(syntax.Getter) && len(member.Items) > 0; !isSetter {
				m.setVariable(member.Text, m.define(member), syntax.Declares)
			}
		case !member.Is(syntax.Property):
			m.exec(member)
		case member.Value != nil && (member.Has(syntax.Static) || m.semantics.ReceiverIsParameter):
			m.setVariable(member.Text, m.eval(member.Value), syntax.Declares)
		}
	}
	for _, member := range m.scope.cells {
		m.put(c.members, write{key: member.name, value: c.adopt(member.value), initial: true})
	}
	m.scope, m.frame = outer, caller
}

// adopt makes a value a member of the class.
func (c *class) adopt(value Value) Value {
	for _, one := range value.arms() {
		if f := as[function](one.value); f != nil && f.home == nil && f.node.Parent == c.node {
			f.home = c
		}
	}
	if c.isEnumeration() && value.isKnownScalar() {
		value.ref = &enumMember{showsValue: c.nature == lang.TextEnumeration}
	}
	return value
}

// inherited finds a member in the first class of a lineage that has it.
func (m *Machine) inherited(lineage []Value, name string) (Value, bool) {
	for _, ancestor := range lineage {
		if c := as[class](ancestor); c != nil {
			if value, present := m.lookup(c.members, name); present != never {
				return value, true
			}
		}
	}
	return Value{}, false
}

// classMember reads a member through an instance or a class.
func (m *Machine) classMember(lineage []Value, receiver Value, name string, node *syntax.Node) Value {
	value, found := m.inherited(lineage, name)
	if found {
		return m.each(value, func(value Value) Value { return m.asMember(value, receiver, node) })
	}
	for _, ancestor := range lineage {
		if ancestor.kind == Unknown {
			return m.symbolMember(ancestor, name)
		}
	}
	return m.suspect(node, receiver)
}

func (m *Machine) asMember(value, receiver Value, node *syntax.Node) Value {
	f, instance := as[function](value), as[object](receiver)
	switch {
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
	value, _ := m.inherited(c.lineage, name)
	return slices.ContainsFunc(value.arms(), func(one arm) bool {
		f := as[function](one.value)
		return f != nil && (f.binding == lang.Property || value.kind == OneOf)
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
