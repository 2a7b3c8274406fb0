package yaml

import (
	"strings"

	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
)

// UnfoldBlock gives the lines of a literal block in a file, which are YAML themselves as they stand. It is nil for any other node.
func UnfoldBlock(grammar *syntax.Grammar, block *syntax.Node) *Text {
	if !block.Has(syntax.Incomplete) || !strings.HasPrefix(block.Written(), "|") {
		return nil
	}
	source := text.WithLineFeeds(block.Statement.Text)
	t := &Text{grammar: grammar, host: block, origins: []origin{}}
	start := text.NextLine(source, block.Local.Span.Start)
	owner := block.Parent.Local.Span.Start
	least := owner - text.LineStart(source, owner) + 1
	for line := range strings.Lines(source[start:]) {
		if strings.TrimSpace(line) != "" && indentOf(line) < least {
			break
		}
		for i := range len(line) {
			t.emit(line[i:i+1], origin{text.Span{Start: start + i, End: start + i + 1}, block})
		}
		start += len(line)
	}
	t.end = start
	return t
}
