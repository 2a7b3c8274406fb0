package typescript

import (
	"path/filepath"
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
	if !isTypeScript(node) {
		return false
	}
	for ; node != nil && !node.Is(syntax.Block); node = node.Parent {
		if node.Type != nil && strings.TrimLeft(node.Type.Written(), ": ") == "any" {
			return false
		}
	}
	return true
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
	return node.Is(syntax.Entry) || node.Is(syntax.Object) || node.Is(syntax.List) || node.Is(syntax.Choice) || node.Is(syntax.Or)
}

// isSatisfied tells `satisfies T`, which checks a value, from a cast, which ends the checks.
func isSatisfied(node *syntax.Node) bool {
	return strings.HasSuffix(strings.TrimSpace(node.Statement.Text[:node.Type.Local.Outer.Start]), "satisfies")
}
