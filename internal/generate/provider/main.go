// Command provider writes the built-in index, index/data/provider.jsonl, from the pinned provider schema
// and the Kubernetes Go modules. Run it from the repository's root, or through `make generate`.
package main

import (
	"encoding/json"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"

	"pulumi-k8s-ls/internal/providerschema"
)

const (
	providerModule = "github.com/pulumi/pulumi-kubernetes/provider/v4@v4.0.0-20260115033456-f47bc2d6f199"
	output         = "index/data/provider.jsonl"
)

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	folder, err := moduleFolder(providerModule)
	if err != nil {
		return err
	}
	data, err := os.ReadFile(filepath.Join(folder, "cmd/pulumi-resource-kubernetes/schema.json"))
	if err != nil {
		return err
	}
	facts, err := providerschema.Read(data, "the built-in copy of "+providerModule)
	if err != nil {
		return err
	}
	for _, schema := range facts.Types {
		schema.Description = ""
		for _, field := range schema.Fields {
			field.Description = ""
		}
	}
	if err := addGoTypes(facts); err != nil {
		return err
	}
	if err := applyEnforcement(facts.Types, enforcement); err != nil {
		return err
	}
	encoded, err := facts.Encode()
	if err != nil {
		return err
	}
	return os.WriteFile(output, encoded, 0o644)
}

// moduleFolder downloads a module without adding it to go.mod.
func moduleFolder(module string) (string, error) {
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
