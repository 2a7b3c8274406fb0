package python

import (
	"slices"

	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/syntax/cst"
)

// importModules lowers `import a.b as c, d.e`, as one statement for each module.
func (l *lowerer) importModules(n cst.Node) {
	for item := range n.Children() {
		name, alias := split(item)
		path := dotted(name)
		if len(path) == 0 {
			continue
		}
		bound := &syntax.Import{Local: alias, Path: path, Span: item.Span()}
		if alias == "" {
			bound.Local, bound.Path = path[0], path[:1]
		}
		l.Import(&syntax.ImportStatement{
			Span: n.Span(), Module: path, ModuleSpan: name.Span(), Names: []*syntax.Import{bound}, Shared: n.Child(1).Exists(),
		})
	}
}

func (l *lowerer) importFrom(n cst.Node) {
	module := n.Field("module_name")
	statement := &syntax.ImportStatement{Span: n.Span(), Module: dotted(module), ModuleSpan: module.Span()}
	if module.Type() == "relative_import" {
		statement.Module = []string{module.Text()}
	}
	wildcard := false
	for item := range n.Children() {
		wildcard = wildcard || item.Type() == "wildcard_import"
		if item.Role() != "name" {
			continue
		}
		name, alias := split(item)
		if alias == "" {
			alias = name.Text()
		}
		path := append(slices.Clip(statement.Module), name.Text())
		statement.Names = append(statement.Names, &syntax.Import{Local: alias, Path: path, Span: item.Span()})
	}
	if wildcard || len(statement.Names) > 0 {
		l.Import(statement)
	}
}

func split(item cst.Node) (name cst.Node, alias string) {
	if item.Type() == "aliased_import" {
		return item.Field("name"), item.Field("alias").Text()
	}
	return item, ""
}

func dotted(name cst.Node) []string {
	var path []string
	for part := range name.Children() {
		path = append(path, part.Text())
	}
	return path
}
