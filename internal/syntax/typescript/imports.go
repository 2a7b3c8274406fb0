package typescript

import (
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/syntax/cst"
	"pulumi-k8s-ls/internal/text"
)

// saysType reports whether the keywords before a node, from an offset on, make it a type.
func (l lowerer) saysType(from int, n cst.Node) bool {
	return n.Span().Start > from && slices.Contains(strings.Fields(l.Source()[from:n.Span().Start]), "type")
}

func (l lowerer) importStatement(n cst.Node) {
	clause, source := n.Child(0), n.Field("source")
	if clause.Type() == "import_require_clause" {
		source = clause.Field("source")
	}
	statement := newStatement(n, source)
	if statement == nil {
		return
	}
	for item := range clause.Children() {
		switch item.Type() {
		case "identifier": // a CommonJS package's default export is the package
			bindModule(statement, item)
		case "namespace_import":
			bindModule(statement, item.Child(0))
		case "named_imports":
			for specifier := range item.Children() {
				name := bindMember(statement, specifier, specifier.Field("name"), specifier.Field("alias"))
				name.TypeOnly = l.saysType(specifier.Span().Start, specifier.Field("name"))
			}
		}
	}
	if len(statement.Names) > 0 {
		for _, name := range statement.Names {
			name.TypeOnly = name.TypeOnly || l.saysType(n.Span().Start, clause)
		}
		statement.Shared = clause.Type() == "import_clause" && clause.Child(1).Exists()
		l.Import(statement)
	}
}

// requireStatement lowers `const x = require("m")` and `const { a, b: c } = require("m")` as imports.
func (l lowerer) requireStatement(declaration, declarator cst.Node, whole text.Span) bool {
	target, call := declarator.Field("name"), declarator.Field("value")
	if call.Type() != "call_expression" || call.Field("function").Text() != "require" {
		return false
	}
	statement := newStatement(declaration, call.Field("arguments").Child(0))
	if statement == nil {
		return false
	}
	statement.Shared, statement.Whole = declaration.Child(1).Exists(), whole
	if target.Type() == "identifier" {
		bindModule(statement, target)
	}
	for part := range target.Children() {
		switch {
		case part.Type() == "shorthand_property_identifier_pattern":
			bindMember(statement, part, part, cst.Node{})
		case part.Type() == "pair_pattern" && part.Field("value").Type() == "identifier":
			bindMember(statement, part, part.Field("key"), part.Field("value"))
		default:
			return false
		}
	}
	if len(statement.Names) > 0 {
		l.Import(statement)
	}
	return true
}

func newStatement(n, source cst.Node) *syntax.ImportStatement {
	if source.Type() != "string" || source.Broken() {
		return nil
	}
	quoted := source.Text()
	return &syntax.ImportStatement{
		Span: n.Span(), Module: syntax.SplitModule(quoted[1 : len(quoted)-1]),
		ModuleSpan: text.Span{Start: source.Span().Start + 1, End: source.Span().End - 1},
	}
}

func bindModule(statement *syntax.ImportStatement, local cst.Node) {
	statement.Names = append(statement.Names, &syntax.Import{Local: local.Text(), Path: statement.Module, Span: local.Span()})
}

func bindMember(statement *syntax.ImportStatement, specifier, name, alias cst.Node) *syntax.Import {
	if !alias.Exists() {
		alias = name
	}
	path := append(slices.Clip(statement.Module), name.Text())
	member := &syntax.Import{Local: alias.Text(), Path: path, Span: specifier.Span()}
	statement.Names = append(statement.Names, member)
	return member
}
