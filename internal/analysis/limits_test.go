package analysis

import (
	"fmt"
	"strings"
	"testing"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/lang/python"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/rules"
)

func doubling(format string) string {
	var lines strings.Builder
	for i := range 80 {
		fmt.Fprintf(&lines, format+"\n", i+1, i)
	}
	return lines.String()
}

// Each of these would expand without end, or to 2^80 of something. The finding after it must still be made.
func TestExpansionIsBounded(t *testing.T) {
	const crd = `{"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "spec": {"group": "a.b", "names": {"kind": "A"},
		"versions": [{"name": "v1", "schema": {"openAPIV3Schema": a80}}]}}`
	for name, source := range map[string]string{
		"strings":    "a0 = 'x'\n" + doubling("a%d = a%[2]d + a%[2]d") + `{"apiVersion": a80, "kind": a80}`,
		"spreads":    "a0 = {'apiVersion': 'v1'}\n" + doubling("a%d = {**a%[2]d, **a%[2]d}") + `{**a80, "kind": "Pod"}`,
		"lists":      "a0 = [{}]\n" + doubling("a%d = [*a%[2]d, *a%[2]d]") + `{"apiVersion": "v1", "kind": "List", "items": a80}`,
		"arms":       "a0 = 'v1'\n" + doubling("a%d = a%[2]d if x else a%[2]d") + `{"apiVersion": a80, "kind": a80}`,
		"schema":     "a0 = {}\n" + doubling(`a%d = {"properties": {"l": a%[2]d, "r": a%[2]d}}`) + crd,
		"cycles":     "a = b\nb = a\na80 = {'not': a80, **a80}\nl = {'apiVersion': 'v1', 'kind': 'List', 'items': [l]}\n{'apiVersion': a, 'kind': b}\n" + crd,
		"classes":    "import pulumi_kubernetes\nclass A(B): pass\nclass B(A): pass\nA('x')",
		"aliases":    "y = '''\nx0: &a0 {}\n" + doubling("x%d: &a%[1]d {properties: {l: *a%[2]d, r: *a%[2]d}}") + "crd: " + strings.NewReplacer("a80", "*a80", "\n\t\t", " ").Replace(crd) + "\n'''",
		"calls":      "def a0(): return {}\n" + doubling("def a%d(): return [a%[2]d(), a%[2]d()]") + "a80()",
		"recursion":  "def f(n): return {'l': f(n + 1), 'r': f(n + 1)} if g(n) else f(n)\nf(0)",
		"loops":      "a = list(range(60))\nb = [{'apiVersion': 'v1', 'kind': 'Pod'} for i in a for j in a for k in a for l in a for m in a]\nwhile True: a += a",
		"conditions": "a0 = x0\n" + doubling("a%d = (a%[2]d and x%[1]d) or (y%[1]d and not a%[2]d)\nif a%[1]d == x%[1]d: z = {'k%[1]d': z}") + `{"apiVersion": a80, "kind": z}`,
		"copies":     "import copy\na0 = {}\n" + doubling("a%d = {'l': a%[2]d, 'r': a%[2]d}") + "a0['up'] = a80\nb = copy.deepcopy(a80)\nprint(a80 == b)\nunknown(b)",
		"quantity":   `{"apiVersion": "v1", "kind": "ResourceQuota", "spec": {"hard": {"cpu": "1e999999999"}}}`,
		"deep yaml":  "y = '''apiVersion: v1\nkind: " + strings.Repeat("[", 15_000) + "'''",
		"long name":  `{"apiVersion": "v1", "kind": "Pod", "spec": {"` + strings.Repeat("a", 1<<20) + `": None}}`,
	} {
		file, err := python.Language.Parse("a.py", source+"\n"+`last = {"apiVersion": "v1", "kind": "pod"}`, nil)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		result := Context{Index: index.New(index.Sources{}), Config: rules.Config{Target: index.DefaultTarget}}.Judge(resource.Alone(file))
		if len(result.Findings) == 0 || result.Findings[len(result.Findings)-1].Rule != "unknown-kind" {
			t.Errorf("%s: got %v", name, result.Findings)
		}
		result.Declared()
	}
}
