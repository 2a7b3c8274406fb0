// Package pinned finds the provider schema that the built-in index is made from. No Go package exports it.
package pinned

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// Module is the Go module that holds the schema.
const Module = "github.com/pulumi/pulumi-kubernetes/provider/v4@v4.0.0-20260115033456-f47bc2d6f199"

// SchemaPath is the path of the module's schema.json.
func SchemaPath() (string, error) {
	folder, err := Folder()
	return filepath.Join(folder, "cmd", "pulumi-resource-kubernetes", "schema.json"), err
}

// Folder is where the module is.
func Folder() (string, error) { return Download(Module) }

// Download gets a version of any module, without adding it to go.mod, and returns where it is.
func Download(module string) (string, error) {
	command := exec.Command("go", "mod", "download", "-json", module)
	command.Dir, command.Stderr = os.TempDir(), os.Stderr
	out, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("go mod download %s: %w: %s", module, err, out)
	}
	var downloaded struct{ Dir string }
	err = json.Unmarshal(out, &downloaded)
	return downloaded.Dir, err
}
