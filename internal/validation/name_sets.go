package validation

import (
	"slices"

	"pulumi-k8s-ls/internal/resource"
)

// names is a set of strings of which only some may be known.
type names struct {
	known   []string
	unknown []*resource.Part
	// isOpen means that there may be any others besides.
	isOpen bool
}

// hasMore reports whether there may be others than those that are known.
func (n *names) hasMore() bool { return n.isOpen || n.unknown != nil }

// add takes in the string at a path of each item of a list.
func (n *names) add(list value, path ...string) {
	n.isOpen = n.isOpen || !list.isListed()
	for item := range list.leaves {
		name := whole(item).get(path...)
		n.isOpen = n.isOpen || name.hidden
		for arm := range name.parts {
			if written, known := textOf(arm); known {
				n.known = append(n.known, written)
			} else {
				n.unknown = append(n.unknown, arm)
			}
		}
	}
}

// surelyLacks reports whether a string, which may be known only in part, is none of the names.
func (n *names) surelyLacks(name *resource.Part) bool {
	wanted := endsOf(name)
	if n.isOpen || wanted == (ends{}) {
		return false
	}
	mayBeKnown := slices.ContainsFunc(n.known, func(written string) bool { return wanted.mayEqual(wholly(written)) })
	mayBeUnknown := slices.ContainsFunc(n.unknown, func(part *resource.Part) bool { return wanted.mayEqual(endsOf(part)) })
	return !mayBeKnown && !mayBeUnknown
}

// shown lists the names for a message.
func (n *names) shown() []string {
	listed := slices.Clone(n.known)
	for _, part := range n.unknown {
		listed = append(listed, shown(part))
	}
	return slices.Compact(listed)
}
