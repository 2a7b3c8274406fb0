package typescript

import (
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/syntax/cst"
)

func (l lowerer) definition(n cst.Node) *syntax.Node {
	switch n.Type() {
	case "function_declaration", "generator_function_declaration":
		return named(n, l.function(n)).With(syntax.Declares)
	case "class_declaration":
		return named(n, l.class(n)).With(syntax.Declares)
	case "abstract_class_declaration":
		return named(n, l.class(n)).With(syntax.Declares | syntax.Abstract)
	case "class":
		return l.class(n)
	case "interface_declaration":
		return named(n, l.class(n)).With(syntax.InType)
	case "property_signature":
		return l.classMember(n)
	case "enum_declaration":
		return l.Pair(syntax.Assign, n, l.target(n.Field("name")), l.enumMembers(n.Field("body"))).With(syntax.Declares)
	case "internal_module", "module":
		namespace := l.Pair(syntax.Class, n, l.New(syntax.List, cst.Node{}), l.New(syntax.List, cst.Node{}))
		namespace.Items = l.block(n.Field("body")).Items
		return named(n, namespace).With(syntax.Declares | syntax.Namespace)
	}
	return l.Children(syntax.Other, n, l.lower)
}

func named(n cst.Node, node *syntax.Node) *syntax.Node {
	node.Text = strings.Trim(n.Field("name").Text(), `"'`) // a member's may be in quotes
	return node
}

// enumMembers leaves room for the names that an enum has under its numbers.
func (l lowerer) enumMembers(body cst.Node) *syntax.Node {
	members := l.Children(syntax.Object, body, l.enumMember).With(syntax.Namespace)
	isMember := map[string]bool{}
	for _, member := range members.Items {
		if member.Value.Contains(func(part *syntax.Node) bool { return part.Is(syntax.Name) && isMember[part.Text] }) {
			unknown := l.NewAt(syntax.Other, member.Value.Local.Outer) // the name would be looked for outside the enum
			unknown.Add(member.Value)
			member.Value = unknown
		}
		isMember[member.Head.Text] = true
	}
	if slices.ContainsFunc(members.Items, func(member *syntax.Node) bool { return !member.Value.Is(syntax.String) }) {
		members.Items = slices.Insert(members.Items, 0, l.unseenRest(body.Span().Start))
	}
	return members
}

func (l lowerer) enumMember(n cst.Node) *syntax.Node {
	if n.Type() != "enum_assignment" {
		return l.Pair(syntax.Entry, n, l.lower(n), l.New(syntax.Ordinal, n))
	}
	return l.Pair(syntax.Entry, n, l.lower(n.Field("name")), l.Wrap(n.Field("value"), l.lower(n.Field("value"))))
}

func (l lowerer) function(n cst.Node) *syntax.Node {
	function := l.New(syntax.Function, n)
	if strings.HasPrefix(n.Type(), "generator_") {
		function.With(syntax.Deferred)
	}
	l.Typed(function, l.lower(n.Field("type_parameters")))
	l.Typed(function, l.lower(n.Field("return_type")))
	if only := n.Field("parameter"); only.Exists() {
		function.Add(l.Pair(syntax.Parameter, only, l.target(only), nil))
	}
	for declared := range n.Field("parameters").Children() {
		if declared.Field("pattern").Type() != "this" {
			function.Add(l.parameter(declared))
		}
	}
	if body := n.Field("body"); body.Type() == "statement_block" {
		function.Value = l.block(body)
	} else {
		function.Value = l.Pair(syntax.Return, body, nil, l.lower(body))
	}
	return function
}

func (l lowerer) parameter(n cst.Node) *syntax.Node {
	pattern := n.Field("pattern")
	parameter := l.Pair(syntax.Parameter, n, l.target(pattern), l.lower(n.Field("value")))
	if parameter.Head.Is(syntax.Spread) {
		parameter.Text, parameter.Head = "*", parameter.Head.Value
	}
	if slices.ContainsFunc(n.Before(pattern), isParameterModifier) {
		parameter.With(syntax.Stored)
	}
	return l.Typed(parameter, l.lower(n.Field("type")))
}

func isParameterModifier(word string) bool {
	return slices.Contains([]string{"public", "protected", "private", "readonly", "override"}, word)
}

func (l lowerer) method(n cst.Node) *syntax.Node {
	method := named(n, l.function(n))
	modifiers := n.Before(n.Field("name"))
	if slices.Contains(modifiers, "static") {
		method.With(syntax.Static)
	}
	if slices.Contains(modifiers, "get") || slices.Contains(modifiers, "set") {
		method.With(syntax.Getter)
	}
	return method
}

func (l lowerer) class(n cst.Node) *syntax.Node {
	class := l.Pair(syntax.Class, n, l.New(syntax.List, cst.Node{}), l.New(syntax.List, cst.Node{}))
	for child := range n.Children() {
		switch child.Type() {
		case "decorator":
			class.Value.Add(l.lower(child.Child(0)))
		case "class_heritage":
			l.heritage(class, child)
		case "extends_type_clause", "type_parameters":
			l.Typed(class, l.lower(child))
		}
	}
	isDecorated := false
	for member := range n.Field("body").Children() {
		lowered := l.classMember(member)
		if isDecorated && lowered.Is(syntax.Function) {
			lowered.With(syntax.Decorated)
		}
		isDecorated = member.Type() == "decorator"
		class.Add(lowered)
	}
	return class
}

func (l lowerer) heritage(class *syntax.Node, n cst.Node) {
	for clause := range n.Children() {
		if clause.Type() == "extends_clause" {
			class.Head.Add(l.lower(clause.Field("value")))
			l.Typed(class, l.lower(clause.Field("type_arguments")))
		} else {
			l.Typed(class, l.lower(clause))
		}
	}
}

func (l lowerer) classMember(n cst.Node) *syntax.Node {
	switch n.Type() {
	case "method_definition":
		return l.method(n)
	case "public_field_definition", "property_signature":
		property := named(n, l.Pair(syntax.Property, n, nil, l.lower(n.Field("value"))))
		if slices.Contains(n.Before(n.Field("name")), "static") {
			property.With(syntax.Static)
		}
		if n.Child(0).Type() == "decorator" {
			property.With(syntax.Getter)
		}
		// No code outside the class can set a private field, so one that is optional starts as undefined.
		if isPrivateOptional := slices.Equal(n.Before(n.Field("type")), []string{"private", property.Text + "?"}); isPrivateOptional {
			property.With(syntax.StartsUndefined)
		}
		return l.Typed(property, l.lower(n.Field("type")))
	case "method_signature", "abstract_method_signature", "index_signature":
		return l.Typed(l.New(syntax.Block, n), l.Children(syntax.Other, n, l.lower))
	}
	return l.lower(n)
}
