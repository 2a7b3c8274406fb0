// Package nodesdk installs TypeScript and the real Node SDK, outside the checkout, for tests and benchmarks.
package nodesdk

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// Install returns the folder whose node_modules has them. Programs below it can import the SDK.
func Install() (string, error) {
	return InstallPackages("node-sdk", "typescript@7.1.2", "@pulumi/kubernetes@4.34.2", "@pulumi/pulumi@3.279.0")
}

// InstallPackages is Install for other versions, in a folder of their own.
func InstallPackages(name string, packages ...string) (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	folder := filepath.Join(cache, "pulumi-k8s-ls-tools", name)
	receipt, wanted := filepath.Join(folder, ".specs"), strings.Join(packages, " ")
	if installed, _ := os.ReadFile(receipt); string(installed) == wanted {
		return folder, nil
	}
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return "", err
	}
	// Pulumi names an older TypeScript as its peer, which only running a program needs.
	arguments := append([]string{"install", "--ignore-scripts", "--legacy-peer-deps", "--prefix", folder}, packages...)
	if out, err := exec.Command("npm", arguments...).CombinedOutput(); err != nil {
		return "", fmt.Errorf("npm install: %w\n%s", err, out)
	}
	return folder, os.WriteFile(receipt, []byte(wanted), 0o644)
}

// Compiler is the path of tsc in that folder.
func Compiler(folder string) string { return filepath.Join(folder, "node_modules", ".bin", "tsc") }
