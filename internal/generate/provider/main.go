// Command provider writes the built-in index, index/data/provider.jsonl, from the pinned provider schema
// and the Kubernetes Go modules. Run it from the repository's root, or through `make generate`.
package main

import (
	"log"
	"os"
	"slices"

	"pulumi-k8s-ls/internal/generate/pinned"
	"pulumi-k8s-ls/internal/source/providerschema"
)

const output = "index/data/provider.jsonl"

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	path, err := pinned.SchemaPath()
	if err != nil {
		return err
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	facts, err := providerschema.Read(data, "the built-in copy of "+pinned.Module)
	if err != nil {
		return err
	}
	for _, schema := range facts.Types {
		schema.Description = ""
		schema.Typed = slices.Sorted(slices.Values(schema.Required))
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
