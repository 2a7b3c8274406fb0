package rules

import (
	"cmp"
	"testing"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/lang/typescript"
	"pulumi-k8s-ls/internal/resource"
)

// The rules' behaviour is tested through the server, in server/testdata.

func TestEveryPageHasAWrongAndARightExample(t *testing.T) {
	for _, rule := range All() {
		run := func(example string) []Finding {
			file, err := typescript.Language.Parse("a.ts", "import * as k8s from \"@pulumi/kubernetes\";\n"+example, nil)
			if err != nil || file.Broken() {
				t.Fatalf("%s: the example does not parse: %v", rule.Name, err)
			}
			target := index.Target{Release: cmp.Or(rule.Target, index.Newest), Stated: true}
			findings, _ := Run([]*resource.Program{resource.Find(index.New(index.Sources{}), resource.Alone(file))}, Config{Target: target})
			return findings
		}
		if found := run(rule.Wrong); len(found) != 1 || found[0].Rule != rule.Name || found[0].Severity != rule.Severity {
			t.Errorf("%s: the wrong example gives %v", rule.Name, found)
		}
		if found := run(rule.Right); len(found) != 0 {
			t.Errorf("%s: the right example gives %v", rule.Name, found)
		}
	}
}
