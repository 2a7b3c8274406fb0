package syntax

import (
	"regexp"
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/text"
)

// This file says which imports a place can count on, and who counts on an import.

// runsBefore reports whether the statement has surely run once the program comes to a node.
func (s *ImportStatement) runsBefore(node *Node) bool {
	inBlock := s.Block == (text.Span{}) || s.Block.Covers(node.Span)
	return inBlock && s.Span.End <= node.Span.Start
}

// servesAt reports whether code at a node gets the imported value when it writes the name.
func (i *Import) servesAt(node *Node) bool {
	binding := node.scope.lookup(i.Local)
	if binding == nil || binding.writes != 1 || !slices.Contains(binding.imports, i) {
		return false
	}
	return !i.TypeOnly && i.statement.runsBefore(node)
}

// origins lists the imports through which a name, or a chain of members, has its meaning. Whatever is imported
// beside them is there whenever the name is.
func origins(node *Node) []*Import {
	const maxAliases = 20
	for range maxAliases {
		root, _ := chain(node)
		if resolved := Resolve(node); resolved != node {
			node = resolved
			continue
		}
		switch {
		case !root.Is(Name):
			return nil
		case root.Binding == nil:
			return wildcardOrigins(root)
		case len(root.Binding.imports) > 0:
			return root.Binding.imports
		}
		if node = root.Binding.constant(); node == nil {
			return nil
		}
	}
	return nil
}

func wildcardOrigins(name *Node) []*Import {
	var found []*Import
	for at := name.scope; at != nil; at = at.parent {
		for _, statement := range at.wildcards {
			found = append(found, &Import{Path: statement.Module, statement: statement})
		}
	}
	return found
}

// namedOutOfSight reports whether the file writes a name where the model has no node for it, so that
// no edit could follow a change of its meaning.
func (f *File) namedOutOfSight(binding *Binding) bool {
	seen := slices.Clone(f.Comments)
	for _, statement := range f.Imports {
		seen = append(seen, statement.Span)
	}
	if source := destructuredFrom(binding.value); source != binding.value && source.Parent.Is(Assign) {
		seen = append(seen, source.Parent.Head.Span) // the pattern that declares it
	}
	f.Root.Walk(func(node *Node) {
		isWritten := node.Kind == Word || node.Kind == Name
		if node.Kind == String || node.Kind == Prose || isWritten && node.Text == binding.Name {
			seen = append(seen, node.Span)
		}
	})
	slices.SortFunc(seen, func(a, b text.Span) int { return a.Start - b.Start })
	done := 0
	for _, span := range append(seen, text.At(len(f.Source))) {
		if span.Start > done && hasWord(f.Source[done:span.Start], binding.Name) {
			return true
		}
		done = max(done, span.End)
	}
	return false
}

var typeExpression = regexp.MustCompile(`^[\w\s.,|\[\]]+$`)

// namedInString reports whether a string may be a type that has a name in it, as in Optional["CronJob"].
func (f *File) namedInString(name string) bool {
	named := false
	if f.Language.QuotedTypes {
		f.Root.Walk(func(node *Node) {
			mayBeType := node.Kind == String && !node.Has(Piece|Statement) && !node.Parent.Is(Entry)
			named = named || mayBeType && hasWord(node.Text, name) && typeExpression.MatchString(node.Text)
		})
	}
	return named
}

func hasWord(source, word string) bool {
	return strings.Contains(source, word) &&
		slices.Contains(strings.FieldsFunc(source, func(r rune) bool { return !text.IsWordPart(r) && r != '$' }), word)
}

// TouchesImport reports whether an edit changes an import statement, or adds one before it.
func (f *File) TouchesImport(edit text.Edit) bool {
	return slices.ContainsFunc(f.Imports, func(statement *ImportStatement) bool {
		return edit.Start <= statement.Span.End && statement.Span.Start <= edit.End
	})
}
