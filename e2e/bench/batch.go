//go:build linux

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"time"

	sitter "github.com/tree-sitter/go-tree-sitter"
	grammar "github.com/tree-sitter/tree-sitter-typescript/bindings/go"

	"pulumi-k8s-ls/internal/parallel"
	_ "pulumi-k8s-ls/internal/syntax/cst" // gives tree-sitter the product's faster allocator here too
)

// tree writes a project, and returns its folder and the files that can name a kind. As many again cannot.
func (b *bench) tree(files, lines, crds int) (folder string, relevant []string) {
	name := fmt.Sprintf("tree-%d-%d-%d", files, lines, crds)
	source := typescript.program(lines) + `export const lamp = { apiVersion: "g0.example.com/v1", kind: "Lamp" };`
	for i := range files {
		relevant = append(relevant, b.write(fmt.Sprintf("%s/%d/infra%d.ts", name, i/20, i), source))
		b.write(fmt.Sprintf("%s/%d/other%d.ts", name, i/20, i), "export const answer = 42;\n")
	}
	for i := range crds {
		b.write(fmt.Sprintf("%s/crds/%d.yaml", name, i), crd(i))
	}
	return filepath.Dir(b.write(name+"/Pulumi.yaml", "name: bench\n")), relevant
}

func (b *bench) runCheck(folder string) (milliseconds, megabytes float64) {
	command, start := exec.Command(b.binary, "check", folder), time.Now()
	check(command.Run())
	usage, _ := command.ProcessState.SysUsage().(*syscall.Rusage)
	return since(start), float64(usage.Maxrss) / 1024
}

// parseAlone reads and parses files with tree-sitter on every core, and does nothing with the trees.
func parseAlone(paths []string) (milliseconds float64) {
	start := time.Now()
	parallel.Do(len(paths), func(i int) {
		parser := sitter.NewParser()
		defer parser.Close()
		check(parser.SetLanguage(sitter.NewLanguage(grammar.LanguageTypescript())))
		parser.Parse(must(os.ReadFile(paths[i])), nil).Close()
	})
	return since(start)
}

// turns is how often each side of a ratio runs. They take turns, since a machine's speed drifts.
const turns = 5

func (b *bench) batch() {
	folder, relevant := b.tree(2000, 200, 1)
	var checking, parsing []float64
	for range turns {
		took, _ := b.runCheck(folder)
		checking, parsing = append(checking, took), append(parsing, parseAlone(relevant))
	}
	b.report("`check` on 2,000 programs, against parsing them", "ms", median(checking), median(parsing), 2)
	b.growth("files", [3]int{200, 200, 1}, [3]int{2000, 200, 1})
	b.growth("file size", [3]int{2, 5000, 1}, [3]int{2, 50_000, 1})
	b.growth("CRDs", [3]int{2, 200, 200}, [3]int{2, 200, 2000})
}

// growth compares two projects, each given by its files, their lines, and its CRDs.
func (b *bench) growth(what string, small, large [3]int) {
	var folders [2]string
	for i, size := range [][3]int{small, large} {
		folders[i], _ = b.tree(size[0], size[1], size[2])
	}
	var times, peaks [2][]float64
	for range turns {
		for i, folder := range folders {
			took, peak := b.runCheck(folder)
			times[i], peaks[i] = append(times[i], took), append(peaks[i], peak)
		}
	}
	b.report("`check` time at ten times the "+what, "ms", median(times[1]), median(times[0]), 10)
	b.report("`check` memory at ten times the "+what, "MB", median(peaks[1]), median(peaks[0]), 10)
}
