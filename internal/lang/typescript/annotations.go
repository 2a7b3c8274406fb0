package typescript

import (
	"regexp"

	"pulumi-k8s-ls/internal/syntax"
)

type types struct{}

func (types) TakesAnything(annotation *syntax.Node) bool { return hasAny(annotation) }

func (types) IsWrittenAsValue(*syntax.Node) bool { return false }

var anyType = regexp.MustCompile(`\bany\b`)

func hasAny(annotation *syntax.Node) bool {
	return annotation != nil && anyType.MatchString(annotation.Written())
}
