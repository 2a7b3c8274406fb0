// Package python is all that is particular to Python.
package python

import (
	"strings"

	grammar "github.com/tree-sitter/tree-sitter-python/bindings/go"

	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/syntax/cst"
)

// Language is Python 3.
var Language = &lang.Language{
	Name: "Python", Extensions: []string{".py", ".pyi"}, EntryStem: "__main__",
	Grammar: &syntax.Grammar{
		Parser:  cst.NewGrammar(grammar.Language()),
		Lower:   func(b *syntax.Builder, root cst.Node) *syntax.Node { return lowerer{b}.block(root) },
		Mend:    joinComments,
		Comment: "#", LongQuotes: []string{`"""`, "'''"},
		Continuations: []string{"elif", "else", "except", "finally"}, Unfinished: `\`, LinesEnd: true,
	},
	Spelling: spelling, Semantics: semantics, Modules: modules{}, SDK: sdk, Types: types{}, ExpectsFailure: expectsFailure,
}

// joinComments makes one line of a run of comments. At each of its lines, the grammar's scanner would read all that follow.
func joinComments(source string) string {
	var joined []byte
	start, commentEnd := 0, -1
	for line := range strings.Lines(source) {
		switch code := strings.TrimSpace(line); {
		case code == "":
		case code[0] != '#':
			commentEnd = -1
		default:
			if commentEnd >= 0 {
				if joined == nil {
					joined = []byte(source)
				}
				copy(joined[commentEnd:], strings.Repeat(" ", start-commentEnd))
			}
			commentEnd = start + len(strings.TrimRight(line, "\r\n"))
		}
		start += len(line)
	}
	if joined == nil {
		return source
	}
	return string(joined)
}
