package syntax

import (
	"iter"
	"slices"
	"strings"
)

// Targets yields the names that a target binds.
func (n *Node) Targets() iter.Seq[*Node] {
	return func(yield func(*Node) bool) { n.targets(yield) }
}

func (n *Node) targets(yield func(*Node) bool) bool {
	switch {
	case n.Is(Name):
		return yield(n)
	case n.Is(Default):
		return n.Head.targets(yield)
	case n.Is(Entry), n.Is(Spread):
		return n.Value.targets(yield)
	case n.Is(List), n.Is(Object):
		for _, item := range n.Items {
			if !item.targets(yield) {
				return false
			}
		}
	}
	return true
}

// Chain splits a.b.c into a and the members b and c.
func (n *Node) Chain() (root *Node, members []*Node) {
	for root = n; root.Is(Member); root = root.Head {
		members = append(members, root)
	}
	slices.Reverse(members)
	return root, members
}

// Container is the outermost literal that a node is part of.
func (n *Node) Container() *Node {
	for n != nil && n.Parent != nil {
		switch n.Parent.Kind {
		case Entry, Object, List, Spread, Choice, And, Or, Each, Join, Binary:
			n = n.Parent
		default:
			return n
		}
	}
	return n
}

// SplitModule cuts a module's path into its parts. An npm scope stays with its package's name.
func SplitModule(path string) []string {
	if !strings.Contains(path, "/") {
		return strings.Split(path, ".")
	}
	parts := strings.Split(path, "/")
	if strings.HasPrefix(path, "@") {
		return append([]string{parts[0] + "/" + parts[1]}, parts[2:]...)
	}
	return parts
}
