package check

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pulumi-k8s-ls/internal/project"
	"pulumi-k8s-ls/internal/report"
	"pulumi-k8s-ls/internal/rules"
	"pulumi-k8s-ls/internal/text"
)

const loading = `import pulumi, pulumi_kubernetes as k8s
k8s.yaml.ConfigFile("a", file="web.yaml")
k8s.kustomize.Directory("b", directory="base")
k8s.helm.v4.Chart("c", chart="./chart", values={"replicaCuont": 1, "mode": "x"}, value_yaml_files=[pulumi.FileAsset("own.yaml")])
k8s.helm.v4.Chart("d", chart="oci://public.ecr.aws/karpenter/karpenter", version=pulumi.Config().get("karpenter"))
k8s.helm.v4.Chart("e", chart="./packed.tgz")
k8s.apiextensions.CustomResource("f", "karpenter.sh/v1beta1", "NodePool")
`

// Each text has something that a terminal, or GitHub, would act on.
var loaded = map[string]string{
	"web.yaml":                 "apiVersion: v1\nkind: Service\nspec: {\"\\e[2J\\n::error::\": 1, type: a\u202eb}\n",
	"base/kustomization.yaml":  "resources: [../web.yaml, \"\\e[2J\", \"https://example.com/\\n::error::\"]\npatches: [{path: ../own.yaml}]\n",
	"chart/Chart.yaml":         "{name: \"a\\e[2J\", version: 1.0.0, dependencies: [{name: b, condition: b.on}]}",
	"chart/values.yaml":        "replicaCount: 1\n",
	"chart/values.schema.json": `{"properties": {"mode": {"enum": ["\u001b[2J\n::error::"]}}}`,
	"own.yaml":                 "\"replica.\\e[2J\": 1\n",
	"packed.tgz":               "\x1f\x8b",
	"Pulumi.dev.yaml":          "config: {a:karpenter: \"1.1.0+\\e[2J\"}\n",
}

func FuzzTheFilesThatAProgramLoads(f *testing.F) {
	names := slices.Sorted(maps.Keys(loaded))
	for i, name := range names {
		f.Add(uint8(i), loaded[name])
	}
	f.Fuzz(func(t *testing.T, which uint8, content string) {
		files := maps.Clone(loaded)
		files["Pulumi.yaml"], files["__main__.py"], files[names[int(which)%len(names)]] = "name: a", loading, content
		folder := t.TempDir()
		for name, content := range files {
			path := filepath.Join(folder, name)
			if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(content), 0o644)); err != nil {
				t.Fatal(err)
			}
		}
		run := &Run{Workspace: project.NewWorkspace(project.Options{Rules: rules.Names()}), Folder: folder}
		outcome, err := run.Paths(t.Context(), []string{"."})
		if err != nil {
			t.Fatal(err)
		}
		var out strings.Builder
		if err := errors.Join(report.Text(&out, &outcome.Report, false), report.JobSummary(&out, &outcome.Report)); err != nil {
			t.Fatal(err)
		}
		for _, line := range strings.Split(out.String(), "\n") {
			if text.Printable(line) != line || strings.HasPrefix(strings.TrimSpace(line), "::") || strings.Contains(line, ": internal error: ") {
				t.Errorf("the report has the line %q", line)
			}
		}
		if !strings.Contains(out.String(), "karpenter.sh/v1beta1") {
			t.Errorf("the program was not checked:\n%s", out.String())
		}
	})
}
