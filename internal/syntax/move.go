package syntax

import (
	"slices"
	"strconv"
	"strings"

	"pulumi-k8s-ls/internal/text"
)

// Move asks that a name, or a chain of members, stand for another imported path of the same length.
type Move struct {
	Use      *Node
	From, To []string
}

// mover collects the edits of a set of moves.
type mover struct {
	*File
	edits []text.Edit
	// roots holds, for each name that must mean something else, the moves of its uses.
	roots    map[*Binding][]Move
	order    []*Binding
	seen     map[*Node]bool
	leaving  map[*Import]bool
	arriving []arrival
	// direct holds the moves that were made where they are written.
	direct []Move
	// failed means that a path could not be written, for want of an import to put a new one beside.
	failed bool
}

type arrival struct {
	beside *ImportStatement
	Import
	isModule bool
}

// Move rewrites uses and their imports. An import moves if all its uses do. Otherwise the uses that stay keep it.
// There are no edits if it cannot be done. Names says how to write each further path that is wanted at the first use.
func (f *File) Move(moves []Move, wanted ...[]string) (edits []text.Edit, names []string) {
	m := &mover{File: f, roots: map[*Binding][]Move{}, seen: map[*Node]bool{}, leaving: map[*Import]bool{}}
	for _, move := range moves {
		m.move(move)
	}
	// An alias moves what it is defined by, so aliases go before imports.
	for len(m.order) > 0 {
		next := max(0, slices.IndexFunc(m.order, func(b *Binding) bool { return b != nil && b.imported == nil }))
		binding := m.order[next]
		m.order = slices.Delete(m.order, next, next+1)
		m.retarget(binding, m.roots[binding])
		delete(m.roots, binding)
	}
	for _, path := range wanted {
		var beside *ImportStatement
		if len(m.arriving) > 0 {
			beside = m.arriving[len(m.arriving)-1].beside
		}
		names = append(names, m.spell(moves[0].Use, path, beside))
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
		m.edits = append(m.edits, text.Edit{Span: move.Use.Span, Text: m.spell(move.Use, move.To, nil)})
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
	default:
		if m.roots[root.Binding] == nil {
			m.order = append(m.order, root.Binding)
		}
		if !m.seen[root] {
			m.seen[root] = true
			m.roots[root.Binding] = append(m.roots[root.Binding], Move{root, from, to})
		}
	}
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
	whole := binding != nil && !binding.Exported && len(uses) == len(binding.Uses) &&
		!slices.ContainsFunc(uses, func(use Move) bool { return !slices.Equal(use.To, first.To) })
	var beside *ImportStatement
	switch {
	case binding == nil:
	case binding.imported != nil:
		beside = binding.imported.statement
		m.leaving[binding.imported] = whole
	case whole && !binding.value.Has(Destructured):
		m.move(Move{binding.value, first.From, first.To})
		return
	case whole && last(first.From) == last(first.To) && m.destructuresOnlyMoved(binding.value.Head):
		m.move(Move{binding.value.Head, first.From[:len(first.From)-1], first.To[:len(first.To)-1]})
		return
	}
	for _, use := range uses {
		var name string
		if beside != nil && whole {
			name = m.importAs(use, binding.imported)
		} else {
			name = m.spell(use.Use, use.To, beside)
		}
		if name != use.Use.Text {
			m.edits = append(m.edits, m.Replace(use.Use, Code(name))...)
		}
	}
}

func last(path []string) string { return path[len(path)-1] }

// destructuresOnlyMoved reports whether every name that is taken from a value moves with all its uses.
func (m *mover) destructuresOnlyMoved(value *Node) bool {
	whole := func(part *Node) *Node {
		for part.Has(Destructured) {
			part = part.Head
		}
		return part
	}
	for at := value.scope; at != nil; at = at.parent {
		for _, binding := range at.names {
			if binding.value.Has(Destructured) && whole(binding.value) == whole(value) && len(m.roots[binding]) != len(binding.Uses) {
				return false
			}
		}
	}
	return true
}

// importAs imports a path in an old import's place, under the old name unless that spells what changed.
func (m *mover) importAs(use Move, old *Import) string {
	if existing := m.existing(use.Use, use.To); existing != "" && !strings.Contains(existing, ".") {
		return existing
	}
	name := old.Local
	for i := len(use.From) - 1; i > 0; i-- {
		if use.From[i] != use.To[i] {
			name = strings.Replace(name, use.From[i], use.To[i], 1)
		}
	}
	if name != old.Local {
		name = m.freeName(use.Use, name, use.To)
	}
	m.arriving = append(m.arriving, arrival{old.statement, Import{Local: name, Path: use.To}, len(old.Path) == len(old.statement.Module)})
	return name
}

// spell writes a path through an import that is in scope, or else through a new one.
func (m *mover) spell(at *Node, path []string, beside *ImportStatement) string {
	if existing := m.existing(at, path); existing != "" {
		return existing
	}
	for _, statement := range m.Imports {
		if beside == nil && statement.Module[0] == path[0] {
			beside = statement
		}
	}
	if beside == nil {
		m.failed = true
		return ""
	}
	name := m.freeName(at, last(path), path)
	m.arriving = append(m.arriving, arrival{beside, Import{Local: name, Path: path}, false})
	return name
}

// existing is the shortest way to write a path with the imports that are in scope and stay, or empty.
func (m *mover) existing(at *Node, path []string) string {
	for _, pending := range m.arriving {
		if len(pending.Path) <= len(path) && slices.Equal(pending.Path, path[:len(pending.Path)]) {
			return strings.Join(append([]string{pending.Local}, path[len(pending.Path):]...), ".")
		}
	}
	best := ""
	for _, statement := range m.Imports {
		for _, name := range statement.Names {
			binding := at.scope.lookup(name.Local)
			if binding == nil || statement.TypeOnly || binding.imported != name || m.leaving[name] || m.roots[binding] != nil ||
				len(name.Path) > len(path) || !slices.Equal(name.Path, path[:len(name.Path)]) {
				continue
			}
			written := strings.Join(append([]string{name.Local}, path[len(name.Path):]...), ".")
			if best == "" || strings.Count(written, ".") < strings.Count(best, ".") {
				best = written
			}
		}
	}
	return best
}

// freeName is the wanted name, or one like it that nothing in the file goes by.
func (m *mover) freeName(at *Node, wanted string, path []string) string {
	taken := func(name string) bool {
		return at.scope.lookup(name) != nil || m.uses(name) != nil || slices.ContainsFunc(m.arriving, func(a arrival) bool {
			return a.Local == name
		})
	}
	name, parent := wanted, path[max(0, len(path)-2)]
	if taken(name) && identifier.MatchString(parent) && parent != wanted {
		if name = parent + "_" + wanted; wanted != strings.ToLower(wanted) {
			name = wanted + strings.ToUpper(parent[:1]) + parent[1:]
		}
	}
	for base, n := name, 2; taken(name); n++ {
		name = base + "_" + strconv.Itoa(n)
	}
	return name
}
