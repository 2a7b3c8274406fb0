package syntax

import (
	"slices"
	"strconv"
	"strings"

	"pulumi-k8s-ls/internal/text"
)

// importer decides how a path is written at a place, and collects the imports that must come and go for that.
type importer struct {
	*File
	edits    []text.Edit
	leaving  map[*Import]bool
	arriving []arrival
	// failed means that a path could not be written, for want of an import to put a new one beside.
	failed bool
}

type arrival struct {
	beside *ImportStatement
	Import
	isModule bool
}

func newImporter(f *File) *importer { return &importer{File: f, leaving: map[*Import]bool{}} }

// spell writes a path in the place of an imported name: through an import that serves there, or else through
// a new one beside each import of that name.
func (m *importer) spell(at *Node, path []string) string {
	if existing := m.existing(at, path); existing != "" {
		return existing
	}
	name, found := m.freeName(at, last(path), path), false
	for _, origin := range origins(at) {
		if origin.Path[0] == path[0] {
			m.arriving = append(m.arriving, arrival{origin.statement, Import{Local: name, Path: path, TypeOnly: origin.TypeOnly}, false})
			found = true
		}
	}
	m.failed = m.failed || !found
	return name
}

// existing is the shortest way to write a path with the imports that serve at a node, or empty.
func (m *importer) existing(at *Node, path []string) string {
	best := ""
	consider := func(name *Import) {
		if len(name.Path) > len(path) || !slices.Equal(name.Path, path[:len(name.Path)]) {
			return
		}
		written := strings.Join(append([]string{name.Local}, path[len(name.Path):]...), ".")
		if best == "" || strings.Count(written, ".") < strings.Count(best, ".") {
			best = written
		}
	}
	for _, pending := range m.arriving {
		if m.willServeAt(pending, at) {
			consider(&pending.Import)
		}
	}
	for _, statement := range m.Imports {
		for _, name := range statement.Names {
			if !m.leaving[name] && name.servesAt(at) {
				consider(name)
			}
		}
	}
	return best
}

// willServeAt reports whether code at a node can use an import that is being added.
func (m *importer) willServeAt(pending arrival, at *Node) bool {
	if shadow := at.scope.lookup(pending.Local); shadow != nil && (shadow.imports == nil || !m.leaving[shadow.imports[0]]) {
		return false
	}
	own := origins(at)
	if len(own) == 1 && own[0].statement == pending.beside && (own[0].TypeOnly || !pending.TypeOnly) {
		return true
	}
	return !pending.TypeOnly && pending.beside.Block == (text.Span{}) && pending.beside.runsBefore(at)
}

// freeName is the wanted name, or one like it that nothing in the file goes by.
func (m *importer) freeName(at *Node, wanted string, path []string) string {
	taken := func(name string) bool {
		arrives := slices.ContainsFunc(m.arriving, func(a arrival) bool { return a.Local == name && !slices.Equal(a.Path, path) })
		return arrives || at.scope.lookup(name) != nil || m.uses(name) != nil || m.isImported(name)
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

func (f *File) isImported(name string) bool {
	return slices.ContainsFunc(f.Imports, func(statement *ImportStatement) bool {
		return slices.ContainsFunc(statement.Names, func(imported *Import) bool { return imported.Local == name })
	})
}

// NameOf is how code at an imported name can write a module's member, with the import to add if it cannot yet.
// The name is empty if there is no place for the import.
func (f *File) NameOf(at *Node, path []string, moduleName string) (string, []text.Edit) {
	m := newImporter(f)
	if existing := m.existing(at, path); existing != "" {
		return existing, nil
	}
	local := m.freeName(at, moduleName, path[:1])
	for _, statement := range m.placesBefore(at) {
		m.arriving = append(m.arriving, arrival{statement, Import{Local: local, Path: path[:1]}, true})
		m.rewrite(statement)
	}
	if m.edits == nil {
		return "", nil
	}
	return strings.Join(append([]string{local}, path[1:]...), "."), m.edits
}

// placesBefore lists where to import something for code at a node: at the top if that comes first, else with
// the node's own imports.
func (m *importer) placesBefore(at *Node) []*ImportStatement {
	for _, statement := range m.Imports {
		if statement.Block == (text.Span{}) && statement.runsBefore(at) {
			return []*ImportStatement{statement}
		}
	}
	var places []*ImportStatement
	for _, origin := range origins(at) {
		places = append(places, origin.statement)
	}
	return places
}
