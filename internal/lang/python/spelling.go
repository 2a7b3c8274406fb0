package python

import (
	"strings"

	"pulumi-k8s-ls/internal/edit"
)

var spelling = &edit.Spelling{
	True: "True", False: "False", ModuleSeparator: ".", Import: writeImport, SnakeCase: true, QuotedTypes: true,
	TypeTests: []string{"isinstance", "issubclass"},
	Reserved: strings.Fields(`False None True and as assert async await break class continue def del elif else except finally
		for from global if import in is lambda nonlocal not or pass raise return try while with yield`),
}

func writeImport(statement edit.NewImport) string {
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
