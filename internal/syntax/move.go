package syntax

import (
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/text"
)

// Move asks that a name, or a chain of members, stand for another imported path of the same length.
type Move struct {
	Use      *Node
	From, To []string
	// Public is To without the file that defines it. Only an import can name that file.
	Public []string
}

// Want asks how to write a path in the place of a name or a chain of members.
type Want struct {
	At   *Node
	Path []string
}

// mover collects the edits of a set of moves.
type mover struct {
	*importer
	// roots holds, for each name that must mean something else, the moves of its uses.
	roots map[*Binding][]Move
	order []*Binding
	seen  map[*Node]bool
	// direct holds the moves that were made where they are written.
	direct []Move
}

// Move rewrites uses and their imports. An import moves if all its uses do. Otherwise the uses that stay keep it.
// There are no edits if it cannot be done. Names says how to write each path that is wanted.
func (f *File) Move(moves []Move, wanted ...Want) (edits []text.Edit, names []string) {
	m := &mover{importer: newImporter(f), roots: map[*Binding][]Move{}, seen: map[*Node]bool{}}
	for _, move := range moves {
		m.move(move)
	}
	// An alias moves what it is defined by, so aliases go before imports.
	for len(m.order) > 0 {
		next := max(0, slices.IndexFunc(m.order, func(b *Binding) bool { return b != nil && b.imports == nil }))
		binding := m.order[next]
		m.order = slices.Delete(m.order, next, next+1)
		m.retarget(binding, m.roots[binding])
		delete(m.roots, binding)
	}
	for _, want := range wanted {
		names = append(names, m.spell(want.At, want.Path))
	}
	for _, statement := range f.Imports {
		m.rewrite(statement)
		m.followSubmodule(statement)
	}
	if m.failed {
		return nil, nil
	}
	return m.edits, names
}

func (m *mover) move(move Move) {
	root, members := chain(move.Use)
	base := len(move.From) - len(members)
	if base < 1 || root.Is(Self) { // reached through a constant's member: write it out
		m.edits = append(m.edits, text.Edit{Span: move.Use.Span, Text: m.spell(move.Use, move.Public)})
		return
	}
	for i, member := range members {
		if move.From[base+i] != move.To[base+i] {
			m.edits = append(m.edits, text.Edit{Span: wordSpan(member.Value), Text: move.To[base+i]})
		}
	}
	switch from, to := move.From[:base], move.To[:base]; {
	case slices.Equal(from, to):
		m.direct = append(m.direct, move)
	case root.Is(Module):
		m.edits = append(m.edits, text.Edit{Span: root.Value.Inner, Text: strings.Join(to, m.Language.ModuleSeparator)})
	case !m.seen[root]:
		if m.roots[root.Binding] == nil {
			m.order = append(m.order, root.Binding)
		}
		m.seen[root] = true
		m.roots[root.Binding] = append(m.roots[root.Binding], Move{root, from, to, publicPart(move, base)})
	}
}

// publicPart is the public path of what the first parts of a move's new path stand for.
func publicPart(move Move, parts int) []string {
	if parts == len(move.To) {
		return move.Public
	}
	return move.To[:parts]
}

func wordSpan(key *Node) text.Span {
	if key.Is(String) {
		return key.Inner
	}
	return key.Span
}

// retarget makes the uses of a name stand for their new paths. The binding is nil under a wildcard import.
func (m *mover) retarget(binding *Binding, uses []Move) {
	first := uses[0]
	switch {
	case !m.movesWhole(binding, uses):
	case binding.imports != nil:
		m.rename(uses, m.replaceImports(binding, first))
		return
	case !binding.value.Has(Destructured):
		m.move(Move{binding.value, first.From, first.To, first.Public})
		return
	case last(first.From) == last(first.To) && m.destructuresOnlyMoved(binding.value.Head):
		owner := len(first.To) - 1
		m.move(Move{binding.value.Head, first.From[:owner], first.To[:owner], first.To[:owner]})
		return
	}
	for _, use := range uses {
		m.rename([]Move{use}, m.spell(use.Use, use.Public))
	}
}

func (m *mover) rename(uses []Move, name string) {
	for _, use := range uses {
		if name != use.Use.Text {
			m.edits = append(m.edits, m.Replace(use.Use, Code(name))...)
		}
	}
}

// movesWhole reports whether nothing is left that needs a name to keep its meaning.
func (m *mover) movesWhole(binding *Binding, uses []Move) bool {
	if binding == nil || binding.Exported || len(uses) != len(binding.Uses) {
		return false
	}
	goesElsewhere := func(use Move) bool { return !slices.Equal(use.To, uses[0].To) }
	return !slices.ContainsFunc(uses, goesElsewhere) && !m.namedOutOfSight(binding)
}

func last(path []string) string { return path[len(path)-1] }

func destructuredFrom(part *Node) *Node {
	for part.Has(Destructured) {
		part = part.Head
	}
	return part
}

// destructuresOnlyMoved reports whether every name that is taken from a value moves with all its uses.
func (m *mover) destructuresOnlyMoved(value *Node) bool {
	for at := value.scope; at != nil; at = at.parent {
		for _, binding := range at.names {
			isTaken := binding.value.Has(Destructured) && destructuredFrom(binding.value) == destructuredFrom(value)
			if isTaken && (binding.Exported || len(m.roots[binding]) != len(binding.Uses)) {
				return false
			}
		}
	}
	return true
}

// replaceImports imports a new path wherever a name was imported, and returns the name that it goes by.
func (m *mover) replaceImports(binding *Binding, move Move) string {
	name, reused := m.nameAfter(binding, move)
	for _, old := range binding.imports {
		m.leaving[old] = true
		if !reused {
			isModule := len(old.Path) == len(old.statement.Module)
			m.arriving = append(m.arriving, arrival{old.statement, Import{Local: name, Path: move.To, TypeOnly: old.TypeOnly}, isModule})
		}
	}
	return name
}

// nameAfter is a name that stands for the new path already, or else the old one unless that spells what changed.
func (m *mover) nameAfter(binding *Binding, move Move) (name string, reused bool) {
	isShared := func(old *Import) bool { return old.statement.Shared }
	if slices.ContainsFunc(binding.imports, isShared) || m.namedInString(binding.Name) {
		return binding.Name, false
	}
	if name := m.standIn(binding, move.Public); name != "" {
		return name, true
	}
	name = binding.Name
	for i := len(move.From) - 1; i > 0; i-- {
		if move.From[i] != move.To[i] {
			name = strings.Replace(name, move.From[i], move.To[i], 1)
		}
	}
	if name != binding.Name {
		name = m.freeName(move.Use, name, move.To)
	}
	return name, false
}

// standIn is a plain name that serves every use of a binding, so that the binding's imports can go.
func (m *mover) standIn(binding *Binding, path []string) string {
	for _, old := range binding.imports {
		if !m.canDelete(old.statement) {
			return ""
		}
	}
	name := m.existing(binding.Uses[0], path)
	for _, use := range binding.Uses {
		if strings.Contains(name, ".") || m.existing(use, path) != name {
			return ""
		}
	}
	return name
}

// followSubmodule moves an `import a.b.c`, which binds only a, once nothing goes through a.b.c any more.
func (m *mover) followSubmodule(statement *ImportStatement) {
	depth := len(statement.Module)
	if len(statement.Names) != 1 || len(statement.Names[0].Path) >= depth {
		return
	}
	through := func(path []string) bool { return len(path) >= depth && slices.Equal(path[:depth], statement.Module) }
	var to []string
	left := 0
	for _, node := range m.uses(statement.Names[0].Local) {
		for steps := 1; steps < depth && node.Parent.Is(Member) && node.Parent.Head == node; steps++ {
			node = node.Parent
		}
		if slices.ContainsFunc(Symbols(node), through) {
			left++
		}
	}
	for _, move := range m.direct {
		if through(move.From) {
			to, left = move.To[:depth], left-1
		}
	}
	if to != nil && left == 0 {
		m.edits = append(m.edits, text.Edit{Span: statement.ModuleSpan, Text: strings.Join(to, m.Language.ModuleSeparator)})
	}
}
