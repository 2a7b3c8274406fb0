package eval

import (
	"slices"

	"pulumi-k8s-ls/internal/syntax"
)

// unsettle casts doubt on the variables that some code assigns, since it may have run already.
// It returns what stands for the values that they may have got.
func (m *Machine) unsettle(around *scope, code *syntax.Node) map[*cell]*Symbol {
	if code == nil || len(assignedNames(code)) == 0 {
		return nil
	}
	successors := map[*cell]*Symbol{}
	for _, name := range assignedNames(code) {
		if c := around.find(name); c != nil {
			successor := m.suspect(c.value.at, c.value)
			successors[c] = successor.Symbol()
			c.value = m.always(func(when cond) Value { return m.choose(m.and(when, untouched.not()), successor, c.value) })
		}
	}
	return successors
}

type assignedIn struct{ code *syntax.Node }

func assignedNames(code *syntax.Node) []string {
	return syntax.Memo(code.Statement, assignedIn{code}, func() (names []string) {
		code.Walk(func(node *syntax.Node) {
			if node.Is(syntax.Outer) {
				for _, word := range node.Items {
					names = append(names, word.Text)
				}
			}
			if node.Is(syntax.Assign) && reachesOut(node, code) {
				for name := range node.Head.Targets() {
					names = append(names, name.Text)
				}
			}
		})
		slices.Sort(names)
		return slices.Compact(names)
	})
}

// reachesOut reports whether an assignment inside some code may change a variable of the code around it.
func reachesOut(assignment, code *syntax.Node) bool {
	if assignment.Has(syntax.Hoisted) {
		return !code.Holds(assignment.Enclosing(syntax.Function))
	}
	return !assignment.Has(syntax.Declares)
}
