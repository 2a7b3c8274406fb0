package syntax

import "slices"

// The limits on following constants. Past either, a value counts as unknown.
const (
	// MaxSteps bounds the names and nodes visited for one value.
	MaxSteps = 10_000
	// MaxStringLength bounds a string that is joined from constants.
	MaxStringLength = 4096
)

// resolver carries the budget that ends cycles and exponential chains of constants.
type resolver struct{ steps, depth int }

// enter reports whether one more step may be taken. If so, the caller must leave.
func (r *resolver) enter() bool {
	const maxDepth = 200
	if r.steps++; r.steps > MaxSteps || r.depth > maxDepth {
		return false
	}
	r.depth++
	return true
}

func (r *resolver) leave() { r.depth-- }

// Resolve follows constants, and members of constant objects and classes, as far as it can.
func Resolve(node *Node) *Node { return new(resolver).resolve(node) }

func (r *resolver) resolve(node *Node) *Node {
	if !node.Is(Name) && !node.Is(Member) || !r.enter() {
		return node
	}
	defer r.leave()
	next := node.Binding.constant()
	if node.Kind == Member {
		next = r.member(node)
	}
	if next == nil {
		return node
	}
	return r.resolve(next)
}

func (r *resolver) member(node *Node) *Node {
	key, known := r.key(node)
	if !known {
		return nil
	}
	switch owner := r.resolve(node.Head); {
	case owner.Is(Object):
		if field := r.fields(owner).Get(key); field.Certain() {
			return field.Value
		}
	case owner.Is(Class), owner.Is(Self):
		members := owner.scope
		if owner.Kind == Self {
			members = members.class()
		}
		if members == nil {
			return nil
		}
		// An empty or overridden member is a placeholder that a subclass fills.
		member := members.names[key]
		if value := member.constant(); value != nil && (owner.Kind == Class || !member.overridable && !isEmpty(value)) {
			return value
		}
	case owner.Is(String) && key == "value" && node.Head.Is(Member):
		return owner // a member of an enum
	}
	return nil
}

func isEmpty(value *Node) bool { return value.Is(String) && value.Text == "" }

// key reads the key of an Entry or a Member, also from a constant.
func (r *resolver) key(node *Node) (string, bool) {
	if key := node.key(); key.Is(Word) || key.Is(String) || key.Is(Number) {
		return key.Text, true
	}
	return r.text(node.key())
}

// Access splits what reads a key, be it x.key, x["key"], x.get("key") or a constant that holds one of these.
func Access(node *Node) (owner *Node, key string, ok bool) {
	r := new(resolver)
	node = r.resolve(node)
	if receiver, method := node.Method(); method == "get" {
		key, ok = r.text(node.Argument(0))
		return r.resolve(receiver), key, ok
	}
	if !node.Is(Member) {
		return nil, "", false
	}
	key, ok = r.key(node)
	return r.resolve(node.Head), key, ok
}

// Symbols lists the imported paths that a name or a chain of members may stand for: the module's parts,
// then the members. There are several only under wildcard imports, the latest first.
func Symbols(node *Node) [][]string { return new(resolver).symbols(node) }

func (r *resolver) symbols(node *Node) [][]string {
	if node == nil || !r.enter() {
		return nil
	}
	defer r.leave()
	switch node.Kind {
	case Module:
		return [][]string{SplitModule(node.Value.Text)}
	case Member:
		paths := r.symbols(node.Head)
		for i := range paths {
			paths[i] = append(paths[i], node.Text)
		}
		if paths == nil {
			return r.symbols(r.member(node))
		}
		return paths
	case Name:
		if binding := node.Binding; binding == nil {
			return node.wildcardSymbols()
		} else if binding.writes == 1 && binding.imports != nil {
			const roomForMembers = 4
			return [][]string{slices.Grow(slices.Clip(binding.imports[0].Path), roomForMembers)}
		}
		return r.symbols(node.Binding.constant())
	}
	return nil
}

func (n *Node) wildcardSymbols() [][]string {
	var paths [][]string
	for at := n.scope; at != nil; at = at.parent {
		for _, statement := range slices.Backward(at.wildcards) {
			paths = append(paths, append(slices.Clip(statement.Module), n.Text))
		}
	}
	return paths
}

// Declares reports whether a class's body has a member of that name.
func Declares(class *Node, name string) bool { return class.scope.names[name] != nil }
