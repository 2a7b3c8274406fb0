package syntax_test

import (
	"slices"
	"strings"
	"testing"

	"pulumi-k8s-ls/internal/lang/languages"
	"pulumi-k8s-ls/internal/syntax"
)

func parse(t *testing.T, name, source string, earlier *syntax.File) *syntax.File {
	t.Helper()
	file, err := syntax.Parse(languages.ByPath(name).Grammar, name, source, earlier)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

// That reused trees give what fresh ones do is a property test of the server.
func TestAnEditKeepsTheOtherStatements(t *testing.T) {
	for name, source := range map[string]string{"a.py": "f(a='x')\ng('y')\ng('y')\n", "a.ts": "f({ a: 'x' });\ng('y');\ng('y');\n"} {
		first := parse(t, name, source, nil)
		source = strings.Replace(source, "x", "longer", 1)
		second := parse(t, name, source, first)
		if !slices.Equal(second.Statements[1:], first.Statements[1:]) || second.Statements[0] == first.Statements[0] {
			t.Errorf("%s: the statements were not reused one by one", name)
		}
		if got := second.Span(second.Statements[2].Root.Items[0]); got.Start != strings.LastIndex(source, "g(") || got.In(source) != "g('y')" {
			t.Errorf("%s: the last statement is at %v", name, got)
		}
	}
}

// A bar marks each cut, and a bang the statement that is broken.
func TestWhereStatementsAreCut(t *testing.T) {
	for _, c := range []struct{ name, marked string }{
		{"a.py", "# note\nimport a\n\n# note\n|b = 1\n|c = [\nd,\n]\n|e = 1 + \\\nf\n"},
		{"a.py", "@a\n@b(\nc)\ndef f():\n    pass\n|try:\n    pass\nexcept E:\n    pass\nelse:\n    pass\n"},
		{"a.py", "a = '''\nb = (\n'''\n|c = '(' # (\n|d = 1\r\n|e = 1\r|f = 1"},
		{"a.py", "a = 1\n|!b = f(c={\n|d = g(1)\n|e = 2\n"},
		{"a.ts", "const a = `\nb ${c({\nd: `\ne`})}\nf`;\n|g(/[/(`]/, a / b);\n/* (\nh */\n|i();\n"},
		{"a.ts", "if (a)\nb();\nelse\nc();\n|const d =\ne,\nf = g\n.h()\n|do {}\nwhile (a);\n"},
		{"a.ts", "a();\n|!new B('b', { spec: { template: {\n});\n|export const c = new C({\n  d: 1,\n});\n|e();\n"},
	} {
		var pieces []string
		for _, statement := range parse(t, c.name, strings.NewReplacer("|", "", "!", "").Replace(c.marked), nil).Statements {
			if pieces = append(pieces, statement.Text); statement.Broken() {
				pieces[len(pieces)-1] = "!" + statement.Text
			}
		}
		if got := strings.Join(pieces, "|"); got != c.marked {
			t.Errorf("got  %q\nwant %q", got, c.marked)
		}
	}
}

func TestOnlyCodeCountsTowardsTheLimitsOnSyntax(t *testing.T) {
	grammar, crowd := languages.ByPath("a.py").Grammar, strings.Repeat("[,", 600_000)
	if file := parse(t, "a.py", "a = '"+crowd+"'\n", nil); file.Broken() {
		t.Error("a long string is broken")
	}
	if _, err := syntax.Parse(grammar, "a.py", "a = "+crowd, nil); err == nil || !strings.Contains(err.Error(), "nested deeper") {
		t.Errorf("got %v", err)
	}
}

func TestARunOfPythonCommentsKeepsEachOfThem(t *testing.T) {
	file := parse(t, "a.py", "if a:\n"+strings.Repeat("    # note\n\n", 5000)+"    b = '''\n# one\n# two'''\n", nil)
	if len(file.Comments) != 5000 || file.Comments[1].In(file.Source) != "# note" || file.Broken() {
		t.Errorf("got %d comments", len(file.Comments))
	}
	var texts []string
	file.Walk(func(node *syntax.Node) { texts = append(texts, node.Text) })
	if !slices.Contains(texts, "\n# one\n# two") {
		t.Errorf("the string is among %q", texts)
	}
}
