package rules

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"pulumi-k8s-ls/internal/lang/yaml"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
)

// Silencer writes ignore comments. It reads the file once, however many findings it is asked about.
type Silencer struct {
	program *resource.Program
	ignores func() *ignores
	// closed holds the starts of the lines that are inside a string, a comment or markup.
	closed func() map[int]bool
}

// NewSilencer reads nothing yet.
func NewSilencer(program *resource.Program) Silencer {
	return Silencer{
		program, sync.OnceValue(func() *ignores { return readIgnores(program) }),
		sync.OnceValue(func() map[int]bool { return closedLines(program.File.File) }),
	}
}

// Silence is the edit that makes a comment silence a finding. It is nil where no comment can stand.
func (s Silencer) Silence(finding *Finding) []text.Edit {
	program := s.program
	source, line := program.File.Source, text.LineStart(program.File.Source, finding.Span.Start)
	if finding.Rule == unusedIgnore.Name {
		return nil // its cure is to remove a comment, not to add one
	}
	for _, one := range s.ignores().byLine[line] {
		if len(one.rules) > 0 {
			return []text.Edit{{Span: text.At(one.list.End), Text: ", " + finding.Rule}}
		}
	}
	opener := program.File.Grammar.Comment
	isContinued := strings.HasSuffix(strings.TrimRight(source[:line], "\r\n"), `\`)
	if program.File.Grammar.IsData() || isContinued || s.closed()[line] {
		if !takesYAMLComment(program, line) {
			return nil
		}
		opener = "#"
	}
	comment := text.Indent(source, line) + opener + " " + ignoreMarker + " ignore[" + finding.Rule + "]" + text.Newline(source)
	return []text.Edit{{Span: text.At(aboveDirectives(source, line, opener)), Text: comment}}
}

// aboveDirectives is the start of a line, or of the comments above it by which other tools speak of the next line.
func aboveDirectives(source string, line int, opener string) int {
	for line > 0 {
		above := text.LineStart(source, len(strings.TrimSuffix(strings.TrimSuffix(source[:line], "\n"), "\r")))
		words := strings.TrimSpace(source[above:line])
		if !strings.HasPrefix(words, opener) || !nextLineDirective.MatchString(words) {
			break
		}
		line = above
	}
	return line
}

var nextLineDirective = regexp.MustCompile(`disable-next|disable:next|-ignore\b|@ts-expect-error`)

// takesYAMLComment reports whether a line inside a string is also a line of the YAML that the string holds.
func takesYAMLComment(program *resource.Program, line int) bool {
	return slices.ContainsFunc(program.Embedded, func(embedded *yaml.Text) bool {
		host := program.File.Span(embedded.Host())
		isFirstOfFile := host.Start == line && program.File.Grammar.IsData()
		isInside := (host.Start < line || isFirstOfFile) && line < host.End
		return isInside && embedded.TakesComment(line-program.File.Offset(embedded.Host().Statement))
	})
}

func closedLines(file *syntax.File) map[int]bool {
	closed := map[int]bool{}
	closeWithin := func(span text.Span) {
		within := file.Source[:min(span.End, len(file.Source))]
		for line := text.NextLine(within, span.Start); line < len(within); line = text.NextLine(within, line) {
			closed[line] = true
		}
	}
	for _, comment := range file.Comments {
		closeWithin(comment)
	}
	file.Walk(func(node *syntax.Node) {
		switch span := file.Span(node); {
		case node.Kind == syntax.Prose:
			closeWithin(text.Span{Start: span.Start - 1, End: span.End + 1})
		case node.Local.Inner != (text.Span{}) && !node.Has(syntax.Piece):
			closeWithin(span)
		}
	})
	return closed
}
