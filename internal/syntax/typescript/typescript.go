// Package typescript lowers TypeScript and JavaScript into the syntax model.
package typescript

import (
	"strings"
	"unsafe"

	grammar "github.com/tree-sitter/tree-sitter-typescript/bindings/go"

	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/syntax/cst"
)

// Language is TypeScript, in which <T>x is a cast. WithJSX, in which it is a tag, also reads JavaScript.
var (
	Language = language(grammar.LanguageTypescript())
	WithJSX  = language(grammar.LanguageTSX())
)

func language(parser unsafe.Pointer) *syntax.Language {
	return &syntax.Language{
		Name:    "TypeScript",
		Grammar: cst.NewGrammar(parser),
		Lower:   func(b *syntax.Builder, node cst.Node) *syntax.Node { return lowerer{b}.lower(node) },
		Units:   []string{"call_expression", "new_expression", "object"},
		Comment: "//", CommentGap: " ", LongQuotes: []string{"`"}, Slashes: true,
		BareKeys: true, True: "true", False: "false",
		ModuleSeparator: "/", Import: writeImport,
	}
}

func writeImport(statement syntax.NewImport) string {
	quote, end := `"`, ""
	if strings.Contains(statement.Like, "'") {
		quote = "'"
	}
	if statement.Like == "" || strings.HasSuffix(statement.Like, ";") {
		end = ";"
	}
	module := quote + strings.Join(statement.Module, "/") + quote
	isESM := statement.Like == "" || strings.HasPrefix(statement.Like, "import")
	renames, target := ": ", statement.Local
	if isESM {
		renames, target = " as ", "* as "+statement.Local
	}
	if len(statement.Members) > 0 {
		var names []string
		for _, member := range statement.Members {
			name := member.Name
			if member.Local != name {
				name += renames + member.Local
			}
			if member.TypeOnly && !statement.TypeOnly {
				name = "type " + name
			}
			names = append(names, name)
		}
		target = "{ " + strings.Join(names, ", ") + " }"
	}
	if isESM && statement.TypeOnly {
		target = "type " + target
	}
	if isESM {
		return "import " + target + " from " + module + end
	}
	return "const " + target + " = require(" + module + ")" + end
}
