package edit

import (
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
)

// Move asks that a name, or a chain of members, stand for another imported path of the same length.
type Move struct {
	Use      *syntax.Node
	From, To []string
	// Public is To without the file that defines it. Only an import can name that file.
	Public []string
}

// Want asks how to write a path in the place of a name or a chain of members.
type Want struct {
	At   *syntax.Node
	Path []string
}

// importMover collects the edits of a set of moves.
type importMover struct {
	*importer
	// roots holds, for each name that must mean something else, the moves of its uses.
	roots map[*binding][]Move
	order []*binding
	seen  map[*syntax.Node]bool
	// direct holds the moves that were made where they are written.
	direct []Move
}

// Move rewrites uses and their imports. An import moves if all its uses do. Otherwise the uses that stay keep it.
// There are no edits if it cannot be done. Names says how to write each path that is wanted.
func (e *Editor) Move(moves []Move, wanted ...Want) (edits []text.Edit, names []string) {
	m := &importMover{importer: newImporter(e), roots: map[*binding][]Move{}, seen: map[*syntax.Node]bool{}}
	for _, move := range moves {
		m.move(move)
	}
	// An alias moves what it is defined by, so aliases go before imports.
	for len(m.order) > 0 {
		next := max(0, slices.IndexFunc(m.order, func(b *binding) bool { return b != nil && b.imports == nil }))
		named := m.order[next]
		m.order = slices.Delete(m.order, next, next+1)
		m.retarget(named, m.roots[named])
		delete(m.roots, named)
	}
	for _, want := range wanted {
		names = append(names, m.spell(want.At, want.Path))
	}
	for _, statement := range e.imports() {
		m.rewrite(statement)
		m.followSubmodule(statement)
	}
	if m.failed {
		return nil, nil
	}
	return m.edits, names
}

func (m *importMover) move(move Move) {
	root, members := move.Use.Chain()
	base := len(move.From) - len(members)
	if base < 1 || m.Paths(move.Use) == nil { // reached through some other value: write it out
		m.edits = append(m.edits, text.Edit{Span: m.Span(move.Use), Text: m.spell(move.Use, move.Public)})
		return
	}
	for i, member := range members {
		if move.From[base+i] != move.To[base+i] {
			m.edits = append(m.edits, text.Edit{Span: m.wordSpan(member.Value), Text: move.To[base+i]})
		}
	}
	switch from, to := move.From[:base], move.To[:base]; {
	case slices.Equal(from, to):
		m.direct = append(m.direct, move)
	case root.Is(syntax.Module):
		m.edits = append(m.edits, text.Edit{Span: m.Inner(root.Value), Text: strings.Join(to, m.ModuleSeparator)})
	case !m.seen[root]:
		m.seen[root] = true
		named := m.bindingOf(root)
		if m.roots[named] == nil {
			m.order = append(m.order, named)
		}
		m.roots[named] = append(m.roots[named], Move{Use: root, From: from, To: to, Public: publicPart(move, base)})
	}
}

// publicPart is the public path of what the first parts of a move's new path stand for.
func publicPart(move Move, parts int) []string {
	if parts == len(move.To) {
		return move.Public
	}
	return move.To[:parts]
}

func (m *importMover) wordSpan(key *syntax.Node) text.Span {
	if key.Is(syntax.String) {
		return m.Inner(key)
	}
	return m.Span(key)
}

// retarget makes the uses of a name stand for their new paths. The binding is nil under a wildcard import.
func (m *importMover) retarget(named *binding, uses []Move) {
	if m.movesWhole(named, uses) && m.moveDefinition(named, uses) {
		return
	}
	for _, use := range uses {
		m.rename([]Move{use}, m.spell(use.Use, use.Public))
	}
}

// moveDefinition changes what a name is bound to, and reports whether it could.
func (m *importMover) moveDefinition(named *binding, uses []Move) bool {
	first := uses[0]
	switch {
	case named.imports != nil:
		m.rename(uses, m.replaceImports(named, first))
	case !named.value.Has(syntax.Destructured):
		m.move(Move{Use: named.value, From: first.From, To: first.To, Public: first.Public})
	case last(first.From) == last(first.To) && m.destructuresOnlyMoved(named.value.Head):
		owner := len(first.To) - 1
		m.move(Move{Use: named.value.Head, From: first.From[:owner], To: first.To[:owner], Public: first.To[:owner]})
	default:
		return false
	}
	return true
}

func (m *importMover) rename(uses []Move, name string) {
	for _, use := range uses {
		if name != use.Use.Text {
			m.edits = append(m.edits, m.Replace(use.Use, Code(name))...)
		}
	}
}

// movesWhole reports whether nothing is left that needs a name to keep its meaning.
func (m *importMover) movesWhole(named *binding, uses []Move) bool {
	if named == nil || named.exported || len(uses) != len(named.uses) {
		return false
	}
	goesElsewhere := func(use Move) bool { return !slices.Equal(use.To, uses[0].To) }
	return !slices.ContainsFunc(uses, goesElsewhere) && !m.namedOutOfSight(named.name)
}

func last(path []string) string { return path[len(path)-1] }

func destructuredFrom(part *syntax.Node) *syntax.Node {
	for part.Has(syntax.Destructured) {
		part = part.Head
	}
	return part
}

// destructuresOnlyMoved reports whether every name that is taken from a value moves with all its uses.
func (m *importMover) destructuresOnlyMoved(value *syntax.Node) bool {
	for at := range m.names().around(value) {
		for _, named := range at.bindings {
			isTaken := named.value.Has(syntax.Destructured) && destructuredFrom(named.value) == destructuredFrom(value)
			if isTaken && (named.exported || len(m.roots[named]) != len(named.uses)) {
				return false
			}
		}
	}
	return true
}

// replaceImports imports a new path wherever a name was imported, and returns the name that it goes by.
func (m *importMover) replaceImports(named *binding, move Move) string {
	name, reused := m.nameAfter(named, move)
	for _, old := range named.imports {
		m.leaving[old] = true
		if !reused {
			isModule := len(old.Path) == len(old.statement.Module)
			added := imported{Local: name, Path: move.To, TypeOnly: old.TypeOnly}
			m.arriving = append(m.arriving, arrival{beside: old.statement, imported: added, isModule: isModule})
		}
	}
	return name
}

// nameAfter is a name that stands for the new path already, or else the old one unless that spells what changed.
func (m *importMover) nameAfter(named *binding, move Move) (name string, reused bool) {
	isShared := func(old *imported) bool { return old.statement.Shared }
	if slices.ContainsFunc(named.imports, isShared) || m.namedInString(named.name) {
		return named.name, false
	}
	if name := m.standIn(named, move.Public); name != "" {
		return name, true
	}
	name = named.name
	for i := len(move.From) - 1; i > 0; i-- {
		if move.From[i] != move.To[i] {
			name = strings.Replace(name, move.From[i], move.To[i], 1)
		}
	}
	if name != named.name {
		name = m.freeName(move.Use, name, move.To)
	}
	return name, false
}

// standIn is a plain name that serves every use of a binding, so that the binding's imports can go.
func (m *importMover) standIn(named *binding, path []string) string {
	for _, old := range named.imports {
		if !m.canDelete(old.statement) {
			return ""
		}
	}
	name := m.existing(named.uses[0], path)
	for _, use := range named.uses {
		if strings.Contains(name, ".") || m.existing(use, path) != name {
			return ""
		}
	}
	return name
}

// followSubmodule moves an `import a.b.c`, which binds only a, once nothing goes through a.b.c any more.
func (m *importMover) followSubmodule(statement *importStatement) {
	depth := len(statement.Module)
	if len(statement.Names) != 1 || len(statement.Names[0].Path) >= depth {
		return
	}
	through := func(path []string) bool { return text.PathStartsWith(path, statement.Module) }
	var to []string
	left := 0
	for _, node := range m.names().written[statement.Names[0].Local] {
		for steps := 1; steps < depth && node.Parent.Is(syntax.Member) && node.Parent.Head == node; steps++ {
			node = node.Parent
		}
		if slices.ContainsFunc(m.Paths(node), through) {
			left++
		}
	}
	for _, move := range m.direct {
		if through(move.From) {
			to = move.To[:depth]
			left--
		}
	}
	if to != nil && left == 0 {
		m.edits = append(m.edits, text.Edit{Span: statement.ModuleSpan, Text: strings.Join(to, m.ModuleSeparator)})
	}
}
