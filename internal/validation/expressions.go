package validation

import (
	"regexp"
	"strings"

	"github.com/google/cel-go/common"
	"github.com/google/cel-go/parser"
)

// This file holds the formats of CEL. Its types are not checked, since each release declares other variables and functions.

var identifier = regexp.MustCompile(`^[_a-zA-Z][_a-zA-Z0-9]*$`)

// maxExpressionSize leaves a longer expression to the cluster.
const maxExpressionSize = 10_000

// isExpression takes all the syntax that any release has. One that is beyond the parser's limits passes.
func isExpression(written string) bool {
	reader, err := parser.NewParser(parser.EnableOptionalSyntax(true), parser.EnableIdentEscapeSyntax(true))
	if err != nil || len(written) > maxExpressionSize || strings.TrimSpace(written) == "" {
		return true
	}
	_, problems := reader.Parse(common.NewTextSource(written))
	return len(problems.GetErrors()) == 0 || !strings.HasPrefix(problems.GetErrors()[0].Message, "Syntax error")
}
