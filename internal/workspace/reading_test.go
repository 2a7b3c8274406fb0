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

func TestOnlyProgramsThatMayInstallAreSurveyed(t *testing.T) {
	root := t.TempDir()
	const head = `import * as k8s from "@pulumi/kubernetes"; import { repo } from "./charts"; `
	for name, source := range map[string]string{
		"charts.ts":  `export const repo = "https://charts.jetstack.io"; export const tool = "helm";`,
		"install.ts": head + `new k8s.helm.v3.Release("a", { chart: "cert-manager", repositoryOpts: { repo } });`,
		"app.ts":     head + `new k8s.core.v1.ConfigMap("a", { data: { repo } });`,
	} {
		if err := os.WriteFile(filepath.Join(root, name), []byte(source), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	for what, runs := range map[string][]Run{"the survey": New().Survey(root, "").Runs, "the search for loaders": New().Installers(root)} {
		if len(runs) != 1 || filepath.Base(runs[0].Path) != "install.ts" {
			t.Errorf("%s has %d runs, and only install.ts may install", what, len(runs))
		}
	}
}
