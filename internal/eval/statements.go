package eval

import "pulumi-k8s-ls/internal/syntax"

func (m *Machine) exec(node *syntax.Node) {
	if node == nil || m.guard == never || m.spent() {
		return
	}
	m.steps++
	switch node.Kind {
	case syntax.Block:
		m.execBlock(node)
	case syntax.If:
		m.execIf(node)
	case syntax.Switch:
		m.execSwitch(node)
	case syntax.For:
		m.execFor(node)
	case syntax.While:
		m.execWhile(node)
	case syntax.Round:
		m.exec(node.Value)
		m.frame.exit.resume(m)
		m.scope = m.scope.renewed()
		m.exec(node.Head)
	case syntax.Try:
		m.execTry(node)
	case syntax.Return:
		m.execReturn(node)
	case syntax.Raise:
		m.Look(m.eval(node.Value))
		m.raised = m.or(m.raised, m.guard)
		m.guard = never
	case syntax.Break, syntax.Continue:
		m.leave(node)
	case syntax.Labeled:
		way := m.openExit(node)
		m.exec(node.Value)
		m.closeExit(way)
	case syntax.Delete:
		m.remove(node.Value, node)
	case syntax.Outer:
		m.declareOuter(node)
	case syntax.Import:
		m.execImport(node)
	case syntax.Export:
		m.execExport(node)
	case syntax.Function, syntax.Class:
		m.declare(node)
	case syntax.Case, syntax.Parameter, syntax.Property, syntax.Imported:
	default:
		m.eval(node)
	}
}

func (m *Machine) declare(node *syntax.Node) {
	if node.Has(syntax.InType) || isHoisted(node) && m.scope.own(node.Text) != nil {
		return
	}
	value := m.eval(node)
	if earlier := m.scope.own(node.Text); earlier != nil && node.Has(syntax.Namespace) {
		m.extendWith(earlier.value, as[class](value))
	} else if node.Has(syntax.Declares | syntax.Hoisted) {
		m.setVariable(node.Text, value, node.Style)
	}
}

// extendWith adds the members of a namespace to what has its name already. A generated one is nil.
func (m *Machine) extendWith(owner Value, namespace *class) {
	if namespace == nil {
		return
	}
	for _, w := range namespace.members.writes {
		m.store(owner, scalar(Text, w.key, nil), write{value: w.value})
	}
}

// isHoisted reports whether a statement takes effect from the start of its block.
func isHoisted(node *syntax.Node) bool {
	return node.Is(syntax.Function) && node.Has(syntax.Declares)
}

func (m *Machine) hoist(statements []*syntax.Node) {
	for _, statement := range statements {
		if statement.Is(syntax.Export) {
			statement = statement.Value
		}
		if isHoisted(statement) {
			m.declare(statement)
		}
	}
}

func (m *Machine) execBlock(node *syntax.Node) {
	outer := m.scope
	if node.Has(syntax.Scoped) {
		m.scope = outer.block()
	}
	m.hoist(node.Items)
	m.execAll(node.Items)
	m.scope = outer
}

func (m *Machine) execAll(statements []*syntax.Node) {
	for i, statement := range statements {
		if i > 0 && mayLeave(statements[i-1]) {
			m.noteBranch(m.guard, statements[i-1].Head, statements[i:]...)
		}
		if m.guard == never {
			return
		}
		m.exec(statement)
	}
}

func mayLeave(statement *syntax.Node) bool {
	return statement.Kind.IsControlFlow() || statement.Kind == syntax.Block && statement.Has(syntax.Scoped)
}

// branch runs a statement under a guard, which the test gave. It returns the condition on which the code goes on after it.
func (m *Machine) branch(guard cond, test *syntax.Node, statements ...*syntax.Node) cond {
	m.noteBranch(guard, test, statements...)
	m.guard = guard
	m.execAll(statements)
	return m.guard
}

func (m *Machine) execIf(node *syntax.Node) {
	if m.attempt == nil && isCheck(node) {
		m.execCheck(node)
		return
	}
	m.branchOn(m.towardsCursor(m.fork(node.Head), node.Value, node.Items...), node)
}

func (m *Machine) branchOn(when cond, node *syntax.Node) {
	outer := m.guard
	afterThen := m.branch(m.and(outer, when), node.Head, orEmpty(node.Value)...)
	afterElse := m.branch(m.and(outer, when.not()), node.Head, node.Items...)
	m.guard = m.or(afterThen, afterElse)
}

func orEmpty(node *syntax.Node) []*syntax.Node {
	if node == nil {
		return nil
	}
	return []*syntax.Node{node}
}

func (m *Machine) execReturn(node *syntax.Node) {
	value := undefinedAt(node)
	if node.Value != nil {
		value = m.eval(node.Value)
	}
	if node.Text == syntax.Yield {
		m.escape(value)
		return
	}
	if value.isScalar() {
		value.pinned = true
	}
	m.frame.results = append(m.frame.results, arm{m.guard, value})
	m.guard = never
}
