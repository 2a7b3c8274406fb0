package validation

import (
	"math"
	"strconv"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
)

// This file reads the scalar that one part is.

// textOf is a part's string, if that is known.
func textOf(part *resource.Part) (string, bool) {
	written, known := part.Value.Text()
	return written, known && !isPlaceholder(part, written, part.Value.Literal())
}

// isPlaceholder reports whether a string that is or becomes YAML has a hole, which some template engine may yet fill in.
func isPlaceholder(part *resource.Part, written string, node *syntax.Node) bool {
	return text.HasPlaceholder(written) && (node.Has(syntax.Embedded) || part.Resource.MayBeRendered())
}

// scalarOf is a string, a number or a boolean as it is written, if it is of the sort that its field takes.
func scalarOf(part *resource.Part) (string, bool) {
	refusesText := part.Schema != nil && (part.Schema.Type == index.Integer || part.Schema.Type == index.Boolean)
	switch kind := part.Value.Kind(); {
	case kind == eval.Text && !refusesText:
		return textOf(part)
	case kind == eval.Number || kind == eval.Bool:
		return part.Value.Written(), part.Value.Written() != ""
	}
	return "", false
}

func numberOf(part *resource.Part) (float64, bool) {
	if part.Value.Kind() != eval.Number {
		return 0, false
	}
	if integer, err := strconv.ParseInt(part.Value.Written(), 0, 64); err == nil {
		return float64(integer), true
	}
	number, err := strconv.ParseFloat(part.Value.Written(), 64)
	return number, err == nil && !math.IsNaN(number) && !math.IsInf(number, 0)
}
