package python

import (
	"strings"

	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/syntax/cst"
)

func (l lowerer) match(n cst.Node) *syntax.Node {
	subjects := l.New(syntax.List, n)
	for child := range n.Children() {
		if child.Role() == "subject" {
			subjects.Add(l.lower(child))
		}
	}
	node := l.Children(syntax.Switch, n.Field("body"), l.matchCase).With(syntax.Scoped)
	node.Head, node.Local = l.single(subjects), subjects.Local
	return node
}

func (l lowerer) matchCase(clause cst.Node) *syntax.Node {
	if clause.Type() != "case_clause" {
		return l.lower(clause)
	}
	patterns := l.New(syntax.List, clause).With(syntax.InType)
	for child := range clause.Children() {
		if child.Type() == "case_pattern" {
			patterns.Add(l.pattern(child))
		}
	}
	arm := l.Pair(syntax.Case, clause, l.lower(clause.Field("guard").Child(0)), l.block(clause.Field("consequence")))
	arm.Add(l.single(patterns))
	return arm
}

// single unwraps a list of one: `match a` has a subject, `match a,` a tuple.
func (l lowerer) single(list *syntax.Node) *syntax.Node {
	if len(list.Items) == 1 && !strings.HasPrefix(strings.TrimSpace(l.Source()[list.Items[0].Local.Outer.End:]), ",") {
		return list.Items[0]
	}
	return list
}

func (l lowerer) pattern(n cst.Node) *syntax.Node {
	switch n.Type() {
	case "case_pattern":
		if n.Text() == "_" {
			return l.Leaf(syntax.Name, n).With(syntax.Hoisted)
		}
		if strings.HasPrefix(n.Text(), "-") {
			return l.Leaf(syntax.Number, n)
		}
		return l.Wrap(n, l.pattern(n.Child(0)))
	case "", "string", "concatenated_string", "integer", "float", "true", "false", "none":
		return l.lower(n)
	case "union_pattern":
		return l.Children(syntax.Choice, n, func(way cst.Node) *syntax.Node { return l.signed(n, way) })
	case "tuple_pattern":
		return l.single(l.Children(syntax.List, n, l.pattern).With(syntax.InType))
	case "list_pattern":
		return l.Children(syntax.List, n, l.pattern).With(syntax.InType)
	case "dict_pattern":
		return l.dictionaryPattern(n)
	case "dotted_name", "identifier":
		if n.Child(1).Exists() {
			return l.Dotted(n.Span())
		}
		return l.Leaf(syntax.Name, n).With(syntax.Hoisted)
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

// signed lowers a part of a pattern, to which the grammar does not count its minus sign.
func (l lowerer) signed(whole, part cst.Node) *syntax.Node {
	if isNumber := part.Type() == "integer" || part.Type() == "float"; isNumber && strings.HasSuffix(strings.Join(whole.Before(part), ""), "-") {
		return l.New(syntax.Other, part)
	}
	return l.pattern(part)
}

func (l lowerer) dictionaryPattern(n cst.Node) *syntax.Node {
	object := l.New(syntax.Object, n).With(syntax.InType)
	var key *syntax.Node
	for child := range n.Children() {
		switch lowered := l.signed(n, child); {
		case child.Role() == "value" && key != nil:
			object.Add(l.Pair(syntax.Entry, child, key, lowered))
		case child.Type() == "splat_pattern":
			object.Add(lowered)
		default:
			key = lowered
		}
	}
	return object
}
