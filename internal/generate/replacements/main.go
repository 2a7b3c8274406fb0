// Command replacements writes internal/stack/replacements.tsv: the fields whose change makes the pinned provider
// replace an object. Run it from the repository's root, or through `make generate`.
package main

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/generate/pinned"
)

const output = "internal/stack/replacements.tsv"

// printer lists the provider's table. No package exports it, so it is compiled with the file that declares it.
const printer = `package main

import "fmt"

func main() {
	for group, versions := range forceNew {
		for version, kinds := range versions {
			for kind, paths := range kinds {
				for _, path := range paths {
					fmt.Printf("%s/%s\t%s\t%s\n", group, version, kind, path[1:])
				}
			}
		}
	}
}
`

// outsideTable holds what the provider decides in code. The kind * stands for every kind.
var outsideTable = []string{
	"*\t*\tmetadata.name", "*\t*\tmetadata.namespace",
	"v1\tConfigMap\tbinaryData", "v1\tConfigMap\tdata", "v1\tSecret\tdata", "v1\tSecret\tstringData",
}

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	module, err := pinned.Folder()
	if err != nil {
		return err
	}
	table, err := declarations(filepath.Join(module, "pkg", "provider", "diff.go"))
	if err != nil {
		return err
	}
	printed, err := evaluate(table)
	if err != nil {
		return err
	}
	rows := slices.Clone(outsideTable)
	for line := range strings.Lines(printed) {
		rows = append(rows, strings.TrimPrefix(strings.TrimPrefix(strings.TrimSpace(line), "core"), "/"))
	}
	slices.Sort(rows)
	header := "# Derived from pkg/provider/diff.go of " + pinned.Module + "\n"
	return os.WriteFile(output, []byte(header+strings.Join(slices.Compact(rows), "\n")+"\n"), 0o644)
}

// declarations is a file without what ties it to its package: its imports and its methods.
func declarations(path string) ([]byte, error) {
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, path, nil, 0)
	if err != nil {
		return nil, err
	}
	file.Name.Name = "main"
	file.Decls = slices.DeleteFunc(file.Decls, func(declaration ast.Decl) bool {
		if function, ok := declaration.(*ast.FuncDecl); ok {
			return function.Recv != nil
		}
		general, ok := declaration.(*ast.GenDecl)
		return ok && general.Tok == token.IMPORT
	})
	var source bytes.Buffer
	err = format.Node(&source, positions, file)
	return source.Bytes(), err
}

func evaluate(table []byte) (string, error) {
	folder, err := os.MkdirTemp("", "replacements")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(folder)
	for name, source := range map[string][]byte{"table.go": table, "main.go": []byte(printer)} {
		if err := os.WriteFile(filepath.Join(folder, name), source, 0o644); err != nil {
			return "", err
		}
	}
	command := exec.Command("go", "run", "main.go", "table.go")
	command.Dir, command.Stderr = folder, os.Stderr
	printed, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("running the provider's table: %w", err)
	}
	return string(printed), nil
}
