package typescript

import (
	"regexp"

	"pulumi-k8s-ls/internal/syntax"
)

type types struct{}

func (types) TakesAnything(annotation *syntax.Node) bool { return hasAny(annotation) }

var withOutputs = regexp.MustCompile(`\b(Input|Output)<string>|\binputs?\.`)

// TakesOutput knows that the compiler works out a type that is left out.
func (types) TakesOutput(declared *syntax.Node) bool {
	if declared.Type == nil {
		return !isTypeScript(declared)
	}
	return hasAny(declared.Type) || withOutputs.MatchString(declared.Type.Written())
}

func (types) IsWrittenAsValue(*syntax.Node) bool { return false }

var anyType = regexp.MustCompile(`\bany\b`)

func hasAny(annotation *syntax.Node) bool {
	return annotation != nil && anyType.MatchString(annotation.Written())
}
