package typescript

import (
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/syntax/cst"
	"pulumi-k8s-ls/internal/text"
)

func (l lowerer) statement(n cst.Node) *syntax.Node {
	switch n.Type() {
	case "expression_statement":
		return l.Statement(n, l.lower)
	case "import_statement":
		l.importStatement(n)
		return nil
	case "import_alias":
		return l.declare(n, n.Child(0), l.lower(n.Child(1)), l.Declare)
	case "export_statement":
		return l.export(n)
	case "lexical_declaration":
		return l.declarations(n, n, l.Declare)
	case "variable_declaration":
		return l.declarations(n, n, l.Hoist)
	case "assignment_expression":
		return l.Assign(n, l.lower(n.Field("left")), l.lower(n.Field("right")))
	case "augmented_assignment_expression", "update_expression":
		l.Aside(l.lower(n.Field("right")))
		return l.Assign(n, l.lower(n.Child(0)), nil)
	case "export_specifier":
		l.Leaf(syntax.Name, n.Field("name")) // a use that no edit may respell
		l.Export(n.Field("name").Text())
		return nil
	case "jsx_element":
		return l.markup(n)
	case "statement_block", "for_statement":
		defer l.EnterBlock(n)()
		defer l.Enter(syntax.BlockScope)()
	case "for_in_statement", "catch_clause":
		defer l.Enter(syntax.BlockScope)()
		return l.Children(syntax.Other, n, func(child cst.Node) *syntax.Node {
			if role := child.Role(); role == "left" || role == "parameter" {
				return l.declare(child, child, nil, l.Declare)
			}
			return l.lower(child)
		})
	case "return_statement":
		return l.Pair(syntax.Return, n, nil, l.lower(n.Child(0)))
	case "if_statement":
		node := l.Pair(syntax.If, n, l.lower(n.Field("condition")), l.lower(n.Field("consequence")))
		node.Add(l.lower(n.Field("alternative")))
		return node
	case "switch_statement":
		return l.switchStatement(n)
	case "function_declaration", "generator_function_declaration":
		return l.named(n, l.function(n))
	case "class_declaration", "abstract_class_declaration":
		return l.named(n, l.class(n))
	case "class", "interface_declaration":
		return l.class(n)
	case "enum_declaration":
		return l.named(n, l.members(n, syntax.MemberScope))
	case "internal_module", "module":
		return l.named(n, l.members(n, syntax.FunctionScope))
	}
	return l.Children(syntax.Other, n, l.lower)
}

func (l lowerer) named(n cst.Node, node *syntax.Node) *syntax.Node {
	node.Text = n.Field("name").Text()
	l.Declare(node.Text, node)
	return node
}

func (l lowerer) export(n cst.Node) *syntax.Node {
	if n.Field("source").Exists() {
		return nil
	}
	declaration := n.Field("declaration")
	if declaration.Type() != "lexical_declaration" && declaration.Type() != "variable_declaration" {
		return l.Children(syntax.Other, n, l.lower)
	}
	for declarator := range declaration.Children() {
		l.exportAll(declarator.Field("name"))
	}
	return l.Group(syntax.Other, n, l.declarations(declaration, n, l.Declare))
}

// exportAll exports a name, or those in a pattern.
func (l lowerer) exportAll(target cst.Node) {
	if target.Type() == "identifier" || target.Type() == "shorthand_property_identifier_pattern" {
		l.Export(target.Text())
	}
	for part := range target.Children() {
		l.exportAll(part)
	}
}

// markup lowers an element, with the white space between its children as prose.
func (l lowerer) markup(n cst.Node) *syntax.Node {
	element, done := l.New(syntax.Other, n), n.Span().Start
	for child := range n.Children() {
		if gap := (text.Span{Start: done, End: child.Span().Start}); gap.Len() > 0 {
			element.Add(l.NewAt(syntax.Prose, gap))
		}
		element.Add(l.lower(child))
		done = child.Span().End
	}
	return element
}

type binder func(name string, value *syntax.Node) *syntax.Binding

func (l lowerer) declarations(n, whole cst.Node, bind binder) *syntax.Node {
	return l.Children(syntax.Other, n, func(declarator cst.Node) *syntax.Node {
		if declarator.Type() != "variable_declarator" {
			return l.lower(declarator)
		}
		if l.requireStatement(n, declarator, whole.Span()) {
			return nil
		}
		for child := range declarator.Children() {
			if child.Type() == "ERROR" {
				l.Aside(l.lower(child))
			}
		}
		assignment := l.declare(declarator, declarator.Field("name"), l.lower(declarator.Field("value")), bind)
		assignment.Add(l.lower(declarator.Field("type")))
		return assignment
	})
}

// declare binds a name or a pattern to a value, which is nil if it cannot be known.
func (l lowerer) declare(at, target cst.Node, value *syntax.Node, bind binder) *syntax.Node {
	if target.Type() == "identifier" {
		return l.Pair(syntax.Assign, at, l.Target(target, bind(target.Text(), value)), value)
	}
	l.destructure(target, value, bind)
	return l.Pair(syntax.Assign, at, l.New(syntax.Other, target), value)
}

func (l lowerer) destructure(pattern cst.Node, value *syntax.Node, bind binder) {
	member := func(key cst.Node) *syntax.Node {
		if value == nil {
			return nil
		}
		node := l.Pair(syntax.Member, key, value, l.Leaf(syntax.Word, key))
		node.Style |= syntax.Destructured
		return node
	}
	switch pattern.Type() {
	case "identifier":
		bind(pattern.Text(), value)
	case "shorthand_property_identifier_pattern":
		bind(pattern.Text(), member(pattern))
	case "pair_pattern":
		l.destructure(pattern.Field("value"), member(pattern.Field("key")), bind)
	case "object_assignment_pattern", "assignment_pattern":
		l.Aside(l.lower(pattern.Field("right")))
		l.destructure(pattern.Field("left"), nil, bind)
	default:
		if pattern.Type() != "object_pattern" {
			value = nil
		}
		for part := range pattern.Children() {
			l.destructure(part, value, bind)
		}
	}
}

func (l lowerer) switchStatement(n cst.Node) *syntax.Node {
	subject := l.lower(n.Field("value"))
	defer l.Enter(syntax.BlockScope)()
	var shared bool // the case before falls through into this one
	node := l.Children(syntax.Switch, n.Field("body"), func(clause cst.Node) *syntax.Node {
		defer l.EnterBlock(clause)()
		arm := l.Pair(syntax.Case, clause, nil, l.New(syntax.Other, clause))
		if shared {
			arm.Add(l.New(syntax.Other, clause))
		}
		shared = true
		for child := range clause.Children() {
			if child.Role() == "value" {
				arm.Add(l.lower(child))
				continue
			}
			arm.Value.Add(l.lower(child))
			shared = child.Type() != "break_statement" && child.Type() != "return_statement" && child.Type() != "statement_block"
		}
		return arm
	})
	node.Head = subject
	return node
}

func (l lowerer) function(n cst.Node) *syntax.Node {
	defer l.Enter(syntax.FunctionScope)()
	defer l.EnterBlock(n)()
	l.Aside(l.lower(n.Field("type_parameters")))
	function := l.Pair(syntax.Function, n, l.lower(n.Field("return_type")), nil)
	if only := n.Field("parameter"); only.Exists() {
		function.Add(l.New(syntax.Parameter, only))
		l.Declare(only.Text(), function.Items[0])
	}
	for declared := range n.Field("parameters").Children() {
		parameter := l.Group(syntax.Parameter, declared, l.lower(declared.Field("type")), l.lower(declared.Field("value")))
		l.destructure(declared.Field("pattern"), parameter, l.Declare)
		function.Add(parameter)
	}
	body := n.Field("body")
	if body.Type() == "statement_block" {
		function.Value = l.Children(syntax.Other, body, l.lower)
	} else {
		function.Value = l.Pair(syntax.Return, body, nil, l.lower(body))
	}
	return function
}

func (l lowerer) class(n cst.Node) *syntax.Node {
	bases, decorators := l.New(syntax.List, cst.Node{}), l.New(syntax.List, cst.Node{})
	for child := range n.Children() {
		switch child.Type() {
		case "decorator":
			decorators.Add(l.lower(child.Child(0)))
		case "class_heritage":
			for clause := range child.Children() {
				if clause.Type() == "extends_clause" {
					bases.Add(l.lower(clause.Field("value")))
				} else {
					l.Aside(l.lower(clause))
				}
			}
		case "extends_type_clause", "type_parameters":
			l.Aside(l.lower(child))
		}
	}
	class := l.members(n, syntax.MemberScope)
	class.Head, class.Value = bases, decorators
	return class
}

// members lowers the body of a class, an interface, an enum or a namespace.
func (l lowerer) members(n cst.Node, scope syntax.ScopeKind) *syntax.Node {
	defer l.Enter(scope)()
	defer l.EnterBlock(n)()
	class := l.Children(syntax.Class, n.Field("body"), func(member cst.Node) *syntax.Node {
		switch member.Type() {
		case "method_definition":
			return l.named(member, l.function(member))
		case "public_field_definition", "property_signature", "enum_assignment":
			property := l.Pair(syntax.Property, member, l.lower(member.Field("type")), l.lower(member.Field("value")))
			if property.Text = member.Field("name").Text(); property.Value != nil {
				l.Declare(property.Text, property.Value)
			}
			return property
		}
		return l.lower(member)
	})
	class.Span, class.Outer = n.Span(), n.Span()
	class.Head, class.Value = l.New(syntax.List, cst.Node{}), l.New(syntax.List, cst.Node{})
	return class
}
