//go:build linux

// Command bench measures a built pulumi-k8s-ls, and prints each figure as a ratio within this run.
// docs/performance.md has the method. It reads /proc, so it runs on Linux.
package main

import (
	"fmt"
	"io"
	"log"
	"math"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/sys/unix"

	"pulumi-k8s-ls/e2e/nodesdk"
)

type bench struct {
	binary string
	// home holds the peer and the SDK, and work, below it, the generated programs.
	home, work string
	missed     int
}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: bench BINARY")
	}
	b := &bench{binary: must(filepath.Abs(os.Args[1])), home: must(nodesdk.Install())}
	b.work = filepath.Join(b.home, "bench")
	check(os.RemoveAll(b.work))
	b.install()
	fmt.Println("| Figure | Measured | Against | Ratio | At most |\n|---|---|---|---|---|")
	b.latency()
	b.denseProgram()
	b.crowd()
	b.endurance()
	b.batch()
	check(os.RemoveAll(b.work))
	if b.missed > 0 {
		log.Fatalf("%d figures miss their targets", b.missed)
	}
}

// install measures a copy. The file that a linker has just written lies in the page cache in huge pieces, each of which
// counts as resident once one byte of it is touched.
func (b *bench) install() {
	built := must(os.Open(b.binary))
	defer built.Close()
	b.binary = b.write("pulumi-k8s-ls", "")
	check(os.Chmod(b.binary, 0o755))
	file := must(os.Create(b.binary))
	defer file.Close()
	must(io.Copy(file, built))
	check(file.Sync())
	check(unix.Fadvise(int(file.Fd()), 0, 0, unix.FADV_DONTNEED))
}

func (b *bench) report(figure, unit string, measured, against, most float64) {
	mark := ""
	if measured/against > most {
		b.missed, mark = b.missed+1, " (missed)"
	}
	limit := fmt.Sprint(most)
	if math.IsInf(most, 1) {
		limit = "none"
	}
	fmt.Printf("| %s | %.1f %s | %.1f %[3]s | %.2[5]f%[6]s | %[7]s |\n", figure, measured, unit, against, measured/against, mark, limit)
}

func (b *bench) write(name, content string) string {
	path := filepath.Join(b.work, name)
	check(os.MkdirAll(filepath.Dir(path), 0o755))
	check(os.WriteFile(path, []byte(content), 0o644))
	return path
}

func median(samples []float64) float64 { return slices.Sorted(slices.Values(samples))[len(samples)/2] }

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
