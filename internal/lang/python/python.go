// Package python is all that is particular to Python.
package python

import (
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
		Mend:    mend,
		Comment: "#", LongQuotes: []string{`"""`, "'''"},
		Continuations: []string{"elif", "else", "except", "finally"}, Unfinished: `\`, LinesEnd: true,
	},
	Spelling: spelling, Semantics: semantics, Modules: modules{}, SDK: sdk, Layout: layout{}, Types: types{}, ExpectsFailure: expectsFailure,
}
