package workspace

import (
	"os"
	"path/filepath"
	"testing"
)

func TestOnlyWhatHasAPartInAProgramIsEvaluated(t *testing.T) {
	root := t.TempDir()
	files := []struct {
		name, source string
		isEvaluated  bool
	}{
		{"infra.ts", `import * as k8s from "@pulumi/kubernetes"; import { spec } from "./app"; new k8s.core.v1.Pod("a", { spec });`, true},
		{"entry.ts", `import "./infra";`, true},
		{"app.ts", `export * from "./shared"; export * from "./routes";`, false},
		{"shared.ts", `export const spec = { containers: [] };`, true},
		{"routes.ts", `import { client } from "./billing"; export const route = () => client;`, false},
		{"billing.ts", `import "./columns"; export const client = connect({ apiVersion: "2024-06-20" });`, true},
		{"columns.ts", `export const column = { kind: "text", transformer: { to: transform } };`, false},
		{"routes.test.ts", `import { route } from "./routes"; route();`, false},
	}
	for _, file := range files {
		if err := os.WriteFile(filepath.Join(root, file.name), []byte(file.source), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	snapshot := New()
	for _, file := range files {
		runs := snapshot.Read(root, filepath.Join(root, file.name)).Runs
		if isEvaluated := runs != nil; isEvaluated != file.isEvaluated {
			t.Errorf("%s: evaluated is %v", file.name, isEvaluated)
		}
	}
	if importers := snapshot.Read(root, filepath.Join(root, "billing.ts")).Runs.Importers; len(importers) != 2 {
		t.Errorf("billing.ts is run with %d importers, and only two reach Pulumi", len(importers))
	}
}
