package python

import (
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/syntax/cst"
)

func (l *lowerer) statement(n cst.Node) *syntax.Node {
	switch n.Type() {
	case "expression_statement":
		return l.Statement(n, l.lower)
	case "import_statement":
		l.importModules(n)
		return nil
	case "import_from_statement":
		l.importFrom(n)
		return nil
	case "block":
		defer l.EnterBlock(n)()
	case "assignment":
		return l.assignment(n)
	case "augmented_assignment":
		added := l.lower(n.Field("right"))
		l.noteExports(n.Field("left"), added)
		l.Aside(added)
		return l.store(n, n.Field("left"), nil)
	case "named_expression":
		l.Hoist(n.Field("name").Text(), nil)
		return l.Group(syntax.Other, n, l.lower(n.Field("value")))
	case "delete_statement", "as_pattern_target":
		return l.Children(syntax.Other, n, func(target cst.Node) *syntax.Node { return l.store(target, target, nil) })
	case "for_statement", "for_in_clause":
		return l.Children(syntax.Other, n, func(child cst.Node) *syntax.Node {
			if child.Role() == "left" {
				return l.store(child, child, nil)
			}
			return l.lower(child)
		})
	case "global_statement", "nonlocal_statement":
		for name := range n.Children() {
			l.DeclareOuter(name.Text())
		}
		return nil
	case "return_statement":
		return l.Pair(syntax.Return, n, nil, l.lower(n.Child(0)))
	case "if_statement", "elif_clause":
		return l.conditional(n)
	case "match_statement":
		return l.match(n)
	case "function_definition", "class_definition":
		return l.definition(n, l.New(syntax.List, cst.Node{}))
	case "decorated_definition":
		decorators := l.Children(syntax.List, n, func(child cst.Node) *syntax.Node {
			if child.Type() == "decorator" {
				return l.lower(child.Child(0))
			}
			return nil
		})
		return l.definition(n.Field("definition"), decorators)
	}
	return l.Children(syntax.Other, n, l.lower)
}

func (l *lowerer) assignment(n cst.Node) *syntax.Node {
	left, annotation := n.Field("left"), n.Field("type")
	value := l.lower(n.Field("right"))
	l.noteExports(left, value)
	if annotation.Exists() && l.InClass() {
		property := l.Pair(syntax.Property, n, l.annotation(annotation), value)
		property.Text = left.Text()
		// An annotated attribute is a dataclass's or a model's default, unless it says otherwise.
		if !strings.Contains(annotation.Text(), "Final") && !strings.Contains(annotation.Text(), "ClassVar") {
			value = nil
		}
		l.Declare(left.Text(), value)
		return property
	}
	if value == nil {
		return l.annotation(annotation)
	}
	assignment := l.store(n, left, value)
	assignment.Add(l.annotation(annotation))
	return assignment
}

// store gives a target a value, which is nil if it cannot be known.
func (l *lowerer) store(at, target cst.Node, value *syntax.Node) *syntax.Node {
	switch target.Type() {
	case "identifier":
		return l.Pair(syntax.Assign, at, l.Target(target, l.Declare(target.Text(), value)), value)
	case "attribute", "subscript":
		return l.Assign(at, l.lower(target), value)
	}
	values := []*syntax.Node{}
	if value.Is(syntax.List) && !strings.Contains(at.Text(), "*") {
		values = value.Items
	}
	unpacked := l.Group(syntax.Other, at, value)
	for part := range target.Children() {
		if len(values) > 0 && part.Type() == "identifier" && values[0].Is(syntax.String) {
			l.Declare(part.Text(), values[0])
		} else {
			unpacked.Add(l.store(part, part, nil))
		}
		values = values[min(1, len(values)):]
	}
	return unpacked
}

func (l *lowerer) conditional(n cst.Node) *syntax.Node {
	node := l.Pair(syntax.If, n, nil, nil)
	for child := range n.Children() {
		switch lowered := l.lower(child); child.Role() {
		case "condition":
			node.Head = lowered
		case "consequence":
			node.Value = lowered
		default:
			node.Add(lowered)
		}
	}
	return node
}

func (l *lowerer) match(n cst.Node) *syntax.Node {
	subjects := l.New(syntax.List, n)
	for child := range n.Children() {
		if child.Role() == "subject" {
			subjects.Add(l.lower(child))
		}
	}
	node := l.Children(syntax.Switch, n.Field("body"), func(clause cst.Node) *syntax.Node {
		if clause.Type() != "case_clause" {
			return l.lower(clause)
		}
		patterns := l.New(syntax.List, clause)
		for child := range clause.Children() {
			if child.Type() == "case_pattern" {
				patterns.Add(l.pattern(child))
			}
		}
		arm := l.Group(syntax.Case, clause, single(patterns))
		arm.Value = l.Group(syntax.Other, clause, l.lower(clause.Field("guard")), l.lower(clause.Field("consequence")))
		return arm
	})
	node.Head = single(subjects)
	return node
}

// single unwraps a list of one: `match a` has a subject, `match a, b` a tuple.
func single(list *syntax.Node) *syntax.Node {
	if len(list.Items) == 1 {
		return list.Items[0]
	}
	return list
}

func (l *lowerer) pattern(n cst.Node) *syntax.Node {
	switch n.Type() {
	case "case_pattern":
		return l.Wrap(n, l.pattern(n.Child(0)))
	case "", "string", "concatenated_string":
		return l.lower(n)
	case "union_pattern":
		return l.Children(syntax.Choice, n, l.pattern)
	case "tuple_pattern", "list_pattern":
		return single(l.Children(syntax.List, n, l.pattern))
	case "dict_pattern":
		object := l.New(syntax.Object, n)
		object.Style |= syntax.InType // a pattern describes objects, and is none
		var key *syntax.Node
		for child := range n.Children() {
			if lowered := l.pattern(child); child.Role() == "value" && key != nil {
				object.Add(l.Pair(syntax.Entry, child, key, lowered))
			} else {
				key = lowered
			}
		}
		return object
	case "dotted_name", "identifier":
		if n.Child(1).Exists() {
			return l.Group(syntax.Other, n, l.Dotted(n.Span()))
		}
		l.Declare(n.Text(), nil)
		return l.New(syntax.Other, n)
	case "class_pattern":
		return l.Children(syntax.Other, n, func(child cst.Node) *syntax.Node {
			if child.Type() == "dotted_name" {
				return l.Dotted(child.Span())
			}
			return l.pattern(child)
		})
	case "keyword_pattern":
		return l.Group(syntax.Other, n, l.Leaf(syntax.Word, n.Child(0)), l.pattern(n.Child(1)))
	}
	return l.Children(syntax.Other, n, l.pattern)
}

func (l *lowerer) definition(n cst.Node, decorators *syntax.Node) *syntax.Node {
	var node *syntax.Node
	if n.Type() == "class_definition" {
		node = l.class(n)
		node.Value = decorators
	} else {
		static := slices.ContainsFunc(decorators.Items, func(d *syntax.Node) bool { return d.Text == "staticmethod" })
		node = l.function(n, l.InClass() && !static)
		l.Aside(decorators)
	}
	l.Aside(l.annotation(n.Field("type_parameters")))
	node.Text = n.Field("name").Text()
	l.Declare(node.Text, node)
	return node
}

func (l *lowerer) class(n cst.Node) *syntax.Node {
	bases := l.Children(syntax.List, n.Field("superclasses"), l.lower)
	defer l.Enter(syntax.ClassScope)()
	defer l.EnterBlock(n)()
	class := l.Children(syntax.Class, n.Field("body"), l.lower)
	class.Span, class.Outer, class.Head = n.Span(), n.Span(), bases
	return class
}

func (l *lowerer) function(n cst.Node, isMethod bool) *syntax.Node {
	function := l.Pair(syntax.Function, n, l.annotation(n.Field("return_type")), nil)
	var names []string
	for parameter := range n.Field("parameters").Children() {
		// Defaults and annotations belong to the scope outside.
		function.Add(l.Group(syntax.Parameter, parameter, l.annotation(parameter.Field("type")), l.lower(parameter.Field("value"))))
		for parameter.Exists() && parameter.Type() != "identifier" {
			parameter = parameter.Child(0)
		}
		names = append(names, parameter.Text())
	}
	defer l.Enter(syntax.FunctionScope)()
	if slices.Contains(names, l.Receiver()) {
		l.SetReceiver("")
	}
	if isMethod && len(names) > 0 {
		l.SetReceiver(names[0])
		names, function.Items = names[1:], function.Items[1:]
	}
	for i, name := range names {
		l.Declare(name, function.Items[i])
	}
	function.Value = l.lower(n.Field("body"))
	if n.Type() == "lambda" {
		function.Value = l.Pair(syntax.Return, n, nil, function.Value)
	}
	return function
}
