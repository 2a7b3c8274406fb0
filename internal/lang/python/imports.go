package python

import (
	"cmp"
	"strings"

	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/syntax/cst"
)

// importModules lowers `import a.b as c, d.e`, as one statement for each module.
func (l lowerer) importModules(n cst.Node) *syntax.Node {
	return l.Children(syntax.Block, n, func(item cst.Node) *syntax.Node { return l.importModule(n, item) })
}

func (l lowerer) importModule(n, item cst.Node) *syntax.Node {
	module, alias := splitAlias(item)
	if module.Type() != "dotted_name" {
		return nil
	}
	statement := l.importOf(n, module)
	if n.Child(1).Exists() {
		statement.With(syntax.Shared)
	}
	bound := l.New(syntax.Imported, item)
	bound.Text = alias
	if alias == "" {
		bound.With(syntax.Whole).Text = module.Child(0).Text()
	}
	statement.Add(bound)
	return statement
}

func (l lowerer) importFrom(n cst.Node) *syntax.Node {
	statement := l.importOf(n, n.Field("module_name"))
	for item := range n.Children() {
		if item.Type() == "wildcard_import" {
			statement.With(syntax.Whole)
		}
		if item.Role() == "name" {
			name, alias := splitAlias(item)
			statement.Add(l.Operation(syntax.Imported, item, l.Leaf(syntax.Word, name), cmp.Or(alias, name.Text()), nil))
		}
	}
	return statement
}

func (l lowerer) importOf(statement, module cst.Node) *syntax.Node {
	return l.Operation(syntax.Import, statement, nil, strings.Join(strings.Fields(module.Text()), ""), l.Leaf(syntax.Word, module))
}

func splitAlias(item cst.Node) (name cst.Node, alias string) {
	if item.Type() == "aliased_import" {
		return item.Field("name"), item.Field("alias").Text()
	}
	return item, ""
}

// withExports follows a statement that puts names into __all__ with their export.
func (l lowerer) withExports(statement *syntax.Node, target cst.Node) *syntax.Node {
	if target.Text() != "__all__" {
		return statement
	}
	export := l.NewAt(syntax.Export, statement.Local.Span)
	export.Value = statement
	statement.Walk(func(name *syntax.Node) {
		if name.Is(syntax.String) {
			exported := l.NewAt(syntax.Imported, name.Local.Span)
			exported.Text = name.Text
			export.Add(exported)
		}
	})
	return export
}
