package rules_test

import (
	"cmp"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"testing"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/check"
	"pulumi-k8s-ls/internal/lang/typescript"
	"pulumi-k8s-ls/internal/project"
	"pulumi-k8s-ls/internal/report"
	"pulumi-k8s-ls/internal/rules"
)

// The rules' behaviour is tested through the server, in server/testdata.

func TestEveryPageHasAWrongAndARightExample(t *testing.T) {
	for _, rule := range rules.All() {
		if found := checkExample(t, rule, rule.Wrong); len(found) != 1 || found[0].Rule != rule.Name || found[0].Severity != rule.Severity.String() {
			t.Errorf("%s: the wrong example gives %v", rule.Name, found)
		}
		if found := checkExample(t, rule, rule.Right); len(found) != 0 {
			t.Errorf("%s: the right example gives %v", rule.Name, found)
		}
	}
}

func checkExample(t *testing.T, rule *rules.Rule, example string) []report.Finding {
	program := "import * as k8s from \"@pulumi/kubernetes\";\n" + example
	if file, err := typescript.Language.Parse("a.ts", program, nil); err != nil || file.Broken() {
		t.Fatalf("%s: the example does not parse: %v", rule.Name, err)
	}
	folder := t.TempDir()
	files := map[string]string{"Pulumi.yaml": "name: a", "a.ts": program}
	maps.Copy(files, rule.Files)
	for name, content := range files {
		path := filepath.Join(folder, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(content), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	flags := project.Settings{Targets: []index.Release{cmp.Or(rule.Target, index.Newest)}}
	run := &check.Run{Workspace: project.NewWorkspace(project.Options{Flags: flags, Rules: rules.Names()}), Folder: folder}
	outcome, err := run.Paths(t.Context(), []string{"."})
	if err != nil {
		t.Fatal(err)
	}
	return outcome.Findings
}
