package server

import (
	"slices"
	"strings"
	"testing"

	"pulumi-k8s-ls/internal/text"
)

const (
	typedInTypeScript = `const web = new k8s.apps.v1.Deployment("web", {
    metadata: { name: ` + "`web-${stage}`" + `, labels },
    spec: {
        selector: { matchLabels: { app: "web" } },
        template: { metadata: { labels: { app: "web" } }, spec: { containers: [{ name: "web", image: "web:1" }] } },
    },
});`
	typedInPython = `web = k8s.apps.v1.Deployment("web",
    metadata={"name": f"web-{stage}", "labels": labels},
    spec=k8s.apps.v1.DeploymentSpecArgs(
        selector={"match_labels": {"app": "web"}},
        template={"metadata": {"labels": {"app": "web"}}, "spec": {"containers": [{"name": "web", "image": "web:1"}]}},
    ),
)`
	nodeImport, pythonImport = "import * as k8s from \"@pulumi/kubernetes\";\n", "import pulumi_kubernetes as k8s\n"
	nodeJob, pythonJob       = "new k8s.batch.v1beta1.CronJob(\"a\");\n", "k8s.batch.v1beta1.CronJob(\"a\")\n"
)

// Each text is typed at the ‸, by somebody whose editor closes nothing.
func TestNoKeystrokeCostsAnotherStatementItsFinding(t *testing.T) {
	s := start(t, t.TempDir())
	for name, c := range map[string]struct{ around, typed string }{
		"top.ts":      {nodeImport + nodeJob + "‸\n" + nodeJob, typedInTypeScript},
		"function.ts": {nodeImport + "function f() {\n  " + nodeJob + "  ‸\n  " + nodeJob + "}\n", typedInTypeScript},
		"class.ts":    {nodeImport + "class A {\n  constructor() {\n    " + nodeJob + "    ‸\n  }\n  b() {\n    " + nodeJob + "  }\n}\n", typedInTypeScript},
		"field.ts": {
			nodeImport + "new k8s.batch.v1beta1.CronJob(\"a\", {\n  ‸\n  spec: {},\n});\n" + nodeJob,
			`metadata: { name: "web", labels: { app: "web" }, finalizers: ["a/b"] },`,
		},
		"top.py":      {pythonImport + pythonJob + "‸\n" + pythonJob, typedInPython},
		"function.py": {pythonImport + "def f():\n    " + pythonJob + "    ‸\n    " + pythonJob, typedInPython},
		"class.py":    {pythonImport + "class A:\n    def a(self):\n        " + pythonJob + "        ‸\n    def b(self):\n        " + pythonJob, typedInPython},
		"text.py":     {pythonImport + pythonJob + "‸\n" + pythonJob, "k8s.yaml.v2.ConfigGroup('a', yaml='''\nkind: Pod\n''')"},
	} {
		before, after, _ := strings.Cut(c.around, "‸")
		typed := strings.ReplaceAll(c.typed, "\n", before[strings.LastIndex(before, "\n"):])
		s.settled(name, before+after)
		for end := range len(typed) + 1 {
			s.change(name, object{"text": before + typed[:end] + after})
			found := s.diagnosed(name)
			others := slices.DeleteFunc(slices.Clone(found), func(d diagnostic) bool { return d.Code != "removed-api" })
			if len(others) != 2 || len(found) > 2 {
				t.Errorf("%s, after %q: %v", name, typed[max(0, end-30):end], found[len(others):])
			}
		}
	}
}

// Each line of a resource is typed anew, between the lines that are there.
func TestRetypingALineCostsNoOtherStatementItsFinding(t *testing.T) {
	s := start(t, t.TempDir())
	for name, c := range map[string]struct{ around, typed string }{
		"a.ts": {nodeImport + "class A {\n  constructor() {\n    " + nodeJob + "    ‸\n    " + nodeJob + "  }\n}\n", typedInTypeScript},
		"a.py": {pythonImport + "class A:\n    def a(self):\n        " + pythonJob + "        ‸\n        " + pythonJob, typedInPython},
	} {
		before, after, _ := strings.Cut(c.around, "‸")
		typed := strings.ReplaceAll(c.typed, "\n", before[strings.LastIndex(before, "\n"):])
		s.settled(name, before+after)
		for end := range len(typed) + 1 {
			s.change(name, object{"text": before + typed[:end] + typed[text.LineEnd(typed, end):] + after})
			found := s.diagnosed(name)
			if others := slices.DeleteFunc(slices.Clone(found), func(d diagnostic) bool { return d.Code != "removed-api" }); len(others) != 2 {
				t.Errorf("%s, after %q: %v", name, typed[max(0, end-30):end], len(others))
			}
		}
	}
}

func TestAStatementWithOpenBracketsKeepsItsOwnFinding(t *testing.T) {
	s := start(t, t.TempDir())
	s.open("a.ts", nodeImport+"new k8s.batch.v1.Job(\"a\", {\n    kind: \"Jbo\", spec: { template: {\n});\n"+nodeJob)
	s.expect("a.ts", "class-mismatch", "removed-api")
	s.open("b.py", pythonImport+"class C:\n  def a(self):\n    "+pythonJob+"    k8s.apps.v1.Deployment('web', m\n      'replicas': 2,\n    })\n")
	s.expect("b.py", "removed-api")
	s.open("a.py", pythonImport+"k8s.batch.v1.Job(\"a\",\n    kind=\"Jbo\", spec={\"template\": {\n)\n"+pythonJob)
	s.expect("a.py", "class-mismatch", "removed-api")
}

func TestABodyThatWasSoundIsJudgedAgainWhenAnotherObjectIsRenamed(t *testing.T) {
	s := start(t, t.TempDir())
	const source = nodeImport + `new k8s.core.v1.Secret("a", { metadata: { name: "registry" } });
new k8s.core.v1.Pod("b", { spec: { containers: [{ name: "b", image: "b" }], imagePullSecrets: [{ name: "registry" }] } });`
	s.settled("a.ts", source)
	s.change("a.ts", object{"text": strings.Replace(source, "registry", "regstry", 1)})
	s.expect("a.ts", "dangling-name")
}

func TestNoFindingHangsOnWhereAnOpenBracketIsTakenToClose(t *testing.T) {
	s := start(t, t.TempDir())
	for name, source := range map[string]string{
		"a.py": pythonImport + "k8s.core.v1.Pod('a', metadata={\"\n    'containers': [],\n)\n",
		"b.js": nodeImport + "new k8s.core.v1.Pod('a', { spec: { containers: [{ name: 'a', resources: { limits: { mem\n",
	} {
		if found := s.settled(name, source); len(found) > 0 {
			t.Errorf("%s: got %v", name, found)
		}
	}
}
