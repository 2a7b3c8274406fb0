package eval

import (
	"slices"

	"pulumi-k8s-ls/internal/syntax"
)

// maxRounds bounds the rounds of a while loop that are followed one by one.
const maxRounds = 200

// exit collects the ways out of a loop, a switch or a labelled statement.
type exit struct {
	outer            *exit
	statement        *syntax.Node
	broke, continued cond
}

func (m *Machine) openExit(statement *syntax.Node) *exit {
	m.frame.exit = &exit{outer: m.frame.exit, statement: statement, broke: never, continued: never}
	return m.frame.exit
}

func (m *Machine) closeExit(e *exit) {
	m.frame.exit = e.outer
	m.guard = m.or(m.guard, e.broke)
}

// resume lets the code that went on to the next round join the rest.
func (e *exit) resume(m *Machine) {
	if e != nil {
		m.guard = m.or(m.guard, e.continued)
		e.continued = never
	}
}

// exitFor finds the statement that a break or a continue leaves. It is nil if there is none.
func (m *Machine) exitFor(jump *syntax.Node) *exit {
	var outermostLoop *exit
	for e := m.frame.exit; e != nil; e = e.outer {
		kind, hasLabel := e.statement.Kind, jump.Text != ""
		if kind == syntax.For || kind == syntax.While {
			outermostLoop = e
		}
		isNamed := kind == syntax.Labeled && e.statement.Text == jump.Text
		takesPlainBreak := !hasLabel && kind != syntax.Labeled
		takesPlainContinue := !hasLabel && outermostLoop != nil
		switch {
		case jump.Kind == syntax.Break && (isNamed || takesPlainBreak):
			return e
		case jump.Kind == syntax.Continue && (isNamed || takesPlainContinue):
			return outermostLoop
		}
	}
	return nil
}

func (m *Machine) leave(node *syntax.Node) {
	e := m.exitFor(node)
	switch {
	case e == nil:
	case node.Kind == syntax.Break:
		e.broke = m.or(e.broke, m.guard)
	default:
		e.continued = m.or(e.continued, m.guard)
	}
	m.guard = never
}

// rounds does something for each item, under the item's condition. The code is what that runs.
func (m *Machine) rounds(items []item, code *syntax.Node, round func(Value)) {
	for _, it := range items {
		if m.guard == never || m.spent() {
			return
		}
		if it.isMore { // nothing shows that the list is ever that long
			it.when = m.and(it.when, m.atom(true))
		}
		if it.many {
			m.repeat(it.when, code, func() { round(it.value.pin()) })
			m.supersedeAssigned(code)
			continue
		}
		outer := m.guard
		m.guard = m.and(outer, it.when)
		if m.guard != never {
			round(m.narrow(it.value).pin())
		}
		m.guard = m.or(m.guard, m.and(outer, it.when.not()))
	}
}

// roundsOver is rounds for the items of a list or a map, which the rounds themselves may add to.
func (m *Machine) roundsOver(source Value, items []item, code *syntax.Node, round func(Value)) {
	start := m.now
	m.rounds(items, code, round)
	if changedAfter(source, start) {
		m.rounds([]item{{value: m.suspect(nil, source), many: true}}, code, round)
	}
}

func changedAfter(source Value, moment clock) bool {
	if entries, isMap := entriesOfMap(source); isMap {
		return slices.ContainsFunc(as[object](entries).writes, func(w write) bool { return w.at > moment })
	}
	l := as[list](source)
	return l != nil && l.changedAfter(moment)
}

// repeat stands for any number of runs of some code, where a condition holds.
func (m *Machine) repeat(when cond, code *syntax.Node, run func()) {
	outer, since := m.guard, m.repeatingSince
	when = m.and(when, m.atom(false))
	m.now++
	m.repeatingSince = m.now
	m.guard = m.and(outer, when)
	if m.guard != never {
		successors := m.unsettle(m.scope, code)
		run()
		// What a round did to a variable's old value, the next may do to its new one.
		for c, successor := range successors {
			if successor.exposed.escaped {
				m.escape(c.value)
			}
		}
	}
	m.guard = m.or(m.guard, m.and(outer, when.not()))
	m.repeatingSince = since
}

// supersedeAssigned casts doubt on the texts that a loop builds, since one over items that are not known seldom has none.
func (m *Machine) supersedeAssigned(code *syntax.Node) {
	if code == nil {
		return
	}
	isText := func(one arm) bool { return one.value.kind == Text }
	for _, name := range assignedNames(code) {
		if c := m.scope.find(name); c != nil && slices.ContainsFunc(c.value.arms(), isText) {
			c.value = m.always(func(cond) Value { return m.each(c.value, m.supersede) })
		}
	}
}

func (m *Machine) execFor(node *syntax.Node) {
	if len(node.Items) == 0 {
		return
	}
	source := m.sourceOf(node)
	items := m.items(source)
	outer := m.scope
	body := node.Items[0]
	if hasUnknownOrder(source) && (body.HoldsKind(syntax.Break) || body.HoldsKind(syntax.Return)) {
		items = m.conditioned(items, func() cond { return m.atom(true) }) // the order decides which are reached
	}
	way := m.openExit(node)
	m.noteBranch(condOf(len(items) > 0), nil, body)
	round := func(v Value) {
		m.scope = outer.block()
		m.bind(node.Head, v, node)
		m.exec(body)
		way.resume(m)
	}
	m.roundsOver(source, items, body, round)
	m.scope = outer
	m.frame.exit = way.outer
	m.branch(m.guard, nil, node.Items[1:]...)
	m.closeExit(way)
}

// hasUnknownOrder holds for a listing too, which one item stands for.
func hasUnknownOrder(source Value) bool {
	l := as[list](source)
	isListing := func(it item) bool { return it.many && isListed(it.value) }
	return l != nil && (l.unordered || slices.ContainsFunc(l.current(), isListing))
}

// sourceOf is what a loop goes through.
func (m *Machine) sourceOf(loop *syntax.Node) Value {
	source := m.eval(loop.Value)
	if loop.Has(syntax.OverKeys) {
		return m.keysOf(source, loop)
	}
	return source
}

func (m *Machine) execWhile(node *syntax.Node) {
	way := m.openExit(node)
	entry := m.guard
	round := func() {
		m.exec(node.Value)
		way.resume(m)
	}
	for count := 0; m.guard != never && !m.spent(); count++ {
		holds := m.whileHolds(node)
		if !m.mayHold(holds) {
			m.noteBranch(condOf(count > 0), node.Head, node.Value)
			break
		}
		m.noteBranch(always, node.Head, node.Value)
		surelyGoesOn := m.guard == entry && m.implies(m.guard, holds)
		if surelyGoesOn && count < maxRounds {
			round()
			continue
		}
		m.repeat(always, node, func() {
			goesOn := m.whileHolds(node)
			stops := m.and(m.guard, goesOn.not())
			m.guard = m.and(m.guard, goesOn)
			round()
			m.guard = m.or(m.guard, stops)
		})
		break
	}
	m.frame.exit = way.outer
	m.branch(m.guard, nil, node.Items...)
	m.closeExit(way)
}

func (m *Machine) whileHolds(loop *syntax.Node) cond {
	if loop.Head == nil {
		return always
	}
	return m.condition(loop.Head)
}
