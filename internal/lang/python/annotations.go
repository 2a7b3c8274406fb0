package python

import (
	"regexp"
	"strings"

	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/syntax/cst"
	"pulumi-k8s-ls/internal/text"
)

// annotation lowers a type. The names in its quoted parts count as uses, like the others.
func (l lowerer) annotation(n cst.Node) *syntax.Node {
	node := l.lower(n)
	l.unquote(node)
	return node
}

var dottedName = regexp.MustCompile(`[A-Za-z_]\w*(\.[A-Za-z_]\w*)*`)

// unquote turns the strings of a type into the names that they hold.
func (l lowerer) unquote(node *syntax.Node) {
	switch {
	case node == nil:
	case node.Is(syntax.String):
		if written := node.Local.Inner.In(l.Source()); !strings.ContainsAny(written, `"'\`) {
			node.Kind, node.Text = syntax.Other, ""
			for _, match := range dottedName.FindAllStringIndex(written, -1) {
				node.Add(l.Dotted(text.Span{Start: node.Local.Inner.Start + match[0], End: node.Local.Inner.Start + match[1]}))
			}
		}
	case takesValues(node):
	default:
		l.unquote(node.Head)
		l.unquote(node.Value)
		for _, item := range node.Items {
			l.unquote(item)
		}
	}
}

// takesValues reports whether a type's strings are values, as those of Literal["a"] are.
func takesValues(node *syntax.Node) bool {
	generic := node.Head
	if node.Is(syntax.Other) && len(node.Items) > 1 {
		generic = node.Items[0]
	}
	isOfValues := generic != nil && (generic.Text == "Literal" || generic.Text == "Annotated")
	return node.Is(syntax.Call) || isOfValues
}

type types struct{}

var looseType = regexp.MustCompile(`\bAny\b|^:?\s*(dict|list)$`)

func (types) TakesAnything(annotation *syntax.Node) bool {
	isBareCall := annotation.Is(syntax.Call) && len(annotation.Items) == 0
	return isBareCall || looseType.MatchString(annotation.Written())
}

// onlyOutputs matches a type that is made of nothing but what takes an Output, and of lists and dicts of that.
var onlyOutputs = regexp.MustCompile(`^(?:[\s"'|[\]]|None|typing\.|Optional|Sequence|[lL]ist\[|(?:Mapping|[dD]ict)\[str,|` +
	`(?:str \||Union\[str,) (?:\w+\.)?Output\[str\]|(?:\w+\.)?Output\[str\] \| str|` +
	`(?:\w+\.)?(?:Input\[str\]|Output\[str\]|Input\b)|(?:\w+\.)*v\d\w*\.\w+Args)+$`)

func (types) NamesOutput(annotation *syntax.Node) bool {
	return onlyOutputs.MatchString(annotation.Written())
}

// IsWrittenAsValue recognizes Literal[...], which is an expression like any other.
func (types) IsWrittenAsValue(node *syntax.Node) bool {
	if node.Head != nil && node.Head.Text == "Literal" {
		return true
	}
	return node.Is(syntax.Other) && strings.Contains(node.Written(), "Literal[")
}
