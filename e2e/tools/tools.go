// Package tools builds and installs the programs that the end-to-end tests run.
package tools

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
)

// Root is the top of the checkout.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..")
}

// installing keeps parallel tests from installing into one folder at once.
var installing sync.Mutex

// Script runs one of the scripts that install something into the user's cache, and returns the folder that it names.
func Script(t *testing.T, name string, arguments ...string) string {
	t.Helper()
	installing.Lock()
	defer installing.Unlock()
	command := exec.Command(filepath.Join(Root(), "scripts", name), arguments...)
	command.Stderr = os.Stderr
	folder, err := command.Output()
	if err != nil {
		t.Fatalf("scripts/%s %s: %v", name, strings.Join(arguments, " "), err)
	}
	return strings.TrimSpace(string(folder))
}

// Conda installs packages of conda-forge under a name, and returns the folder of their programs.
func Conda(t *testing.T, name string, specs ...string) string {
	t.Helper()
	return Script(t, "tool", append([]string{name}, specs...)...)
}

// Product builds pulumi-k8s-ls.
func Product(t *testing.T) string {
	t.Helper()
	binary := filepath.Join(t.TempDir(), "pulumi-k8s-ls")
	if out, err := exec.Command("go", "build", "-C", Root(), "-o", binary, "./cmd/pulumi-k8s-ls").CombinedOutput(); err != nil {
		t.Fatalf("go build: %v\n%s", err, out)
	}
	return binary
}
