//go:build linux

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"syscall"
	"time"

	"golang.org/x/sync/errgroup"

	sitter "github.com/tree-sitter/go-tree-sitter"
	grammar "github.com/tree-sitter/tree-sitter-typescript/bindings/go"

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
	var times, peaks []float64
	for range 3 {
		command, start := exec.Command(b.binary, "check", folder), time.Now()
		check(command.Run())
		usage, _ := command.ProcessState.SysUsage().(*syscall.Rusage)
		times, peaks = append(times, since(start)), append(peaks, float64(usage.Maxrss)/1024)
	}
	return median(times), median(peaks)
}

// parseAlone reads and parses files with tree-sitter on every core, and does nothing with the trees.
func parseAlone(paths []string) float64 {
	var times []float64
	for range 3 {
		var group errgroup.Group
		group.SetLimit(runtime.GOMAXPROCS(0))
		start := time.Now()
		for _, path := range paths {
			group.Go(func() error {
				parser := sitter.NewParser()
				defer parser.Close()
				check(parser.SetLanguage(sitter.NewLanguage(grammar.LanguageTypescript())))
				parser.Parse(must(os.ReadFile(path)), nil).Close()
				return nil
			})
		}
		check(group.Wait())
		times = append(times, since(start))
	}
	return median(times)
}

func (b *bench) batch() {
	folder, relevant := b.tree(2000, 200, 1)
	took, _ := b.runCheck(folder)
	b.report("`check` on 2,000 programs, against parsing them", "ms", took, parseAlone(relevant), 2)
	for _, growth := range []struct {
		what         string
		small, large [3]int
	}{
		{"files", [3]int{200, 200, 1}, [3]int{2000, 200, 1}},
		{"file size", [3]int{2, 5000, 1}, [3]int{2, 50_000, 1}},
		{"CRDs", [3]int{2, 200, 200}, [3]int{2, 200, 2000}},
	} {
		var times, peaks [2]float64
		for i, size := range [][3]int{growth.small, growth.large} {
			folder, _ := b.tree(size[0], size[1], size[2])
			times[i], peaks[i] = b.runCheck(folder)
		}
		b.report("`check` time at ten times the "+growth.what, "ms", times[1], times[0], 10)
		b.report("`check` memory at ten times the "+growth.what, "MB", peaks[1], peaks[0], 10)
	}
}
