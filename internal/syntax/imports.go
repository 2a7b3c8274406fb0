package syntax

import (
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/text"
)

// rewrite takes the leaving names out of a statement, and writes the arriving ones beside it.
func (m *mover) rewrite(statement *ImportStatement) {
	var added []NewImport
	for _, name := range m.arriving {
		if name.beside == statement {
			added = addImport(added, name, statement.Span.In(m.Source))
		}
	}
	leaving := slices.DeleteFunc(slices.Clone(statement.Names), func(name *Import) bool { return !m.leaving[name] })
	emptied := len(leaving) > 0 && len(leaving) == len(statement.Names)
	if emptied && len(added) == 1 && keepsNames(statement, added[0]) {
		m.edits = append(m.edits, text.Edit{Span: statement.ModuleSpan, Text: strings.Join(added[0].Module, m.Language.ModuleSeparator)})
		m.extend(statement, added[0])
		return
	}
	nextLine := text.Newline(m.Source) + text.Indent(m.Source, statement.Span.Start)
	var lines []string
	for _, one := range added {
		lines = append(lines, m.Language.Import(one))
	}
	switch {
	case emptied && !statement.Shared && lines == nil:
		m.edits = append(m.edits, text.Edit{Span: m.Line(statement.Span)})
	case emptied && !statement.Shared:
		m.edits = append(m.edits, text.Edit{Span: statement.Span, Text: strings.Join(lines, nextLine)})
	default:
		for _, name := range leaving {
			m.edits = append(m.edits, m.removeItem(name.Span)...)
		}
		if lines != nil {
			m.edits = append(m.edits, text.Edit{Span: text.At(statement.Span.Start), Text: strings.Join(lines, nextLine) + nextLine})
		}
	}
}

func addImport(statements []NewImport, name arrival, like string) []NewImport {
	module := name.Path[:len(name.Path)-1]
	if name.isModule {
		module = name.Path
	}
	i := slices.IndexFunc(statements, func(other NewImport) bool {
		return slices.Equal(other.Module, module) && name.isModule == (other.Local != "")
	})
	if i < 0 {
		i, statements = len(statements), append(statements, NewImport{Module: module, Like: like})
	}
	if member := [2]string{last(name.Path), name.Local}; name.isModule {
		statements[i].Local = name.Local
	} else if !slices.Contains(statements[i].Members, member) {
		statements[i].Members = append(statements[i].Members, member)
	}
	return statements
}

// extend adds the names that a statement lacks, each before the first that sorts after it, in the statement's layout.
func (m *mover) extend(statement *ImportStatement, wanted NewImport) {
	for _, member := range wanted.Members {
		if slices.ContainsFunc(statement.Names, func(name *Import) bool { return name.Local == member[1] }) {
			continue
		}
		written, gap := member[0], ", "
		if member[0] != member[1] {
			written += " as " + member[1]
		}
		final := statement.Names[len(statement.Names)-1].Span
		if text.StartsLine(m.Source, final.Start) {
			gap = "," + text.Newline(m.Source) + text.Indent(m.Source, final.Start)
		}
		edit := text.Edit{Span: text.At(final.End), Text: gap + written}
		if i := slices.IndexFunc(statement.Names, func(name *Import) bool { return last(name.Path) > member[0] }); i >= 0 {
			edit = text.Edit{Span: text.At(statement.Names[i].Span.Start), Text: written + gap}
		}
		m.edits = append(m.edits, edit)
	}
}

// keepsNames reports whether every old name stays as it is written, so that the statement's layout can too.
func keepsNames(old *ImportStatement, added NewImport) bool {
	if added.Members == nil {
		return len(old.Names) == 1 && old.Names[0].Local == added.Local
	}
	return !slices.ContainsFunc(old.Names, func(name *Import) bool {
		return !slices.Contains(added.Members, [2]string{last(name.Path), name.Local})
	})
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

// NameOf is how code at a node can write a module's member, with the import to add if it cannot yet.
func (f *File) NameOf(at *Node, path []string, moduleName string) (string, []text.Edit) {
	m := &mover{File: f}
	if existing := m.existing(at, path); existing != "" {
		return existing, nil
	}
	for _, statement := range f.Imports {
		if statement.Module[0] != "__future__" && text.LineStart(f.Source, statement.Span.Start) == statement.Span.Start {
			local := m.freeName(at, moduleName, path[:1])
			line := f.Language.Import(NewImport{Module: path[:1], Local: local, Like: statement.Span.In(f.Source)})
			return strings.Join(append([]string{local}, path[1:]...), "."),
				[]text.Edit{{Span: text.At(statement.Span.Start), Text: line + text.Newline(f.Source)}}
		}
	}
	return "", nil
}
