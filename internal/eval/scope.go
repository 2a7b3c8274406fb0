package eval

import "pulumi-k8s-ls/internal/syntax"

// scope holds the variables of a block, a call, a class's body or a module.
type scope struct {
	parent *scope
	module *module
	// isBlock lets hoisted names pass through, and isClass hides the names from the functions inside.
	isBlock, isClass bool
	cells            []*cell
	byName           map[string]*cell
	// outer holds the scopes in which the names that belong further out are looked for.
	outer map[string]*scope
	// wildcards are the modules whose every name was imported, each on its condition.
	wildcards []arm
}

type cell struct {
	name      string
	value     Value
	born      clock
	bornUnder cond
	// link is set for a name that stands for another module's.
	link *export
}

func (s *scope) inner() *scope { return &scope{parent: s, module: s.module} }

func (s *scope) block() *scope { return &scope{parent: s, module: s.module, isBlock: true} }

// renewed is a block with copies of this one's variables, so that a function made in one round of a loop keeps that round's.
func (s *scope) renewed() *scope {
	next := s.parent.block()
	for _, c := range s.cells {
		copied := *c
		next.add(&copied)
	}
	return next
}

func (s *scope) own(name string) *cell {
	if s.byName != nil {
		return s.byName[name]
	}
	for _, c := range s.cells {
		if c.name == name {
			return c
		}
	}
	return nil
}

func (s *scope) find(name string) *cell {
	for at := s; at != nil; at = at.parent {
		if further := at.outer[name]; further != nil {
			return further.find(name)
		}
		if c := at.own(name); c != nil {
			return c
		}
	}
	return nil
}

func (s *scope) add(c *cell) {
	s.cells = append(s.cells, c)
	switch {
	case s.byName != nil:
		s.byName[c.name] = c
	case len(s.cells) > fewKeys:
		s.byName = map[string]*cell{}
		for _, known := range s.cells {
			s.byName[known.name] = known
		}
	}
}

// setVariable gives a name a value. The style says in which scope it is declared, if it is.
func (m *Machine) setVariable(name string, value Value, style syntax.Style) {
	home := m.scope
	value.markReachable()
	for style&syntax.Hoisted != 0 && home.isBlock {
		home = home.parent
	}
	target := home.own(name)
	if further := home.outer[name]; further != nil {
		home, target = further, further.find(name)
	} else if style&(syntax.Declares|syntax.Hoisted) == 0 {
		home, target = home.module.scope, home.find(name)
	}
	if target == nil {
		m.now++
		home.add(&cell{name: name, value: value, born: m.now, bornUnder: m.guard})
		return
	}
	if m.since(target.bornUnder) != always {
		value = m.always(func(when cond) Value { return m.choose(when, value, m.supersede(m.stored(target))) })
	}
	m.now++
	target.value, target.born = value, m.now
	target.bornUnder = m.or(target.bornUnder, m.guard)
}

// always builds a value that must hold outside the guard too. The function is told where the guard holds.
func (m *Machine) always(build func(when cond) Value) Value {
	guard := m.guard
	m.guard = always
	defer func() { m.guard = guard }()
	return build(m.or(guard, m.raised))
}

// stored is a variable's value, which code that was not followed may have changed.
func (m *Machine) stored(c *cell) Value {
	if c.link != nil {
		return m.Member(*c.link.from, c.link.name, nil)
	}
	isLost := len(m.trace.lost) > 0 && m.trace.isLost(c.born)
	if isLost && (c.value.isScalar() || c.value.isOrdinal()) {
		return m.doubt(c.value)
	}
	return c.value
}

func (m *Machine) variable(node *syntax.Node) Value {
	if c := m.scope.find(node.Text); c != nil {
		return m.narrow(m.stored(c))
	}
	for at := m.scope; at != nil; at = at.parent {
		if value, found := m.fromWildcards(at.wildcards, node.Text); found {
			return value
		}
	}
	if path, isOwn := m.ownPath(node.Text, node); isOwn {
		return path
	}
	if node.Text == m.semantics.Arguments && m.frame.call != nil {
		return m.restArguments(m.frame.call, 0, node)
	}
	return m.global(node.Text)
}

// data lists the scalars, objects and lists in its own variables.
func (s *scope) data() (values []Value) {
	for _, c := range s.cells {
		if c.value.isData() {
			values = append(values, c.value)
		}
	}
	return values
}

// read is a value as a name or a member gives it. Unless the user chose it elsewhere, that is now its place.
func (m *Machine) read(v Value, reader *syntax.Node) Value {
	if m.sweep != nil && m.sweep.hides(v, reader) {
		return m.Fresh(reader)
	}
	if v.kind == OneOf {
		return m.each(v, func(one Value) Value { return m.read(one, reader) })
	}
	v.markReachable()
	if m.checked != nil && v.literal != nil && v.isScalar() {
		*m.checked = append(*m.checked, v.literal)
	}
	if v.kind <= Text {
		m.trace.results = append(m.trace.results, result{reader, v.literal})
	}
	if v.kind == Text {
		v = m.readText(v, reader)
	}
	if boxed := as[box](v); boxed != nil && boxed.content.isKnownText() {
		v.ref = &box{m.readText(boxed.content, reader)}
	}
	if !v.pinned || v.at == nil {
		v.at, v.derived = reader, false
	}
	return v
}

func (m *Machine) readText(v Value, reader *syntax.Node) Value {
	m.trace.readings = append(m.trace.readings, reading{v.at, reader})
	v.trail = &step{v.at, reader, v.trail}
	return v
}

func (m *Machine) declareOuter(node *syntax.Node) {
	further := m.scope.parent
	if node.Has(syntax.Hoisted) {
		further = m.scope.module.scope
	}
	if further == nil || further == m.scope {
		return
	}
	if m.scope.outer == nil {
		m.scope.outer = map[string]*scope{}
	}
	for _, word := range node.Items {
		m.scope.outer[word.Text] = further
	}
}
