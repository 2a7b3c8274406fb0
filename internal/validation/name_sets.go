package validation

// names is a set of strings of which only some may be known.
type names struct {
	known []string
	// more means that there may be others.
	more bool
}

// add takes in the string at a path of each item of a list.
func (n *names) add(list value, path ...string) {
	n.more = n.more || !list.isListed()
	for item := range list.leaves {
		name := whole(item).get(path...)
		n.more = n.more || name.hidden
		for arm := range name.parts {
			if written, known := textOf(arm); known {
				n.known = append(n.known, written)
			} else {
				n.more = true
			}
		}
	}
}
