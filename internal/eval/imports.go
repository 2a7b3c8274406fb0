package eval

import (
	"cmp"
	"strings"

	"pulumi-k8s-ls/internal/syntax"
)

func (m *Machine) execImport(node *syntax.Node) {
	if m.isErased(node) {
		m.erased = append(m.erased, erasedImport{node, m.scope})
		return
	}
	m.importNames(node)
}

func (m *Machine) importNames(node *syntax.Node) {
	from, own := m.importModule(node.Text), m.scope.module
	switch {
	case node.Has(syntax.Reexport) && node.Has(syntax.Whole):
		own.stars = append(own.stars, arm{always, from})
	case node.Has(syntax.Whole):
		m.scope.wildcards = append(m.scope.wildcards, arm{m.guard, from})
		m.rebindFrom(from)
	}
	for _, name := range node.Items {
		if !node.Has(syntax.Reexport) {
			m.setVariable(name.Text, m.importedValue(from, name), m.importStyle())
			m.link(from, name)
		} else if name.Head != nil {
			own.exports[name.Text] = export{&from, name.Head.Text}
		} else {
			own.exports[name.Text] = export{from: &from}
		}
	}
}

// link has an imported name read anew at each use, since its module may still be running, or may assign it again.
func (m *Machine) link(from Value, name *syntax.Node) {
	isNamed := name.Head != nil && name.Head.Text != "default"
	if name.Parent.Has(syntax.Deferred) && isNamed && from.kind == moduleKind {
		m.scope.own(name.Text).link = &export{&from, name.Head.Text}
	}
}

// rebindFrom casts doubt on the variables that an import of all names may replace, as local settings do with defaults.
func (m *Machine) rebindFrom(from Value) {
	for _, c := range m.scope.cells {
		if strings.HasPrefix(c.name, "_") {
			continue
		}
		if !c.value.isData() {
			m.noteWouldTake(from, c.name)
			continue
		}
		given, isGiven := m.fromModules([]arm{{always, from}}, c.name)
		switch {
		case from.kind != moduleKind && m.attempt != nil: // a module that only some machines have
			m.setVariable(c.name, m.doubt(c.value), m.importStyle())
		case isGiven && !isSame(given, c.value): // the module may not list it in __all__
			m.setVariable(c.name, m.suspect(nil, c.value, given), m.importStyle())
		}
	}
}

// noteWouldTake keeps a fix from giving a module a name that would replace one of its importer's.
func (m *Machine) noteWouldTake(from Value, name string) {
	if mod := as[module](from); mod != nil && mod.scope != nil && mod.scope.own(name) == nil {
		m.trace.taken[[2]string{mod.path, name}] = true
	}
}

func (m *Machine) importStyle() syntax.Style {
	if m.semantics.ExplicitExports {
		return syntax.Declares
	}
	return syntax.Hoisted
}

func (m *Machine) importedValue(from Value, name *syntax.Node) Value {
	switch mod := as[module](from); {
	case name.Head != nil && name.Head.Text != "default":
		return m.Member(from, name.Head.Text, name)
	case name.Has(syntax.Whole):
		return m.importModule(name.Text)
	case mod != nil && (name.Head != nil || name.Has(syntax.DefaultExport)):
		if value, found := m.moduleMember(mod, "default"); found && mod.exports["default"] != (export{}) {
			return value
		}
	}
	return m.wholeModule(from)
}

func (m *Machine) execExport(node *syntax.Node) {
	m.exec(node.Value)
	own := m.scope.module
	if !m.semantics.ExplicitExports || node.Enclosing(syntax.Class) != nil {
		return
	}
	for _, name := range node.Items {
		switch local := cmp.Or(name.Head, name); {
		case name.Text == "":
			m.store(own.record, scalar(Text, "exports", nil), write{value: m.eval(local)})
		case local.IsOneOf(syntax.Name, syntax.Word) || local == name:
			own.exports[name.Text] = export{name: local.Text}
		default:
			m.setVariable(name.Text, m.eval(local), syntax.Declares)
			own.exports[name.Text] = export{name: name.Text}
		}
	}
}
