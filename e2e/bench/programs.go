//go:build linux

package main

import (
	"fmt"
	"strings"
)

// dialect is how to write the same program in one language.
type dialect struct {
	name, file, head string
	// unit has ten lines, in which # stands for a number. The line of edited that has "Lease" is the one that changes.
	unit, edited string
	// noValue and openBrackets are half typed, after the kind.
	noValue, openBrackets string
}

var (
	typescript = dialect{"TypeScript", "index.ts", "import * as k8s from \"@pulumi/kubernetes\";\n",
		`const labels# = { app: "worker-#" };
export const worker# = new k8s.apps.v1.StatefulSet("worker-#", {
    kind: "StatefulSet",
    spec: {
        serviceName: "worker-#",
        selector: { matchLabels: labels# },
        template: { metadata: { labels: labels# }, spec: { containers: [{ name: "run", image: "worker:#" }] } },
    },
});
new k8s.rbac.v1.RoleBinding("worker-#", { roleRef: { apiGroup: "", kind: "Role", name: "worker-#" } });
`, "new k8s.coordination.v1.Lease(\"lock\", {\n    kind: \"Lease\",\n});\n", " spec:", " metadata: { labels: {"}

	python = dialect{"Python", "__main__.py", "import pulumi_kubernetes as k8s\n",
		`labels# = {"app": "worker-#"}
worker# = k8s.apps.v1.StatefulSet("worker-#",
    kind="StatefulSet",
    spec={
        "service_name": "worker-#",
        "selector": {"match_labels": labels#},
        "template": {"metadata": {"labels": labels#}, "spec": {"containers": [{"name": "run", "image": "worker:#"}]}},
    },
)
k8s.rbac.v1.RoleBinding("worker-#", role_ref={"api_group": "", "kind": "Role", "name": "worker-#"})
`, "k8s.coordination.v1.Lease(\"lock\",\n    kind=\"Lease\",\n)\n", " spec=", ` metadata={"labels": {`}
)

// program has about so many lines, with the edited ones in the middle.
func (d dialect) program(lines int) string {
	var source strings.Builder
	source.WriteString(d.head)
	for i := range lines / 10 {
		if i == lines/20 {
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
