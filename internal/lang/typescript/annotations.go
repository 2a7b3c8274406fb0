package typescript

import (
	"regexp"

	"pulumi-k8s-ls/internal/syntax"
)

type types struct{}

func (types) TakesAnything(annotation *syntax.Node) bool { return hasAny(annotation) }

var withOutputs = regexp.MustCompile(`\b(Input|Output)<string>|\binputs?\.`)

func (types) NamesOutput(annotation *syntax.Node) bool {
	return withOutputs.MatchString(annotation.Written())
}

func (types) IsWrittenAsValue(*syntax.Node) bool { return false }

var anyType = regexp.MustCompile(`\bany\b`)

func hasAny(annotation *syntax.Node) bool {
	return annotation != nil && anyType.MatchString(annotation.Written())
}
