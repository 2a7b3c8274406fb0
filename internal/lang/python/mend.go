package python

import (
	"regexp"
	"strings"

	"pulumi-k8s-ls/internal/syntax"
)

// This file undoes what the grammar misreads.

// mend rewords what the grammar is slow on, or takes for something else.
func mend(source string) string { return hideTypeCalls(joinComments(source)) }

var typeCall = regexp.MustCompile(`(?m)^[ \t]*type\(`)

// hideTypeCalls writes another name over that in `type(self).x = 1`, which is no type alias.
func hideTypeCalls(source string) string {
	if !strings.Contains(source, "type(") {
		return source
	}
	return typeCall.ReplaceAllStringFunc(source, strings.ToUpper)
}

// withStarLifted minds that the grammar reads `[*a.b()]` as `[(*a).b()]`.
func withStarLifted(node *syntax.Node) *syntax.Node {
	first := &node.Head
	if node.Head == nil && len(node.Items) > 0 && !node.IsOneOf(syntax.Object, syntax.List) {
		first = &node.Items[0]
	}
	if !(*first).Is(syntax.Spread) {
		return node
	}
	return lift(first, node)
}

// lift takes a prefix, such as a star or `name :=`, from the first operand of a node, and puts it before the whole.
func lift(first **syntax.Node, node *syntax.Node) *syntax.Node {
	prefix := *first
	if prefix.Value == nil {
		return node
	}
	*first, prefix.Value = prefix.Value, node
	prefix.Local = node.Local
	node.Local.Span.Start = (*first).Local.Outer.Start
	node.Local.Outer = node.Local.Span
	return prefix
}

// joinComments makes one line of a run of comments. At each of its lines, the grammar's scanner would read all that follow.
func joinComments(source string) string {
	var joined []byte
	start, commentEnd := 0, -1
	for line := range strings.Lines(source) {
		switch code := strings.TrimSpace(line); {
		case code == "":
		case code[0] != '#':
			commentEnd = -1
		default:
			if commentEnd >= 0 {
				if joined == nil {
					joined = []byte(source)
				}
				copy(joined[commentEnd:], strings.Repeat(" ", start-commentEnd))
			}
			commentEnd = start + len(strings.TrimRight(line, "\r\n"))
		}
		start += len(line)
	}
	if joined == nil {
		return source
	}
	return string(joined)
}
