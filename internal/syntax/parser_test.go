package syntax_test

import (
	"strings"
	"testing"

	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/syntax/languages"
)

// That the reused model equals a fresh one is a property test of the server.
func TestAnEditInsideAnObjectKeepsTheRestOfTheModel(t *testing.T) {
	for name, source := range map[string]string{"a.py": "f(a='x')\ng('y')\n", "a.ts": "f({ a: 'x' });\ng('y');\n"} {
		parser := syntax.NewParser(languages.ByPath(name))
		defer parser.Close()
		first, _ := parser.Advance(source)
		untouched := first.Root.Items[1]
		source = strings.Replace(source, "x", "longer", 1)
		second, err := parser.Advance(source)
		if err != nil || second.Root.Items[1] != untouched || untouched.Span.In(source) != "g('y')" {
			t.Errorf("%s: the second statement was built anew, or did not move: %v", name, err)
		}
	}
}
