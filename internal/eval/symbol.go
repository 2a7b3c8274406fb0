package eval

import (
	"cmp"
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/syntax"
)

// Symbol stands for a value that is not known. Two reads of the same one are equal.
type Symbol struct {
	// Owner is what the symbol is the member Key of, if it is one.
	Owner *Symbol
	Key   string
	// Maker is what was called to get the symbol, if anything was.
	Maker *Symbol
	// Label is the host's.
	Label any
	// ComesLater tells the members that are boxes. The host may set it.
	ComesLater func(member string) bool
	// MayBeLeftOut means that it, or any member of it, is undefined in some runs, and IsGiven that it is in none. The host may set them.
	MayBeLeftOut, IsGiven bool
	// HasOwnMethods means that it is no dict or list, whatever its methods are called. The host may set it.
	HasOwnMethods bool

	// roots holds the paths of the installed modules that a name may come from.
	roots [][]string
	// isModule means that the roots are modules, and isGuess that those may well lack the name.
	isModule, isGuess bool
	// isSuspect means that the program may well decide the value, by means that are not followed.
	isSuspect bool
	isWatched bool
	// isDoubted means that at some place it stands for what code out of sight has made of it.
	isDoubted bool
	depth     int
	// aliases are the values that this one may be, or be a part of.
	aliases []Value
	// inputs are what the call that gave it was given.
	inputs  []Value
	exposed container
	members smallMap[string, Value]
	// tests holds the condition on which it equals each value that it was compared with, and unequal that it equals none.
	tests   smallMap[question, cond]
	unequal cond

	// madeFrom is the file whose text it comes from, if any, and premature the expression that wrote a box into such a text.
	madeFrom  *content
	premature *syntax.Node

	// enumeration is the one whose member it is, if the language chooses its value.
	enumeration *syntax.Node

	// hole stands for it in a path, if the host has asked for that.
	hole string

	// operation is the built-in function that it is, once isLookedUp.
	operation  lang.Operation
	isLookedUp bool
}

// Paths lists what the symbol may be outside the project: a module's parts, then members. There are several
// only under wildcard imports, the latest first.
func (s *Symbol) Paths() [][]string {
	if s == nil {
		return nil
	}
	if s.Owner == nil {
		return s.roots
	}
	var paths [][]string
	for _, path := range s.Owner.Paths() {
		paths = append(paths, append(slices.Clip(path), s.Key))
	}
	return paths
}

// IsExternal reports whether the symbol is an installed module or something in one.
func (s *Symbol) IsExternal() bool {
	for s.Owner != nil {
		s = s.Owner
	}
	return s.isModule
}

// Root is the symbol that this one is reached from, and the keys that lead here.
func (s *Symbol) Root() (root *Symbol, keys []string) {
	for root = s; root.Owner != nil; root = root.Owner {
		keys = append(keys, root.Key)
	}
	slices.Reverse(keys)
	return root, keys
}

// MayHaveChanged reports whether the program may have another value in its place: one that code out of sight made of it,
// or one that was written into its owner.
func (s *Symbol) MayHaveChanged() bool {
	if s.isDoubted || s.Owner == nil {
		return s.isDoubted
	}
	return s.Owner.exposed.escaped || s.Owner.MayHaveChanged()
}

// Touched lists the members that the run has read or set so far, and reports whether it can have got at no other.
func (s *Symbol) Touched() (keys []string, areAll bool) {
	for _, member := range s.members.entries {
		keys = append(keys, member.key)
	}
	return keys, !s.exposed.looked && !s.exposed.used
}

// IsInspected reports whether any code has tested the symbol, or done more with it than hand it on.
func (s *Symbol) IsInspected() bool { return s.exposed.looked || len(s.tests.entries) > 0 }

// Member is nil unless a member has been read, and not set.
func (s *Symbol) Member(key string) *Symbol {
	value, _ := s.members.get(key)
	if member := value.Symbol(); member != nil && member.Owner == s {
		return member
	}
	return nil
}

// Fresh makes a value of which nothing is known.
func (m *Machine) Fresh(node *syntax.Node) Value { return reference(Unknown, &Symbol{}, node) }

// external makes a value that lies at a path outside the project.
func (m *Machine) external(path ...string) Value {
	root := m.global(path[0])
	root.Symbol().isModule = true
	for _, part := range path[1:] {
		root = m.symbolMember(root, part)
	}
	return root
}

// global stands for a name that the project does not define.
func (m *Machine) global(name string) Value {
	root, known := m.externals[name]
	if !known {
		root = reference(Unknown, &Symbol{roots: [][]string{{name}}}, nil)
		m.externals[name] = root
	}
	return root
}

// suspect makes a value that the evaluator failed to follow. It may be one of some others, or a part of one.
func (m *Machine) suspect(node *syntax.Node, aliases ...Value) Value {
	return reference(Unknown, &Symbol{isSuspect: true, aliases: aliases}, node)
}

// resultOf makes the result of something that is not followed, and that reads some values.
func (m *Machine) resultOf(node *syntax.Node, inputs ...Value) Value {
	for _, input := range inputs {
		m.Look(input)
	}
	isFixed := len(inputs) > 0 && !slices.ContainsFunc(inputs, comesFromRun)
	return reference(Unknown, &Symbol{isSuspect: isFixed || slices.ContainsFunc(inputs, mayDecide), inputs: inputs}, node)
}

func comesFromRun(input Value) bool {
	return input.kind == Unknown || input.partial
}

// mayDecide reports whether a result may be fixed by an input that differs between the uses of the same code.
func mayDecide(input Value) bool {
	if input.kind == Unknown {
		return input.Symbol() != nil && input.Symbol().isSuspect
	}
	isPartlyKnown := input.partial && (isListed(input) || input.hasPieces())
	return input.pinned || !input.isScalar() || isPartlyKnown
}

// maxSymbolDepth bounds a chain of members of what is not known.
const maxSymbolDepth = 64

func (m *Machine) symbolMember(owner Value, key string) Value {
	symbol := owner.Symbol()
	if symbol == nil || symbol.depth > maxSymbolDepth {
		return m.suspect(nil, owner)
	}
	m.noteRead(symbol, key)
	member, known := symbol.members.get(key)
	if !known {
		inner := symbol.newMember(key)
		m.members = append(m.members, inner)
		member = reference(Unknown, inner, nil)
		symbol.members.set(key, member)
	}
	return m.narrow(member)
}

func (s *Symbol) newMember(key string) *Symbol {
	return &Symbol{Owner: s, Key: key, depth: s.depth + 1, isSuspect: s.isSuspect, isWatched: s.isWatched, aliases: s.aliases}
}

// operationOf is the built-in function that a value is, if any.
func (m *Machine) operationOf(v Value) lang.Operation {
	symbol := v.Symbol()
	if symbol == nil {
		return 0
	}
	if !symbol.isLookedUp {
		symbol.isLookedUp = true
		for _, path := range symbol.Paths() {
			symbol.operation = cmp.Or(symbol.operation, m.semantics.Functions[strings.Join(path, ".")])
		}
	}
	return symbol.operation
}
