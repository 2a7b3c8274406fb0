package edit

import (
	"regexp"
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
)

// This file says which imports a place can count on, and who counts on an import.

// runsBefore reports whether a statement has surely run once the program comes to a node.
func (e *Editor) runsBefore(statement *importStatement, node *syntax.Node) bool {
	inBlock := statement.isAtTop() || statement.Block.Covers(e.Span(node))
	return inBlock && statement.Span.End <= e.Span(node).Start
}

// servesAt reports whether code at a node gets the imported value when it writes the name.
func (e *Editor) servesAt(name *imported, node *syntax.Node) bool {
	found := e.lookup(node, name.Local)
	if found == nil || found.writes != 1 || !slices.Contains(found.imports, name) {
		return false
	}
	return !name.TypeOnly && e.runsBefore(name.statement, node)
}

// origins lists the imports through which a name, or a chain of members, has its meaning. Whatever is imported
// beside them is there whenever the name is.
func (e *Editor) origins(node *syntax.Node) []*imported {
	for range maxAliases {
		root, _ := node.Chain()
		found := e.bindingOf(root)
		switch {
		case !root.Is(syntax.Name):
			return nil
		case found == nil:
			return e.wildcardOrigins(root)
		case len(found.imports) > 0:
			return found.imports
		}
		node = found.constant()
	}
	return nil
}

func (e *Editor) wildcardOrigins(name *syntax.Node) []*imported {
	var found []*imported
	for around := range e.names().around(name) {
		for _, statement := range around.wildcards {
			found = append(found, &imported{Path: statement.Module, statement: statement})
		}
	}
	return found
}

// namedOutOfSight reports whether the file writes a name where the model has no node for it, so that
// no edit could follow a change of its meaning.
func (e *Editor) namedOutOfSight(name string) bool {
	seen := slices.Clone(e.Comments)
	e.Walk(func(node *syntax.Node) {
		switch node.Kind {
		case syntax.String, syntax.Prose, syntax.Import:
			seen = append(seen, e.Span(node))
		case syntax.Word, syntax.Name:
			if node.Text == name {
				seen = append(seen, e.Span(node))
			}
		}
	})
	slices.SortFunc(seen, func(a, b text.Span) int { return a.Start - b.Start })
	done := 0
	for _, span := range append(seen, text.At(len(e.Source))) {
		if span.Start > done && hasWord(e.Source[done:span.Start], name) {
			return true
		}
		done = max(done, span.End)
	}
	return false
}

var typeExpression = regexp.MustCompile(`^[\w\s.,|\[\]]+$`)

// namedInString reports whether a string may be a type that has a name in it, as in Optional["CronJob"].
func (e *Editor) namedInString(name string) bool {
	named := false
	if e.QuotedTypes {
		e.Walk(func(node *syntax.Node) {
			mayBeType := node.Kind == syntax.String && !node.Has(syntax.Piece|syntax.Discarded) && !node.Parent.Is(syntax.Entry)
			if mayBeType && hasWord(node.Text, name) && typeExpression.MatchString(node.Text) {
				named = true
			}
		})
	}
	return named
}

func hasWord(source, word string) bool {
	return strings.Contains(source, word) &&
		slices.Contains(strings.FieldsFunc(source, func(r rune) bool { return !text.IsWordPart(r) && r != '$' }), word)
}

// TouchesImport reports whether an edit changes an import statement, or adds one before it.
func (e *Editor) TouchesImport(edit text.Edit) bool {
	return slices.ContainsFunc(e.imports(), func(statement *importStatement) bool {
		return edit.Start <= statement.Span.End && statement.Span.Start <= edit.End
	})
}
