//go:build linux

package main

import (
	"fmt"
	"strings"
)

// dialect is how to write the same program in one language.
type dialect struct {
	name, file, head string
	// In unit, # stands for a number. The line of edited that has "Lease" is the one that changes.
	unit, edited string
	// noValue and openBrackets are half typed, after the kind.
	noValue, openBrackets string
}

const (
	typescriptUnit = `export const worker# = new k8s.apps.v1.Deployment("worker-#", {
    kind: "Deployment",
    metadata: { name: "worker-#", namespace: "jobs" },
    spec: {
        minReadySeconds: 5,
        selector: { matchLabels: { role: "worker-#" } },
        template: {
            metadata: { labels: { role: "worker-#" } },
            spec: {
                serviceAccountName: "worker",
                containers: [{ name: "run", image: "worker:#", env: [{ name: "QUEUE", value: "#" }] }],
            },
        },
    },
});
export const metrics# = new k8s.core.v1.Service("worker-#", {
    metadata: { name: "worker-#", namespace: "jobs" },
    spec: { selector: { role: "worker-#" }, ports: [{ port: 9090 }] },
});

`
	pythonUnit = `worker# = k8s.apps.v1.Deployment("worker-#",
    kind="Deployment",
    metadata={"name": "worker-#", "namespace": "jobs"},
    spec={
        "min_ready_seconds": 5,
        "selector": {"match_labels": {"role": "worker-#"}},
        "template": {
            "metadata": {"labels": {"role": "worker-#"}},
            "spec": {
                "service_account_name": "worker",
                "containers": [{"name": "run", "image": "worker:#", "env": [{"name": "QUEUE", "value": "#"}]}],
            },
        },
    },
)
metrics# = k8s.core.v1.Service("worker-#",
    metadata={"name": "worker-#", "namespace": "jobs"},
    spec={"selector": {"role": "worker-#"}, "ports": [{"port": 9090}]},
)

`
	// denseUnit has twice the resources, with shared constants and references.
	denseUnit = `const labels# = { app: "worker-#" };
export const worker# = new k8s.apps.v1.StatefulSet("worker-#", {
    kind: "StatefulSet",
    spec: {
        serviceName: "worker-#",
        selector: { matchLabels: labels# },
        template: { metadata: { labels: labels# }, spec: { containers: [{ name: "run", image: "worker:#" }] } },
    },
});
new k8s.rbac.v1.RoleBinding("worker-#", { roleRef: { apiGroup: "", kind: "Role", name: "worker-#" } });
`
)

var (
	typescript = dialect{
		name: "TypeScript", file: "index.ts", head: "import * as k8s from \"@pulumi/kubernetes\";\n", unit: typescriptUnit,
		edited: "new k8s.coordination.v1.Lease(\"lock\", {\n    kind: \"Lease\",\n});\n", noValue: " spec:", openBrackets: " metadata: { labels: {",
	}
	python = dialect{
		name: "Python", file: "__main__.py", head: "import pulumi_kubernetes as k8s\n", unit: pythonUnit,
		edited: "k8s.coordination.v1.Lease(\"lock\",\n    kind=\"Lease\",\n)\n", noValue: " spec=", openBrackets: ` metadata={"labels": {`,
	}
)

func dense() dialect {
	d := typescript
	d.name, d.unit = "dense", denseUnit
	return d
}

// program has about so many lines, with the edited ones in the middle.
func (d dialect) program(lines int) string {
	var source strings.Builder
	source.WriteString(d.head)
	units := lines / strings.Count(d.unit, "\n")
	for i := range units {
		if i == units/2 {
			source.WriteString(d.edited)
		}
		source.WriteString(strings.ReplaceAll(d.unit, "#", fmt.Sprint(i)))
	}
	return source.String()
}

// crd defines a kind with fifty described fields.
func crd(number int) string {
	source := fmt.Sprintf("apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nspec:\n  group: g%d.example.com\n"+
		"  names: {kind: Lamp}\n  versions:\n  - name: v1\n    schema:\n      openAPIV3Schema:\n        properties:\n", number)
	for field := range 50 {
		source += fmt.Sprintf("          field%d: {type: string, description: What the lamp does with its part number %[1]d.}\n", field)
	}
	return source
}
