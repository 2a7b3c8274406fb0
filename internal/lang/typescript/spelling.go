package typescript

import (
	"strings"

	"pulumi-k8s-ls/internal/edit"
)

var spelling = &edit.Spelling{
	True: "true", False: "false", BareKeys: true, ModuleSeparator: "/", Import: writeImport,
}

func writeImport(statement edit.NewImport) string {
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
