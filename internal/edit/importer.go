package edit

import (
	"slices"
	"strconv"
	"strings"

	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
)

// importer decides how a path is written at a place, and collects the imports that must come and go for that.
type importer struct {
	*Editor
	edits    []text.Edit
	leaving  map[*imported]bool
	arriving []arrival
	// failed means that a path could not be written, for want of an import to put a new one beside.
	failed bool
}

// arrival is a name that is to be imported.
type arrival struct {
	beside *importStatement
	imported
	isModule bool
}

func newImporter(e *Editor) *importer { return &importer{Editor: e, leaving: map[*imported]bool{}} }

// spell writes a path in the place of an imported name: through an import that serves there, or else through
// a new one beside each import of that name.
func (m *importer) spell(at *syntax.Node, path []string) string {
	if existing := m.existing(at, path); existing != "" {
		return existing
	}
	name := m.freeName(at, last(path), path)
	found := false
	for _, origin := range m.origins(at) {
		if origin.Path[0] == path[0] {
			added := imported{Local: name, Path: path, TypeOnly: origin.TypeOnly}
			m.arriving = append(m.arriving, arrival{beside: origin.statement, imported: added})
			found = true
		}
	}
	m.failed = m.failed || !found
	return name
}

// existing is the shortest way to write a path with the imports that serve at a node, or empty.
func (m *importer) existing(at *syntax.Node, path []string) string {
	best := ""
	consider := func(name *imported) {
		if !text.PathStartsWith(path, name.Path) {
			return
		}
		written := strings.Join(append([]string{name.Local}, path[len(name.Path):]...), ".")
		if best == "" || strings.Count(written, ".") < strings.Count(best, ".") {
			best = written
		}
	}
	for _, pending := range m.arriving {
		if m.willServeAt(pending, at) {
			consider(&pending.imported)
		}
	}
	for _, statement := range m.imports() {
		for _, name := range statement.Names {
			if !m.leaving[name] && m.servesAt(name, at) {
				consider(name)
			}
		}
	}
	return best
}

// willServeAt reports whether code at a node can use an import that is being added.
func (m *importer) willServeAt(pending arrival, at *syntax.Node) bool {
	shadow := m.lookup(at, pending.Local)
	isShadowLeaving := shadow != nil && shadow.imports != nil && m.leaving[shadow.imports[0]]
	if shadow != nil && !isShadowLeaving {
		return false
	}
	own := m.origins(at)
	arrivesBesideOwn := len(own) == 1 && own[0].statement == pending.beside
	if arrivesBesideOwn && (own[0].TypeOnly || !pending.TypeOnly) {
		return true
	}
	return !pending.TypeOnly && pending.beside.isAtTop() && m.runsBefore(pending.beside, at)
}

// freeName is the wanted name, or one like it that nothing in the file goes by, nor in one that imports all its names.
func (m *importer) freeName(at *syntax.Node, wanted string, path []string) string {
	taken := func(name string) bool {
		arrives := slices.ContainsFunc(m.arriving, func(a arrival) bool { return a.Local == name && !slices.Equal(a.Path, path) })
		isInFile := m.lookup(at, name) != nil || m.names().written[name] != nil || m.importsAs(name)
		return arrives || isInFile || m.isImported(name)
	}
	name, parent := wanted, path[max(0, len(path)-2)]
	if taken(name) && identifier.MatchString(parent) && parent != wanted {
		name = qualified(wanted, parent)
	}
	for base, n := name, 2; taken(name); n++ {
		name = base + "_" + strconv.Itoa(n)
	}
	return name
}

// qualified joins a name and that of its module, as in batch_v1 and CronJobV1.
func qualified(name, module string) string {
	if name == strings.ToLower(name) {
		return module + "_" + name
	}
	return name + strings.ToUpper(module[:1]) + module[1:]
}

// importsAs reports whether the file imports something under a name.
func (e *Editor) importsAs(name string) bool {
	return slices.ContainsFunc(e.imports(), func(statement *importStatement) bool {
		return slices.ContainsFunc(statement.Names, func(one *imported) bool { return one.Local == name })
	})
}

// nameOf is how code at an imported name can write a module's member, with the import to add if it cannot yet.
// The name is empty if there is no place for the import.
func (e *Editor) nameOf(at *syntax.Node, path []string, moduleName string) (string, []text.Edit) {
	m := newImporter(e)
	if existing := m.existing(at, path); existing != "" {
		return existing, nil
	}
	local := m.freeName(at, moduleName, path[:1])
	for _, statement := range m.placesBefore(at) {
		m.arriving = append(m.arriving, arrival{beside: statement, imported: imported{Local: local, Path: path[:1]}, isModule: true})
		m.rewrite(statement)
	}
	if m.edits == nil {
		return "", nil
	}
	return strings.Join(append([]string{local}, path[1:]...), "."), m.edits
}

// placesBefore lists where to import something for code at a node: at the top if that comes first, else with
// the node's own imports.
func (m *importer) placesBefore(at *syntax.Node) []*importStatement {
	for _, statement := range m.imports() {
		if statement.isAtTop() && m.runsBefore(statement, at) {
			return []*importStatement{statement}
		}
	}
	var places []*importStatement
	for _, origin := range m.origins(at) {
		places = append(places, origin.statement)
	}
	return places
}
