package eval

import (
	"slices"

	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/syntax"
)

// unreached holds the code of the file under evaluation that the run has not come to. It is judged too:
// a function with arguments that are not known, and a branch without what kept it from running.
type unreached struct {
	// entered says of each definition whether it has run, and taken of the first node of each branch, which may be one too.
	entered, taken map[*syntax.Node]bool
	// firstEntered lists the functions that other code has called, in the order of their first calls.
	firstEntered []*syntax.Node
	functions    []*function
	classes      []*class
	branches     []*branch
	// unusedDefaults holds the literals that stand beside a value which is not known, only so that they are judged.
	unusedDefaults map[*syntax.Node]bool
	// sweep is the branch that is being run out of turn.
	sweep *branch
}

// branch is code that a known condition ruled out.
type branch struct {
	code  []*syntax.Node
	test  *syntax.Node
	scope *scope
	frame frame
}

// hides reports whether a value must count as unknown in the branch, since it would be another if the branch ran.
func (b *branch) hides(v Value, reader *syntax.Node) bool {
	if v.kind != OneOf && !v.isScalar() {
		return false
	}
	isTested := false
	b.test.Walk(func(node *syntax.Node) { isTested = isTested || node.Kind == reader.Kind && node.Text == reader.Text })
	return v.pinned || isTested
}

// noteBranch is told the guard of each piece of code that may be passed over.
func (m *Machine) noteBranch(guard cond, test *syntax.Node, code ...*syntax.Node) {
	if len(code) == 0 || code[0] == nil || m.scope == nil || m.scope.module.source != m.root {
		return
	}
	if guard != never {
		m.taken[code[0]] = true
	} else if _, isNoted := m.taken[code[0]]; !isNoted {
		m.taken[code[0]] = false
		m.branches = append(m.branches, &branch{code: slices.Clone(code), test: test, scope: m.scope, frame: *m.frame})
	}
}

func (m *Machine) mayBeCalled(v Value) {
	f := as[function](v)
	if _, isNoted := m.entered[f.node]; !isNoted {
		m.entered[f.node] = false
		m.functions = append(m.functions, f)
	}
}

func (m *Machine) noteEntered(function *syntax.Node) {
	if !m.entered[function] {
		m.entered[function] = true
		m.firstEntered = append(m.firstEntered, function)
	}
}

// forgetEntered gives a turn of their own to the functions that were first called by code which was then cut short,
// since all that they made there is unsure.
func (m *Machine) forgetEntered(since int) {
	for _, function := range m.firstEntered[since:] {
		m.entered[function] = false
	}
	m.firstEntered = m.firstEntered[:since]
}

// reachTheRest takes callers before what they call, as far as the order of the file tells, so that a helper
// is judged with the arguments that it is given.
func (m *Machine) reachTheRest() {
	m.stepsInTurn = m.used()
	for len(m.functions)+len(m.classes)+len(m.branches) > 0 {
		m.reachDefinitions()
		branches := m.branches
		m.branches = nil
		for _, b := range branches {
			m.outOfTurn(b.code[0], func() { m.sweepBranch(b) })
		}
	}
}

func (m *Machine) reachDefinitions() {
	functions, classes := m.functions, m.classes
	m.functions, m.classes = nil, nil
	m.unsettleAll(functions)
	nodes := make([]*syntax.Node, 0, len(functions)+len(classes))
	for _, f := range functions {
		nodes = append(nodes, f.node)
	}
	for _, c := range classes {
		nodes = append(nodes, c.node)
	}
	for _, i := range callersFirst(nodes) {
		if i < len(functions) {
			m.outOfTurn(nodes[i], func() { m.callBlindly(functions[i]) })
		} else {
			m.outOfTurn(nodes[i], func() { m.useBlindly(classes[i-len(functions)]) })
		}
	}
}

// callersFirst orders definitions so that those whose names no other mentions come first.
func callersFirst(nodes []*syntax.Node) []int {
	mentioned := map[string]bool{}
	for _, node := range nodes {
		for _, name := range mentionedNames(node) {
			mentioned[name] = mentioned[name] || name != nameOf(node)
		}
	}
	var first, later []int
	for i, node := range slices.Backward(nodes) {
		if mentioned[nameOf(node)] {
			later = append(later, i)
		} else {
			first = append(first, i)
		}
	}
	return append(first, later...)
}

func nameOf(definition *syntax.Node) string {
	if parent := definition.Parent; definition.Text == "" && parent.Is(syntax.Assign) {
		return parent.Head.Text
	}
	return definition.Text
}

type mentionedIn struct{ code *syntax.Node }

func mentionedNames(code *syntax.Node) []string {
	return syntax.Memo(code.Statement, mentionedIn{code}, func() (names []string) {
		code.Walk(func(node *syntax.Node) {
			if name := node.Callee(); name != "" {
				names = append(names, name)
			} else if node.Is(syntax.Name) && node.Parent == code.Head {
				names = append(names, node.Text)
			}
		})
		return names
	})
}

// outOfTurn runs code on a condition of its own, so that what it changes is only a possibility for the rest.
func (m *Machine) outOfTurn(node *syntax.Node, run func()) {
	m.position = position{guard: m.newTurn(), raised: never, scope: m.scope, frame: &frame{}}
	m.sweep = nil
	m.now++
	m.outOfTurnSince = m.now
	m.budgeted(node, run)
}

func (m *Machine) newTurn() cond {
	turn := m.atom(false)
	m.trace.turns = m.and(m.trace.turns, turn)
	return turn
}

// unsettleAll casts doubt on the variables that functions may have changed before any of them is called.
func (m *Machine) unsettleAll(functions []*function) {
	m.guard = always
	for _, f := range functions {
		if !m.entered[f.node] {
			m.unsettle(f.scope, f.node)
		}
	}
}

func (m *Machine) callBlindly(f *function) {
	if !m.entered[f.node] {
		m.entered[f.node] = true
		m.scope = f.scope
		m.escape(m.callFunction(f, &Call{Node: f.node, More: true, isBlind: true}))
	}
}

// useBlindly makes an instance of a class, and calls the methods that have not run.
func (m *Machine) useBlindly(c *class) {
	var methods []*function
	for _, w := range c.allMembers() {
		for _, one := range w.value.arms() {
			if f := as[function](one.value); f != nil && !m.entered[f.node] {
				methods = append(methods, f)
			}
		}
	}
	if len(methods) == 0 && (m.entered[c.node] || c.isSubclassed) {
		return
	}
	m.scope = c.scope
	instance := m.anyInstance(c)
	nodes := make([]*syntax.Node, len(methods))
	for i, f := range methods {
		nodes[i] = f.node
	}
	m.unsettleMembers(c, instance, nodes)
	for _, i := range callersFirst(nodes) {
		m.budgeted(nodes[i], func() { m.callMethodBlindly(methods[i], c, instance) })
	}
}

// anyInstance is not known for an abstract class, since a subclass may have other members.
func (m *Machine) anyInstance(c *class) Value {
	if c.node.Has(syntax.Abstract) {
		return m.Fresh(nil)
	}
	instance := m.construct(c, &Call{Node: c.node, More: true, isBlind: true})
	if !instance.isInstance() {
		return m.Fresh(nil)
	}
	return instance
}

func (m *Machine) callMethodBlindly(f *function, c *class, instance Value) {
	switch {
	case f.binding == lang.ClassMethod || f.node.Has(syntax.Static):
		f = as[function](f.boundTo(c.lineage[0]))
	case f.binding != lang.StaticMethod:
		f = as[function](f.boundTo(instance))
	}
	m.under(m.newTurn(), func() { m.callBlindly(f) })
}

// unsettleMembers casts doubt on the members of an instance that its methods set, since any of those may have run.
func (m *Machine) unsettleMembers(c *class, instance Value, methods []*syntax.Node) {
	o := as[object](instance)
	for _, method := range methods {
		if o == nil || method.Text == m.semantics.Constructor {
			continue
		}
		method.Walk(func(node *syntax.Node) {
			if !node.Is(syntax.Assign) || !node.Head.Is(syntax.Member) || node.Head.Head.Is(syntax.Member) {
				return
			}
			old, present := m.lookup(o, node.Head.Text)
			if present == never {
				old, _ = m.inherited(c.lineage, node.Head.Text)
			}
			if old.isScalar() || present == never && declaresOptional(c.lineage, node.Head.Text) {
				m.put(o, write{key: node.Head.Text, value: m.doubt(old)})
			}
		})
	}
}

func (m *Machine) sweepBranch(b *branch) {
	if m.taken[b.code[0]] {
		return
	}
	m.taken[b.code[0]] = true
	b.frame.results, b.frame.exit, b.frame.caller = nil, nil, nil
	m.sweep = b
	m.scope, m.frame = b.scope.block(), &b.frame
	if b.code[0].Is(syntax.Entry) {
		m.eval(b.code[0].Value)
		return
	}
	m.execAll(b.code)
}
