//go:build apiserver

package apiserver

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
)

var buildFolder string

func TestMain(m *testing.M) {
	var err error
	if buildFolder, err = os.MkdirTemp("", "pulumi-k8s-ls-"); err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(buildFolder) }()
	m.Run()
}

var buildProduct = sync.OnceValues(func() (string, error) {
	binary := filepath.Join(buildFolder, "pulumi-k8s-ls")
	if out, err := exec.Command("go", "build", "-C", repositoryRoot, "-o", binary, "./cmd/pulumi-k8s-ls").CombinedOutput(); err != nil {
		return "", fmt.Errorf("go build: %w\n%s", err, out)
	}
	return binary, nil
})

// project is a Pulumi project in which the binary runs, with none of the caller's environment.
type project struct {
	folder      string
	environment []string
}

func newProject(t *testing.T) project {
	t.Helper()
	home := t.TempDir()
	p := project{t.TempDir(), []string{"HOME=" + home, "KUBECONFIG=" + filepath.Join(home, "none")}}
	p.write(t, "Pulumi.yaml", "name: sample\nruntime: python\n")
	return p
}

func (p project) write(t *testing.T, name, text string) {
	t.Helper()
	path := filepath.Join(p.folder, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	writeFile(t, path, []byte(text))
}

type outcome struct {
	stdout, stderr string
	exit           int
}

func (p project) run(t *testing.T, arguments ...string) outcome {
	t.Helper()
	var stdout, stderr bytes.Buffer
	command := exec.CommandContext(t.Context(), must(buildProduct())(t), arguments...)
	command.Dir, command.Env, command.Stdout, command.Stderr = p.folder, p.environment, &stdout, &stderr
	if err := command.Run(); err != nil {
		if _, ran := errors.AsType[*exec.ExitError](err); !ran {
			t.Fatal(err)
		}
	}
	return outcome{stdout.String(), stderr.String(), command.ProcessState.ExitCode()}
}

func (p project) mustRun(t *testing.T, arguments ...string) outcome {
	t.Helper()
	result := p.run(t, arguments...)
	if result.exit != 0 {
		t.Fatalf("%q exits %d: %s", arguments, result.exit, result.stderr)
	}
	return result
}

type finding struct {
	Path, Rule, Severity, Message string
	Line                          int
}

// check returns the findings by file. It requires that the binary examined so many files, and skipped none.
func (p project) check(t *testing.T, files int, flags ...string) map[string][]finding {
	t.Helper()
	result := p.mustRun(t, append([]string{"check", "--format", "json", "--fail-on", "never"}, flags...)...)
	var report struct {
		Files    int
		Findings []finding
		Skipped  []any
	}
	if err := json.Unmarshal([]byte(result.stdout), &report); err != nil {
		t.Fatal(err)
	}
	if report.Files != files || len(report.Skipped) > 0 {
		t.Fatalf("check examined %d of %d files, and skipped %v", report.Files, files, report.Skipped)
	}
	findings := map[string][]finding{}
	for _, f := range report.Findings {
		findings[f.Path] = append(findings[f.Path], f)
	}
	return findings
}
