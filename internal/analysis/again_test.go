package analysis

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/lang/languages"
	"pulumi-k8s-ls/internal/rules"
	"pulumi-k8s-ls/internal/workspace"
)

const settling = `import * as k8s from "@pulumi/kubernetes";
const labels = { app: "web" };
const policy = "Always";
new k8s.core.v1.Secret("login", { metadata: { name: "registry" } });
new k8s.core.v1.ConfigMap("first", { metadata: { name: "first", labels } });
new k8s.core.v1.ConfigMap("second", { metadata: { name: "second", labels } });
new k8s.core.v1.Pod("a", { spec: { containers: [{ name: "a", image: "a", imagePullPolicy: policy }] } });
new k8s.core.v1.Pod("b", { spec: { containers: [{ name: "b", image: "b" }], imagePullSecrets: [{ name: "registry" }] } });
// end
`

func TestASettledBodyIsJudgedAnewWhenOtherCodeChangesIt(t *testing.T) {
	for name, edits := range map[string][][2]string{
		"a constant":           {{`"Always"`, `"always"`}},
		"a later assignment":   {{"const policy", "labels.app = \"a b\";\nconst policy"}},
		"a name that it needs": {{`{ name: "registry" } }`, `{ name: "regestry" } }`}},
		"the first user goes":  {{`"web"`, `"a b"`}, {`"first", labels`, `"first"`}},
	} {
		t.Run(name, func(t *testing.T) {
			context := Context{Index: index.New(index.Sources{}), Config: rules.Config{Target: index.DefaultTarget}}
			files, source := workspace.New(), settling
			var memory Memory
			judge := func() (again, fresh *Result) {
				files = files.WithText("index.ts", source, languages.ByPath("index.ts"))
				runs := files.Read("", "index.ts").Runs
				again, memory = context.JudgeAgain(runs, memory)
				return again, context.Judge(runs)
			}
			judge()
			source = strings.Replace(source, "// end", "// the end", 1)
			if again, fresh := judge(); len(fresh.Findings) > 0 || len(again.Parts) >= len(fresh.Parts) {
				t.Fatalf("a sound program has the findings %v, and %d of its %d parts were walked again", worded(fresh), len(again.Parts), len(fresh.Parts))
			}
			for _, edit := range edits {
				source = strings.Replace(source, edit[0], edit[1], 1)
				if again, fresh := judge(); len(fresh.Findings) != 1 || !slices.Equal(worded(again), worded(fresh)) {
					t.Errorf("after %q: got %v, want the one finding %v", edit, worded(again), worded(fresh))
				}
			}
		})
	}
}

func TestASettledBodyIsJudgedAnewWhenAnExcuseGoes(t *testing.T) {
	for name, one := range map[string]struct{ head, excuse, rest string }{
		"__main__.py": {
			"import json, pulumi_kubernetes as k8s\nTYPE = 'ClusterIP'",
			"if TYPE not in json.load(open('allowed.json')):\n    raise ValueError(TYPE)",
			"k8s.core.v1.Service('a', spec={'type': TYPE, 'ports': [{'port': 80, 'node_port': 30080}]})",
		},
		"index.ts": {
			`import * as k8s from "@pulumi/kubernetes";`,
			`import { core } from "@pulumi/kubernetes/types/input";`,
			`const spec: core.v1.ServiceSpec = { ports: [{ port: 80 }], selecter: {} }; new k8s.core.v1.Service("a", { spec });`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			context := Context{Index: index.New(index.Sources{}), Config: rules.Config{Target: index.DefaultTarget}}
			files := workspace.New()
			var memory Memory
			for want, excuse := range []string{one.excuse, "0"} {
				files = files.WithText(name, one.head+"\n"+excuse+"\n"+one.rest+"\n", languages.ByPath(name))
				var result *Result
				if result, memory = context.JudgeAgain(files.Read("", name).Runs, memory); len(result.Findings) != want {
					t.Errorf("with %q: got %v, want %d", excuse, worded(result), want)
				}
			}
		})
	}
}

func worded(result *Result) []string {
	var findings []string
	for _, finding := range result.Findings {
		findings = append(findings, fmt.Sprint(finding.Span, finding.Message))
	}
	return findings
}
