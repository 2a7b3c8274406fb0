package typescript

import (
	"regexp"

	"pulumi-k8s-ls/internal/syntax"
)

type types struct{}

func (types) TakesAnything(annotation *syntax.Node) bool { return hasAny(annotation) }

// onlyOutputs matches a type that is made of nothing but what takes an Output, and of lists and records of that.
var onlyOutputs = regexp.MustCompile(`^(?:[\s:<>{}|;]|\[\]|\[\w+: string\]|Record<string,|Readonly|Array|undefined|` +
	`string \| (?:\w+\.)?Output<string>|(?:\w+\.)?Output<string> \| string|` +
	`(?:\w+\.)?(?:Input<string>|Output<string>|Input\b)|(?:\w+\.)*inputs?\.[\w.]+)+$`)

func (types) NamesOutput(annotation *syntax.Node) bool {
	return onlyOutputs.MatchString(annotation.Written())
}

func (types) IsWrittenAsValue(*syntax.Node) bool { return false }

var anyType = regexp.MustCompile(`\bany\b`)

func hasAny(annotation *syntax.Node) bool {
	return annotation != nil && anyType.MatchString(annotation.Written())
}
