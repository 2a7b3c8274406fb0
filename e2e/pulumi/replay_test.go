//go:build pulumi

// Package pulumi deploys programs with real Pulumi and the real provider, fixes them, deploys them again,
// and looks at what became of their objects. Run it with `make e2e-pulumi`.
package pulumi

import (
	"encoding/json"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
	"sigs.k8s.io/yaml"

	"pulumi-k8s-ls/e2e/controlplane"
	"pulumi-k8s-ls/e2e/tools"
)

// replay is the head of a case. testdata/README.md has the format.
type replay struct {
	About, Server, Upgrade, Target string
	Flags                          []string
	Unsafe                         bool
	// Says is in a title of a fix or in a message.
	Says []string
	// Refused and Fates go by the names of resources.
	Refused, Fates map[string]string
}

const byHandSuffix = ".by-hand"

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestReplays(t *testing.T) {
	product, runtimes := tools.Product(t), []runtime{nodeRuntime(t), pythonRuntime(t)}
	paths, _ := filepath.Glob("testdata/*.txtar")
	if len(paths) == 0 {
		t.Fatal("there are no cases")
	}
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		must(t, err)
		var head replay
		must(t, yaml.UnmarshalStrict(archive.Comment, &head))
		for _, r := range runtimes {
			if !slices.ContainsFunc(archive.Files, func(file txtar.File) bool { return file.Name == r.file }) {
				continue
			}
			t.Run(strings.TrimSuffix(filepath.Base(path), ".txtar")+"/"+r.name, func(t *testing.T) {
				if r.unavailable != "" {
					t.Skip(r.unavailable)
				}
				t.Parallel()
				head.run(t, product, r, extract(t, archive))
			})
		}
	}
}

func extract(t *testing.T, archive *txtar.Archive) string {
	t.Helper()
	folder := t.TempDir()
	files, err := txtar.FS(archive)
	must(t, err)
	must(t, os.CopyFS(folder, files))
	return folder
}

func (c replay) run(t *testing.T, product string, r runtime, folder string) {
	server := controlplane.Start(t, c.Server, c.Flags...)
	installDefinitions(t, server, folder, ".cluster")
	s, program := newStack(t, r, server), filepath.Join(folder, r.file)
	before := c.deployFirst(t, s, program)
	if c.Upgrade != "" {
		server.Upgrade(t, c.Upgrade)
	}
	installDefinitions(t, server, folder, ".upgraded")
	server.CollectGarbage(t)

	said, fixed := c.check(t, product, program)
	requireTexts(t, said, c.Says)
	if _, err := os.Stat(program + byHandSuffix); err == nil {
		program += byHandSuffix
	} else if !fixed {
		t.Fatalf("the fixes leave findings, or there were none:\n%s", said)
	}
	after := s.up(t, program)
	if after.errors != "" {
		t.Fatalf("the second deployment fails:\n%s", after.errors)
	}
	c.compare(t, before, after)
}

// deployFirst tries each resource that must be refused on its own, since one refusal ends a deployment.
func (c replay) deployFirst(t *testing.T, s stack, program string) (last deployment) {
	t.Helper()
	for name, reason := range c.Refused {
		last = s.up(t, program, name)
		requireTexts(t, last.errors, []string{"(" + name + "):", reason})
	}
	if c.Refused == nil {
		if last = s.up(t, program); last.errors != "" {
			t.Fatalf("the first deployment fails:\n%s", last.errors)
		}
	}
	return last
}

func requireTexts(t *testing.T, whole string, parts []string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(whole, part) {
			t.Errorf("%q is not in:\n%s", part, whole)
		}
	}
}

// check makes the fixes. It returns all that the product said, and whether the program is now clean for it.
func (c replay) check(t *testing.T, product, program string) (said string, fixed bool) {
	t.Helper()
	run := func(flags ...string) (findings int) {
		command := exec.Command(product, append([]string{"check", "--format=json", "--fail-on=never", "--kube-version", c.Target, program}, flags...)...)
		command.Dir = filepath.Dir(program)
		out, err := command.Output()
		must(t, err)
		var report struct{ Findings []any }
		must(t, json.Unmarshal(out, &report))
		said += string(out)
		return len(report.Findings)
	}
	flags := []string{"--fix"}
	if c.Unsafe {
		flags = append(flags, "--unsafe-fixes")
	}
	found, left := run(), run(flags...)
	return said, found > 0 && left == 0
}

func (c replay) compare(t *testing.T, before, after deployment) {
	t.Helper()
	names := slices.Concat(slices.Collect(maps.Keys(before.recorded)), slices.Collect(maps.Keys(after.recorded)))
	got := map[string]string{}
	for _, name := range names {
		got[name] = fate(name, before, after)
	}
	if !maps.Equal(got, c.Fates) {
		t.Errorf("the objects were\n%v, and should be\n%v", got, c.Fates)
	}
}
