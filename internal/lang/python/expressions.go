package python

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
	case "identifier":
		return l.Leaf(syntax.Name, n)
	case "string":
		return l.string(n)
	case "concatenated_string":
		return l.Children(syntax.Join, n, l.lower)
	case "integer", "float":
		return l.Leaf(syntax.Number, n)
	case "true", "false":
		return l.Operation(syntax.Bool, n, nil, n.Type(), nil)
	case "none":
		return l.New(syntax.Null, n)
	case "parenthesized_expression", "type", "await":
		if n.Broken() {
			return l.Children(syntax.Other, n, l.lower)
		}
		return l.Wrap(n, l.lower(n.Child(0)))
	case "attribute":
		return withStarLifted(l.Pair(syntax.Member, n, l.lower(n.Field("object")), l.Leaf(syntax.Word, n.Field("attribute"))))
	case "slice":
		return l.slice(n)
	case "subscript":
		return withStarLifted(l.subscript(n))
	case "call":
		return withStarLifted(l.call(n))
	case "dictionary":
		return l.Children(syntax.Object, n, l.lower)
	case "pair":
		return l.Pair(syntax.Entry, n, l.key(n.Field("key")), l.value(n))
	case "keyword_argument":
		return l.Pair(syntax.Entry, n, l.Leaf(syntax.Word, n.Field("name")), l.value(n)).With(syntax.Keywords)
	case "list_splat", "dictionary_splat":
		return l.Pair(syntax.Spread, n, nil, l.lower(n.Child(0)))
	case "list":
		return l.Children(syntax.List, n, l.lower)
	case "tuple", "expression_list":
		return l.Children(syntax.List, n, l.lower).With(syntax.Tuple)
	case "set":
		return l.Children(syntax.List, n, l.lower).With(syntax.Unordered)
	case "list_comprehension", "dictionary_comprehension":
		return l.comprehension(n)
	case "generator_expression":
		return l.comprehension(n).With(syntax.Deferred)
	case "set_comprehension":
		return l.comprehension(n).With(syntax.Unordered)
	case "conditional_expression":
		return l.choice(n)
	case "not_operator":
		return l.Pair(syntax.Not, n, nil, l.lower(n.Child(0)))
	case "unary_operator":
		if isSignedNumber(n) {
			return l.Leaf(syntax.Number, n)
		}
	case "binary_operator", "boolean_operator", "comparison_operator":
		return withStarLifted(l.binary(n))
	case "named_expression":
		return l.Pair(syntax.Assign, n, l.target(n.Field("name")), l.lower(n.Field("value"))).With(syntax.Hoisted)
	case "lambda":
		return l.function(n)
	case "yield":
		return l.Operation(syntax.Return, n, nil, syntax.Yield, l.lower(n.Child(0)))
	}
	return l.statement(n)
}

func (l lowerer) choice(n cst.Node) *syntax.Node {
	choice := l.Group(syntax.Choice, n, l.lower(n.Child(0)), l.lower(n.Child(2)))
	choice.Head = l.lower(n.Child(1))
	if n.Child(0).Type() == "named_expression" {
		return lift(&choice.Items[0], choice)
	}
	return choice
}

func isSignedNumber(unary cst.Node) bool {
	operand := unary.Child(0).Type()
	return (operand == "integer" || operand == "float") && !strings.HasPrefix(unary.Text(), "~")
}

// key lowers the key of an entry. Python joins one that has no colon yet to the key on the next line, which is not what is meant.
func (l lowerer) key(n cst.Node) *syntax.Node {
	key := l.lower(n)
	if n.Type() == "concatenated_string" && strings.ContainsAny(n.Text(), "\r\n") {
		key.With(syntax.Incomplete)
	}
	return key
}

// value lowers the value of an entry. One that a syntax error runs into cannot be known.
func (l lowerer) value(entry cst.Node) *syntax.Node {
	value := l.lower(entry.Field("value"))
	for child := range entry.Children() {
		if child.Type() == "ERROR" {
			return l.Group(syntax.Other, entry, l.lower(child), value)
		}
	}
	if value == nil {
		return l.NewAt(syntax.Other, text.At(entry.Span().End))
	}
	return value
}

func (l lowerer) string(n cst.Node) *syntax.Node {
	var content text.Span
	var holes []syntax.Hole
	style, isText := syntax.Lenient, true
	for child := range n.Children() {
		switch child.Type() {
		case "string_start":
			content.Start = child.Span().End
			prefix := strings.ToLower(child.Text())
			isText = !strings.ContainsAny(prefix, "bt")
			if strings.Contains(prefix, "r") {
				style |= syntax.Verbatim
			}
			if strings.Contains(prefix, "f") {
				style |= syntax.Formatted
			}
		case "string_end":
			content.End = child.Span().Start
		case "interpolation":
			holes = append(holes, syntax.Hole{Span: child.Span(), Value: l.interpolation(child)})
		}
	}
	literal := l.Template(n, content, style, holes)
	hasNamedCharacter := style&syntax.Verbatim == 0 && strings.Contains(n.Text(), `\N{`)
	if !isText || hasNamedCharacter {
		literal.Kind, literal.Text = syntax.Other, ""
	}
	return literal
}

func (l lowerer) interpolation(n cst.Node) *syntax.Node {
	value := l.lower(n.Child(0))
	showsItsCode := strings.HasSuffix(strings.TrimSpace(strings.TrimSuffix(n.Text(), "}")), "=")
	isReworded := n.Child(1).Exists() || showsItsCode
	if value == nil || isReworded {
		return l.Group(syntax.Other, n, value, l.lower(n.Field("format_specifier")))
	}
	return value
}

func (l lowerer) subscript(n cst.Node) *syntax.Node {
	if n.Child(2).Exists() {
		return l.Children(syntax.Other, n, l.lower)
	}
	return l.Pair(syntax.Member, n, l.lower(n.Field("value")), l.lower(n.Field("subscript"))).With(syntax.Subscript)
}

// slice does not follow one with a step.
func (l lowerer) slice(n cst.Node) *syntax.Node {
	if strings.Count(n.Text(), ":") != 1 {
		return l.Children(syntax.Other, n, l.lower)
	}
	from, to := l.lower(n.Child(0)), l.lower(n.Child(1))
	if strings.HasPrefix(n.Text(), ":") {
		from, to = nil, from
	}
	return l.Pair(syntax.Slice, n, from, to)
}

func (l lowerer) call(n cst.Node) *syntax.Node {
	function, arguments := n.Field("function"), n.Field("arguments")
	call := l.Pair(syntax.Call, n, l.lower(function), l.New(syntax.Object, arguments).With(syntax.Keywords))
	if arguments.Type() == "generator_expression" {
		call.Add(l.lower(arguments))
		return call
	}
	for argument := range arguments.Children() {
		switch argument.Type() {
		case "keyword_argument", "dictionary_splat", "ERROR":
			call.Value.Add(l.lower(argument))
		default:
			call.Add(l.lower(argument))
		}
	}
	switch callee := call.Callee(); {
	case callee == "dict" && call.Head.Is(syntax.Name):
		return l.dictionaryCall(call)
	case callee == "cast" && len(call.Items) == 2:
		l.unquote(call.Items[0])
		return l.BuiltIn(l.Wrap(n, call.Items[1]), call.Head, call.Items[0])
	case callee == "import_module" && len(call.Items) == 1 && call.Items[0].Is(syntax.String):
		return l.BuiltIn(l.Pair(syntax.Module, n, nil, call.Items[0]), call.Head)
	case callee == "append" || callee == "extend":
		return l.withExports(call, function.Field("object"))
	}
	return call
}

// dictionaryCall lowers dict(base, key=value) as the literal that it is another spelling of.
func (l lowerer) dictionaryCall(call *syntax.Node) *syntax.Node {
	object := call.Value
	object.Local = call.Local
	var spreads []*syntax.Node
	for _, base := range call.Items {
		spread := l.NewAt(syntax.Spread, base.Local.Outer)
		spread.Value = base
		spreads = append(spreads, spread)
	}
	object.Items = append(spreads, object.Items...)
	return l.BuiltIn(object, call.Head)
}

func (l lowerer) comprehension(n cst.Node) *syntax.Node {
	each := l.New(syntax.Each, n)
	for child := range n.Children() {
		switch {
		case child.Role() == "body":
			each.Value = l.lower(child)
		case child.Type() == "for_in_clause":
			each.Add(l.Pair(syntax.For, child, l.target(child.Field("left")), l.lower(child.Field("right"))).With(syntax.Declares))
		case child.Type() == "if_clause":
			each.Add(l.lower(child.Child(0)))
		default:
			each.Add(l.lower(child))
		}
	}
	if each.Value == nil {
		each.Kind = syntax.Other
	}
	return each
}

func (l lowerer) binary(n cst.Node) *syntax.Node {
	if n.Broken() || n.Child(2).Exists() {
		return l.Children(syntax.Other, n, l.lower)
	}
	left, right := l.lower(n.Child(0)), l.lower(n.Child(1))
	switch operator := strings.Join(strings.Fields(cst.Operator(n.Child(0), n.Child(1))), " "); operator {
	case "+":
		return l.Group(syntax.Join, n, left, right).With(syntax.Sum)
	case "and":
		return l.Pair(syntax.And, n, left, right)
	case "or":
		return l.Pair(syntax.Or, n, left, right)
	case "==", "!=", "in", "not in", "<", "<=", ">", ">=":
		return l.Operation(syntax.Compare, n, left, operator, right)
	case "is", "is not":
		return l.identity(n, left, operator, right)
	default:
		return l.Operation(syntax.Binary, n, left, operator, right)
	}
}

// identity lowers `is`, which is == where the other side is a value of which there is only one.
func (l lowerer) identity(n cst.Node, left *syntax.Node, operator string, right *syntax.Node) *syntax.Node {
	switch {
	case !right.IsOneOf(syntax.Null, syntax.Bool):
		return l.Operation(syntax.Compare, n, left, operator, right)
	case operator == "is":
		return l.Operation(syntax.Compare, n, left, "==", right)
	}
	return l.Operation(syntax.Compare, n, left, "!=", right)
}
