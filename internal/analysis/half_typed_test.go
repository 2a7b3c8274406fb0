package analysis

import (
	"slices"
	"strings"
	"testing"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/lang/languages"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/rules"
)

// In each program the line after ‸ matters: it has the one mistake, or keeps a later line from being one.
const (
	typescriptPod = `new k8s.core.v1.Pod("p", { spec: { volumes, restartPolicy: "never", containers: [{ name: "a", image: "b", volumeMounts: [{ name: "data", mountPath: "/d" }] }] } });`
	pythonPod     = `k8s.core.v1.Pod("p", spec={"volumes": volumes, "restartPolicy": "never", "containers": [{"name": "a", "image": "b", "volumeMounts": [{"name": "data", "mountPath": "/d"}]}]})`
)

var (
	typescriptLines = []string{
		`const ns = new k8s.core.v1.Namespace("a");`, `const sizes: Record<string, number> = {};`, `function helper(a: string): void {}`,
		`for (const one of all) {}`, `if (a && b) {}`, `let next = (a: number) => a + 1;`, `type Size = "a" | "b";`,
	}
	pythonLines = []string{
		`ns = k8s.core.v1.Namespace("a")`, `def helper(a): pass`, `from os import path`, `with open("a") as file: pass`, `size = lambda a: a + 1`,
		`for one in all: pass`, `if a and b: pass`, `class Size(Base): pass`,
	}
)

func TestALineThatIsBeingTypedCostsNoOther(t *testing.T) {
	const typescriptHead, pythonHead = "import * as k8s from \"@pulumi/kubernetes\";\n", "import pulumi_kubernetes as k8s\n"
	for _, c := range []struct {
		path, program string
		lines         []string
	}{
		{"a.ts", typescriptHead + "export function app() {\n  const volumes = [];\n  ‸\n  volumes.push({ name: \"data\", emptyDir: {} });\n  " + typescriptPod + "\n}\n", typescriptLines},
		{"a.ts", typescriptHead + "const volumes = [];\n‸\nvolumes.push({ name: \"data\", emptyDir: {} });\n" + typescriptPod, append(typescriptLines, `import { a } from "./a";`)},
		{"a.ts", typescriptHead + "export class App {\n  first() {\n    ‸\n  }\n  other() {\n    " + typescriptPod + "\n  }\n}\n", typescriptLines},
		{"a.ts", typescriptHead + "export class App {\n  ‸\n  other() {\n    " + typescriptPod + "\n  }\n}\n", []string{
			`public readonly sizes: Record<string, number>;`, `private helper(a: string): void {}`, `constructor(name: string) {}`,
		}},
		{"a.py", pythonHead + "def app():\n  volumes = []\n  ‸\n  volumes.append({\"name\": \"data\", \"emptyDir\": {}})\n  " + pythonPod + "\n", pythonLines},
		{"a.py", pythonHead + "volumes = []\n‸\nvolumes.append({\"name\": \"data\", \"emptyDir\": {}})\n" + pythonPod + "\n", pythonLines},
		{"a.py", pythonHead + "class App:\n  def first(self):\n    ‸\n  def other(self):\n    " + pythonPod + "\n", pythonLines},
		{"a.py", pythonHead + "def app():\n  ‸\n  " + pythonPod + "\n", pythonLines},
	} {
		for _, line := range c.lines {
			for length := range len(line) + 1 {
				source := strings.Replace(c.program, "‸", line[:length], 1)
				if got := rulesBrokenIn(t, c.path, source); !slices.Equal(got, []string{"invalid-value"}) {
					t.Errorf("%s, %d bytes, with %q: got %v", c.path, len(c.program), line[:length], got)
				}
			}
		}
	}
}

func rulesBrokenIn(t *testing.T, path, source string) (names []string) {
	file, err := languages.ByPath(path).Parse(path, source, nil)
	if err != nil {
		t.Fatal(err)
	}
	context := Context{Index: index.New(index.Sources{}), Config: rules.Config{Target: index.DefaultTarget}}
	for _, finding := range context.Judge(resource.Alone(file)).Findings {
		names = append(names, finding.Rule)
	}
	return names
}

func TestWhatALineDoesCountsHoweverItIsWritten(t *testing.T) {
	const volume = `{"name": "data", "emptyDir": {}}`
	const typescriptHead, pythonHead = "import * as k8s from \"@pulumi/kubernetes\";\nconst volumes = [], pod = { spec: { volumes } };\n", "import pulumi_kubernetes as k8s\nvolumes = []\n"
	for _, c := range [][2]string{
		{"a.ts", typescriptHead + "pod.\n  spec.\n  volumes.push(" + volume + ");\n" + typescriptPod},
		{"a.ts", typescriptHead + "{\n  volumes.\n  push(" + volume + ");\n}\n" + typescriptPod},
		{"a.py", pythonHead + "if True:\n  volumes.append(" + volume + ") if\n  other = 1\n" + pythonPod},
		{"a.py", pythonHead + "if True:\n  volumes += *(extra or []), " + volume + "\n  other = 1\n" + pythonPod},
	} {
		if got := rulesBrokenIn(t, c[0], c[1]); !slices.Equal(got, []string{"invalid-value"}) {
			t.Errorf("got %v in\n%s", got, c[1])
		}
	}
}
