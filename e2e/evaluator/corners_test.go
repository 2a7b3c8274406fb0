//go:build runtimes

package evaluator

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"golang.org/x/tools/txtar"
)

const pythonFrame = `import contextlib, copy, enum, functools, types, typing
import outside
import pulumi_kubernetes as k8s
%s
k8s.apiextensions.CustomResource("a", "a.b/v1", "K", {"result": result})
`

const typeScriptFrame = `import * as k8s from "@pulumi/kubernetes";
import * as outside from "outside";
%s
new k8s.apiextensions.CustomResource("a", { apiVersion: "a.b/v1", kind: "K", spec: { result } });
`

func TestPythonCorners(t *testing.T) { compareCorners(t, python(t), pythonFrame) }

func TestTypeScriptCorners(t *testing.T) { compareCorners(t, typeScript(t), typeScriptFrame) }

// compareCorners runs programs that each use a rare part of a language. The evaluator need not know their results.
func compareCorners(t *testing.T, r runtime, frame string) {
	t.Parallel()
	archive, err := txtar.ParseFile(filepath.Join("testdata", r.language+"-corners.txtar"))
	if err != nil {
		t.Fatal(err)
	}
	top := t.TempDir()
	folders := make([]string, len(archive.Files))
	for i, corner := range archive.Files {
		folders[i] = filepath.Join(top, strconv.Itoa(i))
		write(t, filepath.Join(folders[i], r.entry), fmt.Sprintf(frame, corner.Data))
	}
	for i, all := range run(t, r.command, folders) {
		if len(all) != worlds {
			t.Errorf("%s: sent %d times in %d worlds", archive.Files[i].Name, len(all), worlds)
		}
		admit(t, archive.Files[i].Name, evaluate(t, folders[i], r.entry), all)
	}
}

func write(t *testing.T, path, content string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
}
