package typescript

import (
	"cmp"
	"slices"

	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/syntax/cst"
	"pulumi-k8s-ls/internal/text"
)

func saysType(n, before cst.Node) bool { return slices.Contains(n.Before(before), "type") }

func (l lowerer) importStatement(n cst.Node) *syntax.Node {
	clause, source := n.Child(0), n.Field("source")
	if clause.Type() == "import_require_clause" {
		source = clause.Field("source")
	}
	statement := l.importOf(n, source)
	if statement == nil {
		return nil
	}
	for item := range clause.Children() {
		switch item.Type() {
		case "identifier":
			bound := l.Leaf(syntax.Imported, item)
			statement.Add(bound)
			if isDefault := clause.Type() == "import_clause"; isDefault {
				bound.With(syntax.DefaultExport)
			}
		case "namespace_import":
			statement.Add(l.Leaf(syntax.Imported, item.Child(0)))
		case "named_imports":
			statement.Items = append(statement.Items, l.Children(syntax.Other, item, l.specifier).Items...)
		}
	}
	if clause.Type() == "import_clause" {
		statement.With(syntax.Deferred)
	}
	if saysType(n, clause) {
		for _, bound := range statement.Items {
			bound.With(syntax.InType)
		}
	}
	if clause.Type() == "import_clause" && clause.Child(1).Exists() {
		statement.With(syntax.Shared)
	}
	return statement
}

func (l lowerer) importOf(n, source cst.Node) *syntax.Node {
	if source.Type() != "string" || source.Broken() {
		return nil
	}
	module := l.NewAt(syntax.Word, text.Span{Start: source.Span().Start + 1, End: source.Span().End - 1})
	return l.Operation(syntax.Import, n, nil, module.Written(), module)
}

func (l lowerer) specifier(n cst.Node) *syntax.Node {
	bound := l.member(n, n.Field("name"), n.Field("alias"))
	if saysType(n, n.Field("name")) {
		bound.With(syntax.InType)
	}
	return bound
}

func (l lowerer) member(at, name, alias cst.Node) *syntax.Node {
	return l.Operation(syntax.Imported, at, l.Leaf(syntax.Word, name), cmp.Or(alias.Text(), name.Text()), nil)
}

// requireStatement lowers `const x = require("m")` and `const { a, b: c } = require("m")` as imports. It gives nil for anything else.
func (l lowerer) requireStatement(declaration, declarator cst.Node) *syntax.Node {
	target, call := declarator.Field("name"), declarator.Field("value")
	if call.Type() != "call_expression" || call.Field("function").Text() != "require" || target.Type() == "array_pattern" {
		return nil
	}
	statement := l.importOf(declaration, call.Field("arguments").Child(0))
	if statement == nil {
		return nil
	}
	if declaration.Child(1).Exists() {
		statement.With(syntax.Shared)
	}
	if target.Type() == "identifier" {
		statement.Add(l.Leaf(syntax.Imported, target))
	}
	for part := range target.Children() {
		switch {
		case part.Type() == "shorthand_property_identifier_pattern":
			statement.Add(l.member(part, part, cst.Node{}))
		case part.Type() == "pair_pattern" && part.Field("value").Type() == "identifier":
			statement.Add(l.member(part, part.Field("key"), part.Field("value")))
		default:
			return nil
		}
	}
	return statement
}
