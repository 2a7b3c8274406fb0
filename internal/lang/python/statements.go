package python

import (
	"strings"

	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/syntax/cst"
	"pulumi-k8s-ls/internal/text"
)

func (l lowerer) block(n cst.Node) *syntax.Node { return l.Children(syntax.Block, n, l.lower) }

func (l lowerer) statement(n cst.Node) *syntax.Node {
	switch n.Type() {
	case "block":
		return l.block(n).With(syntax.MayNotRun)
	case "else_clause", "finally_clause", "with_clause":
		return l.block(n)
	case "with_statement":
		return l.with(n)
	case "assert_statement":
		return l.assertion(n)
	case "expression_statement":
		return l.Discard(n, l.lower)
	case "with_item":
		return l.Discard(n, l.entered)
	case "pass_statement", "future_import_statement":
		return nil
	case "import_statement":
		return l.importModules(n)
	case "import_from_statement":
		return l.importFrom(n)
	case "assignment":
		return l.assignment(n)
	case "augmented_assignment":
		left, right := n.Field("left"), n.Field("right")
		operator := strings.TrimSuffix(cst.Operator(left, right), "=")
		return l.withExports(l.Operation(syntax.Assign, n, l.target(left), operator, l.lower(right)).With(syntax.Hoisted), left)
	case "as_pattern":
		return l.Pair(syntax.Assign, n, l.target(n.Field("alias").Child(0)), l.entered(n.Child(0))).With(syntax.Hoisted)
	case "delete_statement":
		return l.Pair(syntax.Delete, n, nil, l.lower(n.Child(0)))
	case "global_statement":
		return l.outer(n).With(syntax.Hoisted)
	case "nonlocal_statement":
		return l.outer(n)
	case "return_statement":
		return l.Pair(syntax.Return, n, nil, l.lower(n.Child(0)))
	case "raise_statement":
		return l.Pair(syntax.Raise, n, nil, l.Children(syntax.Other, n, l.lower))
	case "break_statement":
		return l.New(syntax.Break, n)
	case "continue_statement":
		return l.New(syntax.Continue, n)
	case "if_statement":
		return l.conditional(n)
	case "match_statement":
		return l.match(n)
	case "for_statement":
		loop := l.Pair(syntax.For, n, l.target(n.Field("left")), l.lower(n.Field("right"))).With(syntax.Hoisted)
		loop.Add(l.block(n.Field("body")))
		loop.Add(l.lower(n.Field("alternative")))
		return loop
	case "while_statement":
		loop := l.Pair(syntax.While, n, l.lower(n.Field("condition")), l.block(n.Field("body")))
		loop.Add(l.lower(n.Field("alternative")))
		return loop
	case "try_statement":
		return l.attempt(n)
	case "function_definition", "class_definition", "decorated_definition":
		return l.definition(n)
	}
	return l.Children(syntax.Other, n, l.lower)
}

func (l lowerer) outer(n cst.Node) *syntax.Node {
	return l.Children(syntax.Outer, n, func(name cst.Node) *syntax.Node { return l.Leaf(syntax.Word, name) })
}

func (l lowerer) assignment(n cst.Node) *syntax.Node {
	left, annotation := n.Field("left"), n.Field("type")
	value := l.lower(n.Field("right"))
	if annotation.Exists() && isNewLine(l.Source()[left.Span().End:annotation.Span().Start]) {
		return l.Group(syntax.Block, n, l.Group(syntax.Other, left, l.lower(left)), l.afterColon(annotation, value))
	}
	if value == nil {
		return l.Typed(l.New(syntax.Block, n), l.annotation(annotation))
	}
	assignment := l.Pair(syntax.Assign, n, l.target(left), value).With(syntax.Hoisted)
	return l.withExports(l.Typed(assignment, l.annotation(annotation)), left)
}

func isNewLine(between string) bool {
	return strings.Contains(between, "\n") && !strings.Contains(between, `\`)
}

// afterColon lowers the statement that the grammar takes for the annotation which `name:` does not have yet.
func (l lowerer) afterColon(start cst.Node, value *syntax.Node) *syntax.Node {
	if value == nil {
		return l.Discard(start, l.lower)
	}
	assignment := l.Pair(syntax.Assign, start, l.target(start.Child(0)), value).With(syntax.Hoisted)
	assignment.Local.Span.End, assignment.Local.Outer.End = value.Local.Outer.End, value.Local.Outer.End
	return assignment
}

func (l lowerer) target(n cst.Node) *syntax.Node {
	switch n.Type() {
	case "pattern_list", "tuple_pattern", "list_pattern", "tuple", "list":
		return l.Children(syntax.List, n, l.target)
	case "list_splat_pattern", "list_splat":
		return l.Pair(syntax.Spread, n, nil, l.target(n.Child(0)))
	case "attribute":
		member := l.lower(n)
		member.Head = l.asClassMember(member.Head)
		return member
	case "":
		return l.New(syntax.Other, n)
	}
	return l.lower(n)
}

// asClassMember lowers type(x) as x.__class__, through which a write is followed. It leaves any other node as it is.
func (l lowerer) asClassMember(call *syntax.Node) *syntax.Node {
	if call.Callee() != "type" || !call.Head.Is(syntax.Name) || len(call.Items) != 1 {
		return call
	}
	member := l.NewAt(syntax.Member, call.Local.Span)
	member.Head, member.Value, member.Text = call.Items[0], l.NewAt(syntax.Word, text.At(call.Local.Span.End)), "__class__"
	member.Value.Text = member.Text
	return l.BuiltIn(member, call.Head)
}

// conditional nests each elif in the one before it.
func (l lowerer) conditional(n cst.Node) *syntax.Node {
	branch := func(at cst.Node) *syntax.Node {
		return l.Pair(syntax.If, at, l.lower(at.Field("condition")), l.lower(at.Field("consequence")))
	}
	first := branch(n)
	last := first
	for child := range n.Children() {
		switch child.Type() {
		case "elif_clause":
			next := branch(child)
			last.Add(next)
			last = next
		case "else_clause", "ERROR":
			last.Add(l.lower(child))
		}
	}
	return first
}

func (l lowerer) attempt(n cst.Node) *syntax.Node {
	node := l.Pair(syntax.Try, n, nil, l.New(syntax.Block, n))
	for child := range n.Children() {
		switch child.Type() {
		case "block", "else_clause":
			node.Value.Add(l.block(child))
		case "finally_clause":
			node.Head = l.block(child)
		default:
			node.Add(l.block(child))
		}
	}
	return node
}

// with takes a body under contextlib.suppress for one that may stop anywhere. Other managers are taken to let errors pass.
func (l lowerer) with(n cst.Node) *syntax.Node {
	block := l.block(n)
	if len(block.Items) == 2 && block.Items[0].Contains(opensFailureContext) {
		block.Items[1].With(syntax.ExpectedToRaise)
	}
	isSuppress := func(manager *syntax.Node) bool { return manager.Callee() == "suppress" }
	if len(block.Items) == 2 && block.Items[0].Contains(isSuppress) {
		attempt := l.Pair(syntax.Try, n.Field("body"), nil, block.Items[1])
		attempt.Add(l.NewAt(syntax.Block, text.At(n.Span().End)))
		block.Items[1] = attempt
	}
	return block
}

// assertion lowers the test as one that raises if it fails.
func (l lowerer) assertion(n cst.Node) *syntax.Node {
	fails := l.Pair(syntax.Not, n.Child(0), nil, l.lower(n.Child(0)))
	raise := l.NewAt(syntax.Raise, text.Span{Start: n.Child(0).Span().End, End: n.Span().End})
	raise.Value = l.lower(n.Child(1))
	return l.Pair(syntax.If, n, fails, raise)
}

// entered lowers what a with statement starts on. What that gives is not known.
func (l lowerer) entered(n cst.Node) *syntax.Node {
	if n.Type() == "as_pattern" {
		return l.lower(n)
	}
	return l.Group(syntax.Other, n, l.lower(n))
}
