package python

import (
	"slices"

	"pulumi-k8s-ls/internal/syntax"
)

// failureContexts are those of pytest and unittest.
var failureContexts = []string{"raises", "assertRaises", "assertRaisesRegex"}

func opensFailureContext(node *syntax.Node) bool {
	return slices.Contains(failureContexts, node.Callee())
}

func expectsFailure(node *syntax.Node) bool {
	block := node.Enclosing(syntax.Block)
	return block != nil && (block.Has(syntax.ExpectedToRaise) || expectsFailure(block))
}
