package typescript

import (
	"strings"

	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/syntax/cst"
	"pulumi-k8s-ls/internal/text"
)

type lowerer struct{ *syntax.Builder }

func (l lowerer) lower(n cst.Node) *syntax.Node {
	switch n.Type() {
	case "":
		return nil
	case "identifier", "type_identifier", "shorthand_property_identifier_pattern":
		return l.Leaf(syntax.Name, n)
	case "property_identifier", "private_property_identifier":
		return l.Leaf(syntax.Word, n)
	case "string", "template_string":
		return l.string(n)
	case "number":
		return l.Leaf(syntax.Number, n)
	case "true", "false":
		return l.Leaf(syntax.Bool, n)
	case "null", "undefined":
		return l.New(syntax.Null, n)
	case "this":
		return l.New(syntax.Self, n)
	case "super":
		return l.New(syntax.Super, n)
	case "jsx_text":
		return l.New(syntax.Prose, n)
	case "parenthesized_expression", "non_null_expression", "await_expression", "computed_property_name",
		"as_expression", "satisfies_expression":
		if n.Child(0).Type() == "ERROR" || n.Child(1).Type() == "ERROR" {
			break
		}
		l.Aside(l.lower(n.Child(1)))
		return l.Wrap(n, l.lower(n.Child(0)))
	case "type_assertion":
		l.Aside(l.lower(n.Child(0)))
		return l.Wrap(n, l.lower(n.Child(1)))
	case "literal_type":
		literal := l.Wrap(n, l.lower(n.Child(0)))
		literal.Style |= syntax.InType
		return literal
	case "member_expression", "nested_identifier":
		if value, cast := l.splitCast(n); cast != nil {
			l.Aside(cast)
			return l.Wrap(n, l.lower(value))
		}
		return l.Pair(syntax.Member, n, l.lower(n.Field("object")), l.Leaf(syntax.Word, n.Field("property")))
	case "nested_type_identifier":
		return l.Pair(syntax.Member, n, l.lower(n.Field("module")), l.Leaf(syntax.Word, n.Field("name")))
	case "subscript_expression":
		return l.Pair(syntax.Member, n, l.lower(n.Field("object")), l.lower(n.Field("index")))
	case "call_expression", "new_expression":
		return l.Unit(n, l.call)
	case "object":
		return l.Unit(n, l.object)
	case "spread_element":
		return l.Pair(syntax.Spread, n, nil, l.lower(n.Child(0)))
	case "array":
		return l.Children(syntax.List, n, l.lower)
	case "ternary_expression":
		choice := l.Group(syntax.Choice, n, l.lower(n.Field("consequence")), l.lower(n.Field("alternative")))
		choice.Head = l.lower(n.Field("condition"))
		return choice
	case "unary_expression":
		if n.Child(0).Type() == "number" && strings.HasPrefix(n.Text(), "-") {
			return l.Leaf(syntax.Number, n)
		}
		if strings.HasPrefix(n.Text(), "delete") {
			return l.Assign(n, l.lower(n.Child(0)), nil)
		}
	case "binary_expression":
		return l.binary(n)
	case "arrow_function", "function_expression", "generator_function":
		return l.function(n)
	}
	return l.statement(n)
}

// splitCast undoes a slip of the grammar, which reads `x as a.b.c` as `(x as a.b).c`.
func (l lowerer) splitCast(n cst.Node) (value cst.Node, cast *syntax.Node) {
	switch n.Type() {
	case "as_expression", "satisfies_expression":
		return n.Child(0), l.lower(n.Child(1))
	case "member_expression":
		if value, cast = l.splitCast(n.Child(0)); cast != nil {
			start := cast.Span.Start
			cast = l.Pair(syntax.Member, n, cast, l.Leaf(syntax.Word, n.Field("property")))
			cast.Span.Start, cast.Outer.Start = start, start
		}
	}
	return value, cast
}

func (l lowerer) entry(n cst.Node) *syntax.Node {
	switch n.Type() {
	case "pair":
		key, value := l.lower(n.Field("key")), l.lower(n.Field("value"))
		for child := range n.Children() {
			if child.Type() == "ERROR" { // a value that a syntax error runs into cannot be known
				value = l.Group(syntax.Other, n, l.lower(child), value)
			}
		}
		if value == nil {
			value = l.NewAt(syntax.Other, text.At(n.Span().End))
		}
		return l.Pair(syntax.Entry, n, key, value)
	case "shorthand_property_identifier":
		entry := l.Pair(syntax.Entry, n, l.Leaf(syntax.Word, n), l.Leaf(syntax.Name, n))
		entry.Style |= syntax.Shorthand
		return entry
	case "method_definition":
		return l.Pair(syntax.Entry, n, l.lower(n.Field("name")), l.function(n))
	}
	return l.lower(n)
}

func (l lowerer) string(n cst.Node) *syntax.Node {
	var holes []syntax.Hole
	for child := range n.Children() {
		if child.Type() == "template_substitution" {
			holes = append(holes, syntax.Hole{Span: child.Span(), Value: l.Wrap(child, l.lower(child.Child(0)))})
		}
	}
	return l.Template(n, text.Span{Start: n.Span().Start + 1, End: n.Span().End - 1}, 0, holes)
}

func (l lowerer) object(n cst.Node) *syntax.Node { return l.Children(syntax.Object, n, l.entry) }

func (l lowerer) call(n cst.Node) *syntax.Node {
	function, arguments := n.Child(0), n.Field("arguments")
	l.Aside(l.lower(n.Field("type_arguments")))
	call := l.Pair(syntax.Call, n, l.lower(function), nil)
	if arguments.Type() == "template_string" {
		if tag := call.Callee(); tag == "interpolate" {
			l.Aside(call.Head)
			return l.Wrap(n, l.string(arguments))
		}
		call.Add(l.string(arguments))
		return call
	}
	for argument := range arguments.Children() {
		call.Add(l.lower(argument))
	}
	first := call.Argument(0)
	switch name := function.Text(); {
	case first == nil:
	case (name == "require" || name == "import") && first.Is(syntax.String):
		return l.Pair(syntax.Module, n, nil, first)
	case name == "Object.assign":
		l.Aside(call.Head)
		return l.Merge(n, call.Items...)
	case name == "Object.freeze" || name == "__importStar":
		l.Aside(call.Head)
		return l.Wrap(n, first)
	case len(call.Items) == 1 && call.Head.Is(syntax.Member) && (call.Head.Text == "includes" || call.Head.Text == "has"):
		comparison := l.Pair(syntax.Compare, n, first, call.Head.Head)
		comparison.Text = "in"
		return comparison
	}
	return call
}

func (l lowerer) binary(n cst.Node) *syntax.Node {
	if n.Child(2).Exists() {
		return l.Children(syntax.Other, n, l.lower)
	}
	left, right := l.lower(n.Child(0)), l.lower(n.Child(1))
	switch operator := cst.Operator(n.Child(0), n.Child(1)); operator {
	case "+":
		return l.Group(syntax.Join, n, left, right)
	case "&&":
		return l.Group(syntax.And, n, left, right)
	case "||", "??":
		return l.Group(syntax.Choice, n, left, right)
	case "==", "===", "!=", "!==":
		comparison := l.Pair(syntax.Compare, n, left, right)
		comparison.Text = operator[:2]
		return comparison
	}
	return l.Group(syntax.Other, n, left, right)
}
