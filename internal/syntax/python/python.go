// Package python lowers Python into the syntax model.
package python

import (
	"strings"

	grammar "github.com/tree-sitter/tree-sitter-python/bindings/go"

	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/syntax/cst"
)

// Language is Python 3.
var Language = &syntax.Language{
	Name:    "Python",
	Grammar: cst.NewGrammar(grammar.Language()),
	Lower:   func(b *syntax.Builder, node cst.Node) *syntax.Node { return (&lowerer{b}).lower(node) },
	Units:   []string{"call", "dictionary"},
	Comment: "#", CommentGap: "  ", LongQuotes: []string{`"""`, "'''"},
	KeywordArguments: true, True: "True", False: "False",
	ModuleSeparator: ".", Import: writeImport, QuotedTypes: true,
	Reserved: strings.Fields(`False None True and as assert async await break class continue def del elif else except finally
		for from global if import in is lambda nonlocal not or pass raise return try while with yield`),
}

func writeImport(statement syntax.NewImport) string {
	module := strings.Join(statement.Module, ".")
	if len(statement.Members) == 0 {
		return "import " + aliased(module, statement.Local)
	}
	var names []string
	for _, member := range statement.Members {
		names = append(names, aliased(member.Name, member.Local))
	}
	return "from " + module + " import " + strings.Join(names, ", ")
}

func aliased(name, local string) string {
	if name == local {
		return name
	}
	return name + " as " + local
}
