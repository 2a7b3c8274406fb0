package typescript

import (
	"slices"

	"pulumi-k8s-ls/internal/syntax"
)

// failureMatchers follow expect in Jest, Vitest and Chai, and failureAssertions are those of Node.
var (
	failureMatchers   = []string{"toThrow", "toThrowError", "throw", "rejects", "rejected"}
	failureAssertions = []string{"throws", "rejects"}
)

func expectsFailure(node *syntax.Node) bool {
	for call := node.Enclosing(syntax.Call); call != nil; call = call.Enclosing(syntax.Call) {
		if slices.Contains(failureAssertions, call.Callee()) || call.Callee() == "expect" && leadsToFailureMatcher(call) {
			return true
		}
	}
	return false
}

func leadsToFailureMatcher(call *syntax.Node) bool {
	for member := call.Parent; member.Is(syntax.Member) && member.Text != "not"; member = member.Parent {
		if slices.Contains(failureMatchers, member.Text) {
			return true
		}
	}
	return false
}
