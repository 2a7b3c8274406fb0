package edit

import (
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
)

// This file changes a text that the program puts together, and that may come out otherwise in another call or stack.

// IsComputed reports whether an expression makes a text of anything but literals and the file's constants.
func (e *Editor) IsComputed(node *syntax.Node) bool {
	isSlice := node.Is(syntax.Member) && node.Value.Is(syntax.Slice)
	if !node.IsOneOf(syntax.Join, syntax.Binary, syntax.Call) && !isSlice {
		return false
	}
	return node.Contains(func(part *syntax.Node) bool {
		return part.Is(syntax.Self) || part.Is(syntax.Name) && !e.bindingOf(part).constant().Is(syntax.String)
	})
}

// IsFixedRead reports whether a name or a member always gives the same: it is a constant, or part of one or of an import.
func (e *Editor) IsFixedRead(node *syntax.Node) bool {
	if taken := e.bindingOf(node).constant(); taken.Has(syntax.Destructured) {
		node = taken
	}
	root, members := node.Chain()
	if members == nil {
		return !node.Is(syntax.Call)
	}
	if slices.ContainsFunc(members, func(member *syntax.Node) bool { return member.Text == "" }) {
		return false // its key is computed
	}
	if !root.Is(syntax.Name) {
		return root.Is(syntax.Module)
	}
	if !e.Holds(root) { // another file's names are not at hand, and in a function it may be an instance
		return node.Enclosing(syntax.Function) == nil
	}
	named := e.bindingOf(root)
	if isFromOutside := named == nil || named.imports != nil; isFromOutside {
		return true
	}
	isMadeByEachCall := named.constant() != nil && named.constant().Enclosing(syntax.Function) != nil
	return !isMadeByEachCall && (named.constant().Is(syntax.Object) || named.constant().Is(syntax.Class))
}

// SetEnd has a template or a sum give another text than the one that it is seen to, by a change to the literal at
// its start or its end. It gives nothing if the texts differ elsewhere.
func (e *Editor) SetEnd(join *syntax.Node, seen, wanted string) []text.Edit {
	if named := e.bindingOf(join); named.constant() != nil && named.hasOneUser() {
		join = named.value
	}
	if !join.Is(syntax.Join) || !e.Holds(join) || strings.ContainsAny(wanted, "{}") {
		return nil
	}
	first, last := join, join
	for first.Is(syntax.Join) && len(first.Items) > 0 {
		first = first.Items[0]
	}
	for last.Is(syntax.Join) && len(last.Items) > 0 {
		last = last.Items[len(last.Items)-1]
	}
	// Where a literal would only gain something beside a hole, the slip is in that hole.
	if rest, isEnd := strings.CutSuffix(seen, last.Text); isEnd && last.Is(syntax.String) {
		if ending, fits := strings.CutPrefix(wanted, rest); fits && !strings.HasSuffix(ending, last.Text) {
			return []text.Edit{{Span: e.Inner(last), Text: Escape(ending)}}
		}
	}
	if rest, isStart := strings.CutPrefix(seen, first.Text); isStart && first.Is(syntax.String) {
		if start, fits := strings.CutSuffix(wanted, rest); fits && !strings.HasPrefix(start, first.Text) {
			return []text.Edit{{Span: e.Inner(first), Text: Escape(start)}}
		}
	}
	return nil
}
