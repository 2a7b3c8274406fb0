package python

import (
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/syntax/cst"
	"pulumi-k8s-ls/internal/text"
)

type lowerer struct{ *syntax.Builder }

func (l *lowerer) lower(n cst.Node) *syntax.Node {
	switch n.Type() {
	case "":
		return nil
	case "identifier":
		if n.Text() == l.Receiver() && l.Receiver() != "" {
			return l.New(syntax.Self, n)
		}
		return l.Leaf(syntax.Name, n)
	case "string":
		return l.string(n)
	case "concatenated_string":
		return l.Children(syntax.Join, n, l.lower)
	case "integer", "float":
		return l.Leaf(syntax.Number, n)
	case "true", "false":
		node := l.New(syntax.Bool, n)
		node.Text = n.Type()
		return node
	case "none":
		return l.New(syntax.Null, n)
	case "parenthesized_expression", "type":
		if n.Broken() {
			return l.Children(syntax.Other, n, l.lower)
		}
		return l.Wrap(n, l.lower(n.Child(0)))
	case "attribute":
		return l.Pair(syntax.Member, n, l.lower(n.Field("object")), l.Leaf(syntax.Word, n.Field("attribute")))
	case "subscript":
		return l.subscript(n)
	case "call":
		return l.Unit(n, l.call)
	case "dictionary":
		return l.Unit(n, l.dictionary)
	case "pair":
		return l.Pair(syntax.Entry, n, l.lower(n.Field("key")), l.value(n))
	case "keyword_argument":
		entry := l.Pair(syntax.Entry, n, l.Leaf(syntax.Word, n.Field("name")), l.value(n))
		entry.Style |= syntax.Keywords
		return entry
	case "list_splat", "dictionary_splat":
		return l.Pair(syntax.Spread, n, nil, l.lower(n.Child(0)))
	case "list", "tuple", "set", "expression_list":
		return l.Children(syntax.List, n, l.lower)
	case "list_comprehension", "set_comprehension", "generator_expression":
		return l.comprehension(syntax.Each, n)
	case "dictionary_comprehension":
		return l.comprehension(syntax.Other, n)
	case "conditional_expression":
		choice := l.Group(syntax.Choice, n, l.lower(n.Child(0)), l.lower(n.Child(2)))
		choice.Head = l.lower(n.Child(1))
		return choice
	case "unary_operator":
		if operand := n.Child(0).Type(); operand == "integer" || operand == "float" {
			return l.Leaf(syntax.Number, n)
		}
	case "binary_operator", "boolean_operator", "comparison_operator":
		return l.binary(n)
	case "lambda":
		return l.function(n, false)
	}
	return l.statement(n)
}

func (l *lowerer) dictionary(n cst.Node) *syntax.Node { return l.Children(syntax.Object, n, l.lower) }

// value lowers the value of an entry. One that a syntax error runs into cannot be known.
func (l *lowerer) value(entry cst.Node) *syntax.Node {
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

func (l *lowerer) string(n cst.Node) *syntax.Node {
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
			value := l.lower(child.Child(0))
			if value == nil || child.Child(1).Exists() || strings.HasSuffix(child.Text(), "=}") {
				value = l.Group(syntax.Other, child, value, l.lower(child.Field("format_specifier"))) // converted or padded
			}
			holes = append(holes, syntax.Hole{Span: child.Span(), Value: value})
		}
	}
	literal := l.Template(n, content, style, holes)
	if !isText {
		literal.Kind, literal.Text = syntax.Other, ""
	}
	return literal
}

func (l *lowerer) subscript(n cst.Node) *syntax.Node {
	if n.Child(2).Exists() {
		return l.Children(syntax.Other, n, l.lower)
	}
	return l.Pair(syntax.Member, n, l.lower(n.Field("value")), l.lower(n.Field("subscript")))
}

func (l *lowerer) call(n cst.Node) *syntax.Node {
	function, arguments := n.Field("function"), n.Field("arguments")
	call := l.Pair(syntax.Call, n, l.lower(function), l.New(syntax.Object, arguments))
	call.Value.Style |= syntax.Keywords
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
		object := call.Value
		object.Span, object.Outer = call.Span, call.Span
		object.Items = append(l.Merge(n, call.Items...).Items, object.Items...)
		l.Aside(call.Head)
		return object
	case callee == "cast" && len(call.Items) == 2:
		l.unquote(call.Items[0])
		l.Aside(l.Group(syntax.Other, n, call.Head, call.Items[0]))
		return l.Wrap(n, call.Items[1])
	case callee == "import_module" && len(call.Items) == 1 && call.Items[0].Is(syntax.String):
		l.Aside(call.Head)
		return l.Pair(syntax.Module, n, nil, call.Items[0])
	case callee == "__init__" && call.Head.Is(syntax.Member):
		l.initializer(call)
	case callee == "append" || callee == "extend":
		l.noteExports(function.Field("object"), call)
	}
	return call
}

// initializer rewrites super().__init__(...) and Base.__init__(self, ...) as a call of the base's constructor.
func (l *lowerer) initializer(call *syntax.Node) {
	base, super := call.Head.Head, l.NewAt(syntax.Super, call.Head.Span)
	switch {
	case base.Callee() == "super":
		l.Aside(base)
	case call.Argument(0).Is(syntax.Self):
		super.Head, call.Items = base, call.Items[1:]
	default:
		return
	}
	call.Head = super
}

func (l *lowerer) comprehension(kind syntax.Kind, n cst.Node) *syntax.Node {
	defer l.Enter(syntax.BlockScope)()
	each := l.New(kind, n)
	for child := range n.Children() {
		if child.Role() == "body" {
			each.Value = l.lower(child)
		} else {
			each.Add(l.lower(child))
		}
	}
	if each.Value == nil {
		each.Kind = syntax.Other
	}
	return each
}

func (l *lowerer) binary(n cst.Node) *syntax.Node {
	if n.Broken() || n.Child(2).Exists() {
		return l.Children(syntax.Other, n, l.lower)
	}
	left, right := l.lower(n.Child(0)), l.lower(n.Child(1))
	switch operator := cst.Operator(n.Child(0), n.Child(1)); {
	case operator == "+":
		return l.Group(syntax.Join, n, left, right)
	case operator == "|":
		return l.Merge(n, left, right)
	case operator == "and":
		return l.Group(syntax.And, n, left, right)
	case operator == "or":
		return l.Group(syntax.Choice, n, left, right)
	case operator == "%" && left.Is(syntax.String):
		method := l.Pair(syntax.Member, n, left, nil)
		method.Text = syntax.Percent
		call := l.Pair(syntax.Call, n, method, nil)
		if call.Add(right); right.Is(syntax.List) {
			call.Items = right.Items
		}
		return call
	case slices.Contains([]string{"==", "!=", "in", "not in"}, operator):
		comparison := l.Pair(syntax.Compare, n, left, right)
		comparison.Text = operator
		return comparison
	}
	return l.Group(syntax.Other, n, left, right)
}
