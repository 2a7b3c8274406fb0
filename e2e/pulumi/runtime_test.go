//go:build pulumi

package pulumi

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"pulumi-k8s-ls/e2e/nodesdk"
	"pulumi-k8s-ls/e2e/tools"
	"pulumi-k8s-ls/internal/generate/pinned"
)

// The SDKs ask for the provider by their own version, which scripts/provider gives to its build.
const (
	providerRelease = "4.25.0"
	sdkRelease      = "3.217.1"
)

// runtime runs the programs of one language.
type runtime struct {
	name, file string
	// command takes a program's path.
	command, environment []string
	// unavailable says why its SDK could not be installed.
	unavailable string
}

func pulumiPath(t *testing.T) string {
	t.Helper()
	folders := tools.Conda(t, "pulumi-cli", "pulumi-core=3.125") + string(os.PathListSeparator) + tools.Script(t, "provider", pinned.Module)
	return "PATH=" + folders + string(os.PathListSeparator) + os.Getenv("PATH")
}

func testdata(name string) string {
	return filepath.Join(tools.Root(), "e2e", "pulumi", "testdata", name)
}

func nodeRuntime(t *testing.T) runtime {
	t.Helper()
	folder, err := nodesdk.InstallPackages("node-replay",
		"typescript@5.9.3", "@pulumi/pulumi@"+sdkRelease, "@pulumi/kubernetes@"+providerRelease)
	must(t, err)
	return runtime{
		name: "typescript", file: "index.ts", command: []string{"node", testdata("up.js")},
		environment: []string{pulumiPath(t), "NODE_PATH=" + filepath.Join(folder, "node_modules")},
	}
}

func pythonRuntime(t *testing.T) runtime {
	t.Helper()
	python := filepath.Join(tools.Conda(t, "python-replay", "python=3.12", "pip"), "python")
	r := runtime{name: "python", file: "__main__.py", command: []string{python, testdata("up.py")}, environment: []string{pulumiPath(t)}}
	install := exec.Command(python, "-m", "pip", "install", "--retries", "1", "pulumi=="+sdkRelease, "pulumi-kubernetes=="+providerRelease)
	if out, err := install.CombinedOutput(); err != nil {
		r.unavailable = "pip cannot install the Python SDK:\n" + string(out)
	}
	return r
}
