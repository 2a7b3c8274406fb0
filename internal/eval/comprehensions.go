package eval

import (
	"slices"

	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/syntax"
)

// collector gathers the items that rounds give.
type collector struct {
	items []item
	start container
}

func (m *Machine) collect(c *collector, it item) {
	it.when = m.and(it.when, m.since(c.start.bornUnder))
	c.items = append(c.items, it)
	if c.start.born < m.repeatingSince {
		c.items = append(c.items, item{value: m.anyKey(Value{}), when: it.when, many: true, isMore: true})
	}
}

func (m *Machine) comprehension(node *syntax.Node) Value {
	outer := m.scope
	m.scope = outer.block()
	defer func() { m.scope = outer }()
	reached := false
	defer func() { m.noteBranch(condOf(reached), nil, node.Value) }()
	if node.Value.Is(syntax.Entry) {
		value, o := m.newObject(node, 0)
		m.clauses(node, node.Items, func() {
			reached = true
			m.evalEntry(o, node.Value)
		})
		return value
	}
	c := &collector{start: m.newContainer()}
	source := m.clauses(node, node.Items, func() {
		reached = true
		m.collect(c, item{value: m.eval(node.Value)})
	})
	if source.isParsed() && keepsAllButEmpty(node) {
		return source
	}
	return m.collected(node, m.finished(c))
}

// keepsAllButEmpty reports whether a comprehension gives the items of its one source as they are, but for those that hold nothing.
func keepsAllButEmpty(each *syntax.Node) bool {
	variable := each.Items[0].Head
	picks := func(clause *syntax.Node) bool { return clause.Is(syntax.For) || !dropsOnlyEmpty(clause) }
	isSameItem := variable.Is(syntax.Name) && each.Value.Is(syntax.Name) && each.Value.Text == variable.Text
	return isSameItem && !slices.ContainsFunc(each.Items[1:], picks)
}

// dropsOnlyEmpty reports whether a test, or a callback, looks at no part of an item.
func dropsOnlyEmpty(test *syntax.Node) bool {
	looksInside := func(node *syntax.Node) bool {
		return node.IsOneOf(syntax.Member, syntax.Call, syntax.String, syntax.Object)
	}
	return test != nil && !test.Contains(looksInside)
}

func (m *Machine) isTestForEmpty(callback Value) bool {
	if f := as[function](callback); f != nil {
		return len(f.node.Items) == 1 && dropsOnlyEmpty(f.node)
	}
	return m.operationOf(callback) == lang.ToBool
}

// finished is a collector's items, which may lack some if the budget ran out.
func (m *Machine) finished(c *collector) []item {
	if m.spent() {
		return append(c.items, item{value: m.suspect(nil), many: true})
	}
	return c.items
}

// clauses also gives what the first goes through, if that is a loop.
func (m *Machine) clauses(each *syntax.Node, clauses []*syntax.Node, yield func()) (source Value) {
	switch {
	case len(clauses) == 0:
		yield()
	case clauses[0].Is(syntax.For):
		source = m.sourceOf(clauses[0])
		m.rounds(m.items(source), each, func(v Value) {
			outer := m.scope
			// The rounds share their variables. Only a function can tell, and it is cheaper to keep them apart.
			if !each.HoldsKind(syntax.Function) {
				m.scope = outer.block()
			}
			m.bind(clauses[0].Head, v, clauses[0])
			m.clauses(each, clauses[1:], yield)
			m.scope = outer
		})
	default:
		m.under(m.condition(clauses[0]), func() { m.clauses(each, clauses[1:], yield) })
	}
	return source
}
