package typescript

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/syntax"
)

// compiler knows what tsc looks at.
type compiler struct{}

func isTypeScript(node *syntax.Node) bool {
	return slices.Contains([]string{".ts", ".tsx", ".mts", ".cts"}, filepath.Ext(node.Statement.Path))
}

func (compiler) ChecksType(node *syntax.Node) bool {
	if !isTypeScript(node) || isAnyParameter(node) {
		return false
	}
	for ; node != nil && !node.Is(syntax.Block); node = node.Parent {
		if hasAny(node.Type) {
			return false
		}
	}
	return true
}

func isAnyParameter(name *syntax.Node) bool {
	if !name.Is(syntax.Name) {
		return false
	}
	for function := name.Enclosing(syntax.Function); function != nil; function = function.Enclosing(syntax.Function) {
		for _, parameter := range function.Items {
			if parameter.Head.Is(syntax.Name) && parameter.Head.Text == name.Text {
				return hasAny(parameter.Type)
			}
		}
	}
	return false
}

// ChecksKey follows the rule for excess properties: only a literal that is written where its type is known has them.
func (compiler) ChecksKey(key, call *syntax.Node, namesSDK func(annotation *syntax.Node) bool) bool {
	if !isTypeScript(key) || !key.Parent.Is(syntax.Entry) {
		return false
	}
	literal := key.Parent.Parent
	for ; ; literal = literal.Parent {
		if literal.Type != nil && literal.Type.Written() != "const" {
			return isSatisfied(literal) && namesSDK(literal.Type)
		}
		if !passesTypeDown(literal.Parent) {
			break
		}
	}
	switch owner := literal.Parent; {
	case owner.Is(syntax.Call):
		return owner == call
	case owner.Is(syntax.Return):
		function := owner.Enclosing(syntax.Function)
		return function != nil && namesSDK(function.Type)
	}
	return literal.Parent != nil && namesSDK(literal.Parent.Type)
}

func passesTypeDown(node *syntax.Node) bool {
	return node.IsOneOf(syntax.Entry, syntax.Object, syntax.List, syntax.Choice, syntax.Or)
}

// isSatisfied tells `satisfies T`, which checks a value, from a cast, which ends the checks.
func isSatisfied(node *syntax.Node) bool {
	return strings.HasSuffix(strings.TrimSpace(node.Statement.Text[:node.Type.Local.Outer.Start]), "satisfies")
}

// MayMakeType knows keyof, `as const`, and a list that is given to a function such as zod's enum.
func (compiler) MayMakeType(node *syntax.Node, file *syntax.File) bool {
	switch {
	case !isTypeScript(node):
		return false
	case node.Is(syntax.Entry):
		return slices.ContainsFunc(file.Statements, takesKeys)
	case !node.Is(syntax.String):
		return false
	}
	for ; passesTypeDown(node) || node.Is(syntax.String); node = node.Parent {
		if strings.Contains(node.Statement.Text[node.Local.Span.End:node.Local.Outer.End], "const") {
			return true
		}
	}
	return node.Is(syntax.Call) && node.Callee() == "enum"
}

func (compiler) TakesTypeOf(name string, file *syntax.File) bool {
	return regexp.MustCompile(`\btypeof\s+([\w$]+\.)*` + regexp.QuoteMeta(name) + `\b`).MatchString(file.Source)
}

func takesKeys(statement *syntax.Statement) (found bool) {
	if strings.Contains(statement.Text, "keyof") {
		statement.Root.Walk(func(node *syntax.Node) {
			found = found || node.Is(syntax.Other) && strings.HasPrefix(node.Written(), "keyof ")
		})
	}
	return found
}
