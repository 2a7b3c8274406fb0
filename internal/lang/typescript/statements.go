package typescript

import (
	"strings"

	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/syntax/cst"
	"pulumi-k8s-ls/internal/text"
)

func (l lowerer) block(n cst.Node) *syntax.Node { return l.Children(syntax.Block, n, l.lower) }

func (l lowerer) statement(n cst.Node) *syntax.Node {
	switch n.Type() {
	case "statement_block":
		return l.block(n).With(syntax.Scoped)
	case "else_clause", "finally_clause":
		return l.block(n)
	case "expression_statement":
		return l.Discard(n, l.lower)
	case "empty_statement", "hash_bang_line":
		return nil
	case "type_alias_declaration":
		return named(n, l.Typed(l.New(syntax.Block, n), l.Children(syntax.Other, n, l.lower)))
	case "ambient_declaration", "function_signature":
		return l.Typed(l.New(syntax.Block, n), l.Children(syntax.Other, n, l.lower))
	case "import_statement":
		return l.importStatement(n)
	case "import_alias":
		return l.Pair(syntax.Assign, n, l.target(n.Child(0)), l.lower(n.Child(1))).With(syntax.Declares)
	case "export_statement":
		return l.export(n)
	case "lexical_declaration":
		return l.declarations(n, syntax.Declares)
	case "variable_declaration":
		return l.declarations(n, syntax.Hoisted)
	case "assignment_expression":
		return l.Pair(syntax.Assign, n, l.target(n.Field("left")), l.lower(n.Field("right")))
	case "augmented_assignment_expression":
		left, right := n.Field("left"), n.Field("right")
		return l.Operation(syntax.Assign, n, l.target(left), strings.TrimSuffix(cst.Operator(left, right), "="), l.lower(right))
	case "update_expression":
		return l.increment(n)
	case "return_statement":
		return l.Pair(syntax.Return, n, nil, l.lower(n.Child(0)))
	case "throw_statement":
		return l.Pair(syntax.Raise, n, nil, l.lower(n.Child(0)))
	case "break_statement":
		return l.Operation(syntax.Break, n, nil, n.Child(0).Text(), nil)
	case "continue_statement":
		return l.Operation(syntax.Continue, n, nil, n.Child(0).Text(), nil)
	case "labeled_statement":
		return l.Operation(syntax.Labeled, n, nil, n.Field("label").Text(), l.lower(n.Field("body")))
	case "if_statement":
		node := l.Pair(syntax.If, n, l.lower(n.Field("condition")), l.lower(n.Field("consequence")))
		node.Add(l.lower(n.Field("alternative")))
		return node
	case "switch_statement":
		return l.switchStatement(n)
	case "for_statement", "for_in_statement", "while_statement", "do_statement":
		return l.loop(n)
	case "try_statement":
		return l.attempt(n)
	}
	return l.definition(n)
}

func (l lowerer) declarations(n cst.Node, style syntax.Style) *syntax.Node {
	return l.Children(syntax.Block, n, func(declarator cst.Node) *syntax.Node {
		if declarator.Type() != "variable_declarator" {
			return l.lower(declarator)
		}
		if statement := l.requireStatement(n, declarator); statement != nil {
			return statement
		}
		assignment := l.Pair(syntax.Assign, declarator, l.target(declarator.Field("name")), l.value(declarator))
		return l.Typed(assignment.With(style), l.lower(declarator.Field("type")))
	})
}

// increment lowers i++ as i += 1, inside a node whose value is not known.
func (l lowerer) increment(n cst.Node) *syntax.Node {
	one := l.NewAt(syntax.Number, text.At(n.Span().End))
	one.Text = "1"
	operator := "-"
	if strings.Contains(n.Text(), "++") {
		operator = "+"
	}
	return l.Group(syntax.Other, n, l.Operation(syntax.Assign, n, l.target(n.Child(0)), operator, one))
}

func (l lowerer) target(n cst.Node) *syntax.Node {
	switch n.Type() {
	case "object_pattern":
		return l.Children(syntax.Object, n, l.patternEntry).With(syntax.InType)
	case "array_pattern":
		return l.array(n, l.target)
	case "rest_pattern":
		return l.Pair(syntax.Spread, n, nil, l.target(n.Child(0)))
	case "assignment_pattern", "object_assignment_pattern":
		return l.Pair(syntax.Default, n, l.target(n.Field("left")), l.lower(n.Field("right")))
	case "":
		return l.New(syntax.Other, n)
	}
	return l.lower(n)
}

func (l lowerer) patternEntry(n cst.Node) *syntax.Node {
	switch n.Type() {
	case "pair_pattern":
		return l.Pair(syntax.Entry, n, l.lower(n.Field("key")), l.target(n.Field("value")))
	case "shorthand_property_identifier_pattern":
		return l.Pair(syntax.Entry, n, l.Leaf(syntax.Word, n), l.target(n)).With(syntax.Shorthand)
	case "object_assignment_pattern":
		return l.Pair(syntax.Entry, n, l.Leaf(syntax.Word, n.Field("left")), l.target(n)).With(syntax.Shorthand)
	}
	return l.target(n)
}

func (l lowerer) switchStatement(n cst.Node) *syntax.Node {
	node := l.Pair(syntax.Switch, n, l.lower(n.Field("value")), nil)
	for clause := range n.Field("body").Children() {
		arm := l.Pair(syntax.Case, clause, nil, l.New(syntax.Block, clause))
		for child := range clause.Children() {
			if child.Role() == "value" {
				arm.Add(l.lower(child))
			} else {
				arm.Value.Add(l.lower(child))
			}
		}
		node.Add(arm)
	}
	return l.Group(syntax.Block, n, node).With(syntax.Scoped)
}

func (l lowerer) loop(n cst.Node) *syntax.Node {
	body := l.Group(syntax.Block, n.Field("body"), l.lower(n.Field("body")))
	if n.Type() == "for_in_statement" {
		return l.iteration(n, body)
	}
	loop := l.Pair(syntax.While, n, l.lower(n.Field("condition")), body)
	if n.Type() == "do_statement" {
		condition := n.Field("condition")
		goesOn := l.Pair(syntax.If, condition, loop.Head, l.New(syntax.Block, condition))
		goesOn.Add(l.New(syntax.Break, condition))
		loop.Head, loop.Value = nil, l.Pair(syntax.Round, n, goesOn, body)
	}
	if step := l.lower(n.Field("increment")); step != nil {
		loop.Value = l.Pair(syntax.Round, n, step, body)
	}
	return l.Group(syntax.Block, n, l.lower(n.Field("initializer")), loop).With(syntax.Scoped)
}

func (l lowerer) iteration(n cst.Node, body *syntax.Node) *syntax.Node {
	left, right := n.Field("left"), n.Field("right")
	loop := l.Pair(syntax.For, n, l.target(left), l.lower(right))
	switch keywords := strings.Join(n.Before(left), " "); {
	case strings.HasSuffix(keywords, "var"):
		loop.With(syntax.Hoisted)
	case !strings.HasSuffix(keywords, "("):
		loop.With(syntax.Declares)
	}
	if cst.Operator(left, right) == "in" {
		loop.With(syntax.OverKeys)
	}
	loop.Add(body)
	return loop
}

func (l lowerer) attempt(n cst.Node) *syntax.Node {
	node := l.Pair(syntax.Try, n, l.lower(n.Field("finalizer")), l.lower(n.Field("body")))
	if handler := n.Field("handler"); handler.Exists() {
		caught := l.Pair(syntax.Assign, handler, l.target(handler.Field("parameter")), l.New(syntax.Other, handler))
		node.Add(l.Group(syntax.Block, handler, caught.With(syntax.Declares), l.lower(handler.Field("body"))).With(syntax.Scoped))
	}
	return node
}
