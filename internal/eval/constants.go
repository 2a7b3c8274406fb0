package eval

import (
	"math"
	"slices"

	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/syntax"
)

// constants are the objects and lists in a call's arguments that hold nothing but literals. If the callee only reads
// them, no code can ever change them, so they are worked out once for every run that has their statement.
type constants map[*syntax.Node]Value

type constantsKey struct{ call *syntax.Node }

// constantsFor is nil unless the host vouches for the callee.
func (m *Machine) constantsFor(callee Value, call *syntax.Node) constants {
	if symbol := callee.Symbol(); symbol == nil || !m.host.OnlyReads(symbol) {
		return nil
	}
	return syntax.Memo(call.Statement, constantsKey{call}, func() constants {
		found := constantFinder{m.host, m.scratchMachine(), constants{}}
		found.keepAll(call.Items)
		if call.Value != nil {
			found.keepAll(call.Value.Items)
		}
		return found.values
	})
}

// scratchMachine works out constants, at a time before any run.
func (m *Machine) scratchMachine() *Machine {
	if m.scratch == nil {
		m.scratch = newMachine()
		m.scratch.semantics = &lang.Semantics{}
	}
	m.scratch.budget = math.MaxInt32
	m.scratch.now = math.MinInt32
	return m.scratch
}

// isConstant reports whether a container is one of some constants, which are older than any run.
func (c *container) isConstant() bool { return c.born < 0 }

type constantFinder struct {
	host    Host
	scratch *Machine
	values  constants
}

// keepAll works out the largest constants in some items or entries.
func (f constantFinder) keepAll(nodes []*syntax.Node) {
	for _, node := range nodes {
		if node.Is(syntax.Entry) {
			node = node.Value
		}
		switch {
		case !node.IsOneOf(syntax.Object, syntax.List):
		case f.isConstant(node):
			f.values[node] = f.scratch.eval(node)
		default:
			f.keepAll(node.Items)
		}
	}
}

func (f constantFinder) isConstant(node *syntax.Node) bool {
	if node == nil || node.Has(syntax.Incomplete) || node.Type.Is(syntax.Call) || f.host.Minds(node) {
		return false
	}
	switch node.Kind {
	case syntax.String, syntax.Number, syntax.Bool, syntax.Null:
		return true
	case syntax.Entry:
		return node.Head.IsOneOf(syntax.Word, syntax.String) && f.isConstant(node.Value)
	case syntax.Object, syntax.List:
		return !slices.ContainsFunc(node.Items, func(item *syntax.Node) bool { return !f.isConstant(item) })
	}
	return false
}
