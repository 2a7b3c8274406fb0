//go:build nodesdk

// Package migrations tests against the real Node SDK. Run it with `make e2e-migrations`.
package migrations

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"pulumi-k8s-ls/e2e/nodesdk"
	"pulumi-k8s-ls/internal/check"
	"pulumi-k8s-ls/internal/project"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func compile(t *testing.T, home string, paths []string) (string, error) {
	command := exec.CommandContext(t.Context(), nodesdk.Compiler(home), append([]string{"--noEmit", "--strict", "--skipLibCheck", "--module", "nodenext"}, paths...)...)
	command.Dir = home
	out, err := command.CombinedOutput()
	return string(out), err
}

func TestMigratedProgramsCompile(t *testing.T) {
	home, err := nodesdk.Install()
	must(t, err)
	folder, err := os.MkdirTemp(home, "migrated")
	must(t, err)
	defer os.RemoveAll(folder)
	must(t, os.WriteFile(filepath.Join(folder, project.SettingsName), []byte("kubeVersion: 1.34\n"), 0o644))
	archive, err := txtar.ParseFile("../../server/testdata/migrate_typescript.txtar")
	must(t, err)
	var paths []string
	for _, file := range archive.Files {
		if strings.HasSuffix(file.Name, ".ts") {
			var source strings.Builder
			for line := range strings.SplitSeq(string(file.Data), "\n") {
				code, _, _ := strings.Cut(line, " ⇐ ")
				source.WriteString(code + "\n")
			}
			paths = append(paths, filepath.Join(folder, file.Name))
			must(t, os.WriteFile(paths[len(paths)-1], []byte(source.String()), 0o644))
		}
	}
	run := &check.Run{Workspace: project.NewWorkspace(project.Options{}), Folder: folder, Fixes: check.MakeFixes{Unsafe: true}}
	outcome, err := run.Paths(t.Context(), paths)
	if must(t, err); len(outcome.Fixed) < len(paths) || len(outcome.Findings) > 0 {
		t.Fatalf("made %d fixes and left %v", len(outcome.Fixed), outcome.Findings)
	}
	if out, err := compile(t, home, paths); err != nil {
		t.Errorf("tsc: %v\n%s", err, out)
	}

	// A rename without the body's changes must fail, or the above shows nothing.
	unfinished := filepath.Join(folder, "unfinished.ts")
	must(t, os.WriteFile(unfinished, []byte(`import * as k8s from "@pulumi/kubernetes";
new k8s.networking.v1.Ingress("a", { spec: { defaultBackend: { serviceName: "a" } } });`), 0o644))
	if out, err := compile(t, home, []string{unfinished}); err == nil || !strings.Contains(out, "serviceName") {
		t.Errorf("tsc accepts an old body: %s", out)
	}
}

func TestTheSDKItselfHasNoFinding(t *testing.T) {
	home, err := nodesdk.Install()
	must(t, err)
	run := &check.Run{Workspace: project.NewWorkspace(project.Options{}), Folder: home}
	outcome, err := run.Paths(t.Context(), []string{"node_modules/@pulumi/kubernetes"})
	if must(t, err); outcome.Files < 1000 || len(outcome.Findings)+len(outcome.Skipped) > 0 {
		t.Errorf("%d files gave %v, and %v were skipped", outcome.Files, outcome.Findings, outcome.Skipped)
	}
}
