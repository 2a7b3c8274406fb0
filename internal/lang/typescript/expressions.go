package typescript

import (
	"cmp"
	"strings"

	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/syntax/cst"
	"pulumi-k8s-ls/internal/text"
)

type lowerer struct{ *syntax.Builder }

func (l lowerer) lower(n cst.Node) *syntax.Node {
	if mayExtendType(n) {
		if cast := l.longCast(n); cast != nil {
			return cast
		}
	}
	switch n.Type() {
	case "":
		return nil
	case "identifier":
		if strings.HasPrefix(n.Text(), importCall) {
			return l.hiddenImport(n)
		}
		return l.Leaf(syntax.Name, n)
	case "type_identifier", "shorthand_property_identifier_pattern":
		return l.Leaf(syntax.Name, n)
	case "property_identifier", "private_property_identifier", "statement_identifier":
		return l.Leaf(syntax.Word, n)
	case "string", "template_string":
		return l.string(n)
	case "number":
		return l.Leaf(syntax.Number, n)
	case "true", "false":
		return l.Leaf(syntax.Bool, n)
	case "null", "undefined":
		return l.Leaf(syntax.Null, n)
	case "this":
		return l.New(syntax.Self, n)
	case "super":
		return l.New(syntax.Super, n)
	case "jsx_text":
		return l.New(syntax.Prose, n)
	case "jsx_element":
		return l.markup(n)
	case "parenthesized_expression", "non_null_expression", "await_expression", "computed_property_name",
		"as_expression", "satisfies_expression":
		if n.Child(0).Type() != "ERROR" && n.Child(1).Type() != "ERROR" {
			return l.Typed(l.Wrap(n, l.lower(n.Child(0))), l.lower(n.Child(1)))
		}
	case "type_assertion":
		return l.Typed(l.Wrap(n, l.lower(n.Child(1))), l.lower(n.Child(0)))
	case "literal_type":
		return l.Wrap(n, l.lower(n.Child(0))).With(syntax.InType)
	case "member_expression", "nested_identifier":
		return optional(n, l.Pair(syntax.Member, n, l.lower(n.Field("object")), l.Leaf(syntax.Word, n.Field("property"))))
	case "nested_type_identifier":
		return l.Pair(syntax.Member, n, l.lower(n.Field("module")), l.Leaf(syntax.Word, n.Field("name")))
	case "subscript_expression":
		return optional(n, l.Pair(syntax.Member, n, l.lower(n.Field("object")), l.lower(n.Field("index"))).With(syntax.Subscript))
	case "call_expression":
		return l.regroupedCall(n)
	case "new_expression":
		return l.call(n, n.Child(0)).With(syntax.Fresh)
	case "object":
		return l.Children(syntax.Object, n, l.entry)
	case "spread_element":
		return l.Pair(syntax.Spread, n, nil, l.lower(n.Child(0)))
	case "array":
		return l.array(n, l.lower)
	case "ternary_expression":
		choice := l.Group(syntax.Choice, n, l.lower(n.Field("consequence")), l.lower(n.Field("alternative")))
		choice.Head = l.lower(n.Field("condition"))
		return choice
	case "unary_expression":
		return l.unary(n, l.lower)
	case "binary_expression":
		return l.binary(n, l.lower)
	case "arrow_function":
		return l.function(n).With(syntax.Lexical)
	case "function_expression", "generator_function":
		return l.function(n)
	case "yield_expression":
		return l.Operation(syntax.Return, n, nil, syntax.Yield, l.lower(n.Child(0)))
	}
	return l.statement(n)
}

func optional(n cst.Node, node *syntax.Node) *syntax.Node {
	if n.Child(1).Type() == "optional_chain" {
		node.With(syntax.Optional)
	}
	return node
}

// array gives each place that is left out, as in [, b], an item that is not known and binds nothing.
func (l lowerer) array(n cst.Node, lower func(cst.Node) *syntax.Node) *syntax.Node {
	list := l.New(syntax.List, n)
	done, separators := n.Span().Start, 0
	for child := range n.Children() {
		between := l.Source()[done:child.Span().Start]
		if strings.Count(between, ",") > separators {
			for range strings.Count(cst.WithoutComments(between), ",") - separators {
				list.Add(l.NewAt(syntax.Other, text.At(done)))
			}
		}
		list.Add(lower(child))
		done, separators = child.Span().End, 1
	}
	return list
}

func (l lowerer) entry(n cst.Node) *syntax.Node {
	switch n.Type() {
	case "pair":
		key, value := l.lower(n.Field("key")), l.value(n)
		if value == nil {
			value = l.NewAt(syntax.Other, text.At(n.Span().End))
		}
		return l.Pair(syntax.Entry, n, key, value)
	case "shorthand_property_identifier":
		return l.Pair(syntax.Entry, n, l.Leaf(syntax.Word, n), l.Leaf(syntax.Name, n)).With(syntax.Shorthand)
	case "method_definition":
		return l.Pair(syntax.Entry, n, l.lower(n.Field("name")), l.method(n))
	}
	return l.lower(n)
}

// value lowers the value of an entry or a declarator. One that a syntax error runs into cannot be known.
func (l lowerer) value(owner cst.Node) *syntax.Node {
	value := l.lower(owner.Field("value"))
	for child := range owner.Children() {
		if child.Type() == "ERROR" {
			value = l.Group(syntax.Other, owner, l.lower(child), value)
		}
	}
	return value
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

func (l lowerer) call(n, function cst.Node) *syntax.Node {
	arguments := n.Field("arguments")
	call := l.Typed(l.Pair(syntax.Call, n, l.lower(function), nil), l.lower(n.Field("type_arguments")))
	if arguments.Type() == "template_string" {
		if call.Callee() == "interpolate" {
			return l.BuiltIn(l.Wrap(n, l.string(arguments).With(syntax.Deferred)), call.Head)
		}
		call.With(syntax.Formatted).Add(l.string(arguments))
		call.Add(l.unseenRest(arguments.Span().End)) // the values of the holes
		return call
	}
	if strings.Contains(l.Source()[function.Span().End:max(function.Span().End, arguments.Span().Start)], "?.") {
		call.With(syntax.Optional)
	}
	for argument := range arguments.Children() {
		call.Add(l.lower(argument))
	}
	first := call.Argument(0)
	switch name := function.Text(); {
	case first == nil:
	case (name == "require" || name == "import") && first.Is(syntax.String):
		return l.Pair(syntax.Module, n, nil, first)
	case name == "__importStar":
		return l.Typed(l.Wrap(n, first), call.Head)
	case call.Callee() == "__exportStar" || call.Callee() == "lazyLoad":
		return cmp.Or(l.compiledReexport(n, call), call)
	}
	return call
}

// unseenRest stands for any further arguments or entries, which are not written.
func (l lowerer) unseenRest(offset int) *syntax.Node {
	spread := l.NewAt(syntax.Spread, text.At(offset))
	spread.Value = l.NewAt(syntax.Other, text.At(offset))
	return spread
}

func (l lowerer) unary(n cst.Node, lower func(cst.Node) *syntax.Node) *syntax.Node {
	operand := n.Child(0)
	switch operator := strings.Join(n.Before(operand), ""); {
	case operator == "-" && operand.Type() == "number":
		return l.Leaf(syntax.Number, n)
	case operator == "!":
		return l.Pair(syntax.Not, n, nil, lower(operand))
	case operator == "delete":
		return l.Pair(syntax.Delete, n, nil, lower(operand))
	default:
		return l.Operation(syntax.Binary, n, nil, operator, lower(operand))
	}
}

func (l lowerer) binary(n cst.Node, lowerRight func(cst.Node) *syntax.Node) *syntax.Node {
	if n.Child(2).Exists() {
		return l.Children(syntax.Other, n, l.lower)
	}
	left, right := l.lower(n.Child(0)), lowerRight(n.Child(1))
	if isMisgrouped(n) {
		return l.Group(syntax.Other, n, left, right)
	}
	switch operator := operatorOf(n); operator {
	case "+":
		return l.Group(syntax.Join, n, left, right).With(syntax.Sum)
	case "&&":
		return l.Pair(syntax.And, n, left, right)
	case "||", "??":
		return l.Operation(syntax.Or, n, left, operator, right)
	case "===", "!==":
		return l.Operation(syntax.Compare, n, left, operator[:2], right)
	case "==", "!=":
		return l.Operation(syntax.Compare, n, left, operator, right).With(syntax.Converts)
	case "in":
		return l.Operation(syntax.Compare, n, left, operator, right).With(syntax.OverKeys)
	case "<", "<=", ">", ">=":
		return l.Operation(syntax.Compare, n, left, operator, right)
	default:
		return l.Operation(syntax.Binary, n, left, operator, right)
	}
}
