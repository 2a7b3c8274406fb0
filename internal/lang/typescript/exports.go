package typescript

import (
	"cmp"
	"slices"

	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/syntax/cst"
	"pulumi-k8s-ls/internal/text"
)

func (l lowerer) export(n cst.Node) *syntax.Node {
	if n.Field("source").Exists() {
		return l.reexport(n)
	}
	export := l.New(syntax.Export, n)
	for child := range n.Children() {
		switch keywords := n.Before(child); {
		case child.Type() == "decorator":
			l.Typed(export, l.lower(child))
		case child.Type() == "export_clause":
			export.Items = l.Children(syntax.Other, child, l.exportSpecifier).Items
		case child.Role() == "declaration":
			l.exportDeclaration(export, child, slices.Contains(keywords, "default"))
		case slices.Contains(keywords, "default"):
			export.Add(l.Operation(syntax.Imported, child, l.lower(child), "default", nil))
		case slices.Contains(keywords, "="):
			export.Add(l.Operation(syntax.Imported, child, l.lower(child), "", nil))
		default:
			export.Value = l.lower(child)
		}
	}
	if n.Child(0).Type() == "decorator" && export.Value.Is(syntax.Class) {
		// The decorators lie outside the class, so it gets one in their place of which nothing is known.
		export.Value.Value.Add(l.NewAt(syntax.Other, text.At(export.Value.Local.Span.Start)))
	}
	return export
}

func (l lowerer) exportSpecifier(n cst.Node) *syntax.Node {
	name := n.Field("name")
	return l.Operation(syntax.Imported, n, l.Leaf(syntax.Name, name), cmp.Or(n.Field("alias").Text(), name.Text()), nil)
}

func (l lowerer) exportDeclaration(export *syntax.Node, declaration cst.Node, isDefault bool) {
	export.Value = l.lower(declaration)
	if export.Value == nil {
		return
	}
	for _, name := range declaredBy(export.Value) {
		exported := l.NewAt(syntax.Imported, name.Local.Span)
		exported.Text = name.Text
		if isDefault {
			exported.Text = "default"
			exported.Head = l.NewAt(syntax.Word, name.Local.Span)
			exported.Head.Text = name.Text
		}
		export.Add(exported)
	}
	for _, statement := range export.Value.Items {
		if statement.Is(syntax.Import) {
			statement.Local.Outer = export.Local.Span
		}
	}
}

// declaredBy lists the nodes whose Text a declaration binds.
func declaredBy(node *syntax.Node) []*syntax.Node {
	switch node.Kind {
	case syntax.Function, syntax.Class:
		if node.Has(syntax.InType) {
			return nil
		}
		return []*syntax.Node{node}
	case syntax.Import:
		return node.Items
	case syntax.Assign:
		return slices.Collect(node.Head.Targets())
	case syntax.Block:
		var names []*syntax.Node
		for _, item := range node.Items {
			names = append(names, declaredBy(item)...)
		}
		return names
	}
	return nil
}

func (l lowerer) reexport(n cst.Node) *syntax.Node {
	statement := l.importOf(n, n.Field("source"))
	if statement == nil {
		return nil
	}
	switch clause := n.Child(0); clause.Type() {
	case "export_clause":
		statement.Items = l.Children(syntax.Other, clause, l.specifier).Items
	case "namespace_export":
		statement.Add(l.Leaf(syntax.Imported, clause.Child(0)))
	default:
		statement.With(syntax.Whole)
	}
	return statement.With(syntax.Reexport)
}

// compiledReexport lowers the calls with which tsc and Pulumi's generator pass on another module's names:
// __exportStar(require("m"), exports) and lazyLoad(exports, ["A"], () => require("m")). It gives nil for any other.
func (l lowerer) compiledReexport(n cst.Node, call *syntax.Node) *syntax.Node {
	var module *syntax.Node
	statement := l.New(syntax.Import, n).With(syntax.Reexport)
	names, loader := call.Argument(1), call.Argument(2)
	returnsAtOnce := loader.Is(syntax.Function) && loader.Value.Is(syntax.Return)
	switch {
	case call.Callee() == "__exportStar":
		module = call.Argument(0)
		statement.With(syntax.Whole)
	case call.Callee() == "lazyLoad" && names.Is(syntax.List) && returnsAtOnce:
		module = loader.Value.Value
		for _, name := range names.Items {
			bound := l.NewAt(syntax.Imported, name.Local.Span)
			bound.Text, bound.Head = name.Text, name
			statement.Add(bound)
		}
	}
	if !module.Is(syntax.Module) {
		return nil
	}
	statement.Text, statement.Value = module.Value.Text, module.Value
	return statement
}
