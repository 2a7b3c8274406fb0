package edit

import (
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/text"
)

// canDelete reports whether a statement can go without leaving a block empty, or a stray separator.
func (e *Editor) canDelete(statement *importStatement) bool {
	hasOwnLines := text.StartsLine(e.Source, statement.Span.Start) && text.EndsLine(e.Source, statement.Span.End)
	return statement.isAtTop() && !statement.Shared && hasOwnLines
}

// rewrite takes the leaving names out of a statement, and writes the arriving ones beside it.
func (m *importer) rewrite(statement *importStatement) {
	var added []NewImport
	for _, name := range m.arriving {
		if name.beside == statement {
			added = addImport(added, name, statement.Whole.In(m.Source))
		}
	}
	stays := func(name *imported) bool { return !m.leaving[name] }
	emptied := len(statement.Names) > 0 && !slices.ContainsFunc(statement.Names, stays)
	if emptied && m.redirect(statement, added) {
		return
	}
	lines := m.writeImports(statement, added)
	switch {
	case emptied && !statement.Shared && lines == "":
		m.edits = append(m.edits, text.Edit{Span: m.SpanToDelete(statement.Span)})
	case emptied && !statement.Shared:
		m.edits = append(m.edits, text.Edit{Span: statement.Span, Text: lines})
	case emptied:
		m.failed = true // only a part of the statement could go
	default:
		m.removeNames(statement)
		if lines != "" {
			m.edits = append(m.edits, text.Edit{Span: text.At(statement.Whole.Start), Text: lines + m.separator(statement)})
		}
	}
}

// separator stands between two statements in an import's place.
func (e *Editor) separator(statement *importStatement) string {
	if !text.StartsLine(e.Source, statement.Whole.Start) {
		return "; "
	}
	return text.Newline(e.Source) + text.Indent(e.Source, statement.Whole.Start)
}

func (e *Editor) writeImports(beside *importStatement, added []NewImport) string {
	lines := make([]string, len(added))
	for i, one := range added {
		lines[i] = e.Import(one)
	}
	return strings.Join(lines, e.separator(beside))
}

// redirect points a whole statement at another module, if its names and so its layout can stay.
func (m *importer) redirect(statement *importStatement, added []NewImport) bool {
	if len(added) != 1 || !keepsNames(statement, added[0]) {
		return false
	}
	needsAlias := func(member NewMember) bool { return member.Name != member.Local && !statement.binds(member.Local) }
	if slices.ContainsFunc(added[0].Members, needsAlias) {
		return false // how one is spelt depends on the sort of statement
	}
	m.edits = append(m.edits, text.Edit{Span: statement.ModuleSpan, Text: strings.Join(added[0].Module, m.ModuleSeparator)})
	m.extend(statement, added[0])
	return true
}

// removeNames takes the leaving names out of a statement that keeps some.
func (m *importer) removeNames(statement *importStatement) {
	names := statement.Names
	kept := len(names)
	for kept > 0 && m.leaving[names[kept-1]] {
		kept--
	}
	if kept > 0 && kept < len(names) {
		// A list without brackets may not end in a comma, so the last names go with the comma before them.
		tail := text.Span{Start: names[kept-1].Span.End, End: names[len(names)-1].Span.End}
		endsInComma := m.afterComma(tail.End) > tail.End
		if !endsInComma && !m.hasComment(tail) && !statement.Shared {
			m.edits = append(m.edits, text.Edit{Span: tail})
			names = names[:kept]
		}
	}
	for _, name := range names {
		if m.leaving[name] {
			m.edits = append(m.edits, m.removeItem(name.Span)...)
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
		i = len(statements)
		statements = append(statements, NewImport{Module: module, Like: like, TypeOnly: true})
	}
	statements[i].TypeOnly = statements[i].TypeOnly && name.TypeOnly
	if name.isModule {
		statements[i].Local = name.Local
	} else if member := name.asMember(); !slices.Contains(statements[i].Members, member) {
		statements[i].Members = append(statements[i].Members, member)
	}
	return statements
}

// extend adds the names that a statement lacks, each before the first that sorts after it, in the statement's layout.
func (m *importer) extend(statement *importStatement, wanted NewImport) {
	for _, member := range wanted.Members {
		if statement.binds(member.Local) {
			continue
		}
		written, gap := member.Name, ", "
		final := statement.Names[len(statement.Names)-1].Span
		isBracketed := final.End < statement.Span.End
		if text.StartsLine(m.Source, final.Start) && isBracketed {
			gap = "," + text.Newline(m.Source) + text.Indent(m.Source, final.Start)
		}
		edit := text.Edit{Span: text.At(final.End), Text: gap + written}
		if i := slices.IndexFunc(statement.Names, func(name *imported) bool { return last(name.Path) > member.Name }); i >= 0 {
			edit = text.Edit{Span: text.At(statement.Names[i].Span.Start), Text: written + gap}
		}
		m.edits = append(m.edits, edit)
	}
}

func (s *importStatement) binds(local string) bool {
	return slices.ContainsFunc(s.Names, func(name *imported) bool { return name.Local == local })
}

// keepsNames reports whether every old name stays as it is written, so that the statement's layout can too.
func keepsNames(old *importStatement, added NewImport) bool {
	if added.Members == nil {
		return len(old.Names) == 1 && old.Names[0].Local == added.Local
	}
	isDropped := func(name *imported) bool { return !slices.Contains(added.Members, name.asMember()) }
	return !slices.ContainsFunc(old.Names, isDropped)
}
