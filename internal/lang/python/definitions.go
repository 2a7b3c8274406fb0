package python

import (
	"strings"

	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/syntax/cst"
)

func (l lowerer) definition(n cst.Node) *syntax.Node {
	decorators := l.New(syntax.List, cst.Node{})
	if n.Type() == "decorated_definition" {
		for child := range n.Children() {
			if child.Type() == "decorator" {
				decorators.Add(l.lower(child.Child(0)))
			}
		}
		n = n.Field("definition")
	}
	var node *syntax.Node
	if n.Type() == "class_definition" {
		node = l.class(n)
		node.Value = decorators
	} else {
		node = l.function(n)
		node.Head = decorators
	}
	node.Text = n.Field("name").Text()
	return l.Typed(node.With(syntax.Hoisted), l.annotation(n.Field("type_parameters")))
}

func (l lowerer) class(n cst.Node) *syntax.Node {
	class := l.Pair(syntax.Class, n, l.Children(syntax.List, n.Field("superclasses"), l.lower), nil)
	for member := range n.Field("body").Children() {
		class.Add(l.classMember(member))
	}
	if class.Head.Contains(func(base *syntax.Node) bool { return base.Text == "ABC" || base.Text == "ABCMeta" }) {
		class.With(syntax.Abstract)
	}
	return class
}

// classMember makes a Property of an annotated attribute, since a record takes those as its fields.
func (l lowerer) classMember(n cst.Node) *syntax.Node {
	assignment := n.Child(0)
	annotation := assignment.Field("type")
	if n.Type() != "expression_statement" || assignment.Type() != "assignment" || !annotation.Exists() {
		return l.lower(n)
	}
	property := l.Operation(syntax.Property, assignment, nil, assignment.Field("left").Text(), l.lower(assignment.Field("right")))
	if generic, _, _ := strings.Cut(annotation.Text(), "["); strings.HasSuffix(generic, "ClassVar") {
		property.With(syntax.Static)
	}
	return l.Typed(property, l.annotation(annotation))
}

func (l lowerer) function(n cst.Node) *syntax.Node {
	function := l.Pair(syntax.Function, n, nil, l.lower(n.Field("body")))
	if n.Type() == "lambda" {
		function.Value = l.Pair(syntax.Return, n, nil, function.Value)
	}
	var style syntax.Style
	for declared := range n.Field("parameters").Children() {
		parameter := l.parameter(declared)
		if parameter != nil {
			function.Add(parameter.With(style))
		}
		if declared.Type() == "keyword_separator" || parameter != nil && parameter.Text == "*" {
			style = syntax.Keywords
		}
	}
	return l.Typed(function, l.annotation(n.Field("return_type")))
}

func (l lowerer) parameter(n cst.Node) *syntax.Node {
	parameter := l.Pair(syntax.Parameter, n, nil, l.lower(n.Field("value")))
	name := n
	for ; name.Exists() && name.Type() != "identifier"; name = name.Child(0) {
		switch name.Type() {
		case "list_splat_pattern":
			parameter.Text = "*"
		case "dictionary_splat_pattern":
			parameter.Text = "**"
		}
	}
	if !name.Exists() {
		return nil
	}
	parameter.Head = l.Leaf(syntax.Name, name)
	return l.Typed(parameter, l.annotation(n.Field("type")))
}
