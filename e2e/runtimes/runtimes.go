// Package runtimes asks Python and TypeScript themselves what they make of programs.
package runtimes

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"pulumi-k8s-ls/e2e/nodesdk"
	"pulumi-k8s-ls/e2e/tools"
)

// Program is a file's name and text.
type Program struct {
	Name   string `json:"name"`
	Source string `json:"source"`
}

// Verdict has the errors of a program. Each is empty if there is none.
type Verdict struct {
	Syntax string `json:"syntax"`
	// Raised has an error for each statement that raised one.
	Raised []string `json:"raised"`
}

// Python compiles programs, and runs them against modules that are generated from the pinned schema.
func Python(t *testing.T, programs []Program) []Verdict {
	t.Helper()
	sdk := t.TempDir()
	check(t, writeSDK(sdk))
	python := filepath.Join(tools.Conda(t, "python", "python=3.12"), "python")
	return judge(t, exec.Command(python, "-B", script("judge.py"), sdk), programs)
}

// TypeScript parses programs.
func TypeScript(t *testing.T, programs []Program) []Verdict {
	t.Helper()
	folder, err := nodesdk.InstallPackages("typescript-parser", "typescript@5.9.3")
	check(t, err)
	command := exec.Command("node", script("judge.js"))
	command.Env = append(os.Environ(), "NODE_PATH="+filepath.Join(folder, "node_modules"))
	return judge(t, command, programs)
}

func script(name string) string {
	return filepath.Join(tools.Root(), "e2e", "runtimes", "testdata", name)
}

func judge(t *testing.T, command *exec.Cmd, programs []Program) []Verdict {
	t.Helper()
	input, err := json.Marshal(programs)
	check(t, err)
	command.Dir, command.Stdin, command.Stderr = t.TempDir(), bytes.NewReader(input), os.Stderr
	out, err := command.Output()
	check(t, err)
	var verdicts []Verdict
	check(t, json.Unmarshal(out, &verdicts))
	return verdicts
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
