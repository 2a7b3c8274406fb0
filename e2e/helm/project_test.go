//go:build helm

// Package helm holds the product to real Helm, kustomize and an OCI registry. Every server is the test's own, on loopback.
package helm

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"pulumi-k8s-ls/e2e/tools"
)

// project is a folder, with a home of its own for Helm and the cache.
type project struct {
	t                    *testing.T
	folder, home         string
	product, helmsFolder string
}

func newProject(t *testing.T, files string) *project {
	p := &project{t, t.TempDir(), t.TempDir(), tools.Product(t), tools.Conda(t, "helm", "kubernetes-helm=4.2.0", "kustomize=5.8.1")}
	p.write("Pulumi.yaml", "name: shop\n")
	for _, file := range txtar.Parse([]byte(files)).Files {
		p.write(file.Name, string(file.Data))
	}
	return p
}

func (p *project) must(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

func (p *project) write(name, content string) {
	path := filepath.Join(p.folder, name)
	p.must(os.MkdirAll(filepath.Dir(path), 0o755))
	p.must(os.WriteFile(path, []byte(content), 0o644))
}

func (p *project) program(calls string) {
	p.write("index.ts", "import * as k8s from \"@pulumi/kubernetes\";\n"+calls)
}

func (p *project) run(program string, arguments ...string) (output string, succeeded bool) {
	command := exec.Command(program, arguments...)
	command.Dir, command.Env = p.folder, []string{"HOME=" + p.home}
	out, err := command.CombinedOutput()
	return string(out), err == nil
}

// tool runs helm or kustomize, which must succeed.
func (p *project) tool(name string, arguments ...string) string {
	p.t.Helper()
	output, succeeded := p.run(filepath.Join(p.helmsFolder, name), arguments...)
	if !succeeded {
		p.t.Fatalf("%s %v: %s", name, arguments, output)
	}
	return output
}

type report struct {
	Findings []struct {
		Path, Rule, Severity, Message string
		Line                          int
	}
	Unread []struct{ What, Reason string }
}

func (p *project) check() (found report) {
	p.t.Helper()
	output, _ := p.run(p.product, "check", "--format", "json")
	if err := json.Unmarshal([]byte(output), &found); err != nil {
		p.t.Fatalf("%v: %s", err, output)
	}
	return found
}

// expect takes each finding as LINE:RULE.
func (p *project) expect(unread int, want string) {
	p.t.Helper()
	found := p.check()
	var got []string
	for _, finding := range found.Findings {
		got = append(got, fmt.Sprintf("%d:%s", finding.Line, finding.Rule))
	}
	if strings.Join(got, " ") != want || len(found.Unread) != unread {
		p.t.Fatalf("want %q and %d unread; got %+v", want, unread, found)
	}
}

func (p *project) has(output string, parts ...string) {
	p.t.Helper()
	for _, part := range parts {
		if !strings.Contains(output, part) {
			p.t.Errorf("no %q in:\n%s", part, output)
		}
	}
}
