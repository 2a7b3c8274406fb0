// Package typescript is all that is particular to TypeScript and JavaScript.
package typescript

import (
	"unsafe"

	grammar "github.com/tree-sitter/tree-sitter-typescript/bindings/go"

	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/syntax/cst"
)

// Language is TypeScript, in which <T>x is a cast. WithJSX, in which it is a tag, also reads JavaScript.
var (
	Language = language(grammar.LanguageTypescript(), ".ts", ".mts", ".cts")
	WithJSX  = language(grammar.LanguageTSX(), ".tsx", ".js", ".mjs", ".cjs", ".jsx")
)

func language(parser unsafe.Pointer, extensions ...string) *lang.Language {
	return &lang.Language{
		Name: "TypeScript", Extensions: extensions, EntryStem: "index",
		Grammar: &syntax.Grammar{
			Parser:  cst.NewGrammar(parser),
			Lower:   func(b *syntax.Builder, root cst.Node) *syntax.Node { return lowerer{b}.block(root) },
			Comment: "//", LongQuotes: []string{"`"}, Hole: "${", Slashes: true, Unfinished: "=,?:&|",
			Declarations:  []string{"const", "let", "var", "export", "if", "for", "return"},
			Continuations: []string{"else", "catch", "finally", "instanceof", "in", "as", "satisfies", "extends", "implements", "from"},
			Mend:          mend,
		},
		Spelling: spelling, Semantics: semantics, Modules: modules{}, SDK: sdk, Layout: layout{}, Types: types{}, ExpectsFailure: expectsFailure,
	}
}
