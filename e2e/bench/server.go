//go:build linux

package main

import (
	"fmt"
	"path/filepath"
	"time"

	"pulumi-k8s-ls/e2e/nodesdk"
)

func since(start time.Time) float64 { return float64(time.Since(start).Microseconds()) / 1000 }

var figures = []struct {
	name, unit string
	most       float64
}{
	{"Start to first diagnostics", "ms", 0.25}, {"Edit to diagnostics", "ms", 0.25},
	{"Completion after an edit", "ms", 0.33}, {"Peak memory", "MB", 0.5},
}

func (b *bench) project(d dialect, lines int) (path, source string) {
	folder := fmt.Sprint(d.name, lines)
	b.write(filepath.Join(folder, "Pulumi.yaml"), "name: bench\n")
	b.write(filepath.Join(folder, "tsconfig.json"), `{"compilerOptions": {"strict": true, "module": "nodenext", "skipLibCheck": true}}`)
	source = d.program(lines)
	return b.write(filepath.Join(folder, d.file), source), source
}

// session adds one start's samples of each figure.
func (b *bench) session(samples *[4][]float64, command []string, d dialect, lines int) {
	path, source := b.project(d, lines)
	start := time.Now()
	e := open(command, path, source, command[0] != b.binary)
	defer e.close()
	e.awaitDiagnostics(true)
	samples[0] = append(samples[0], since(start))
	for range 7 {
		time.Sleep(100 * time.Millisecond) // as between two keystrokes
		start = time.Now()
		e.setKind(right)
		e.complete()
		samples[2] = append(samples[2], since(start))
		e.awaitDiagnostics(false)
		time.Sleep(100 * time.Millisecond)
		start = time.Now()
		e.setKind(wrong)
		e.awaitDiagnostics(true)
		samples[1] = append(samples[1], since(start))
	}
	peak, _ := e.usage("VmHWM")
	samples[3] = append(samples[3], peak)
}

// latency takes turns between the servers, so that a busy moment falls on all of them.
func (b *bench) latency() {
	ours := []string{b.binary, "serve"}
	for _, lines := range []int{200, 5000} {
		var peer, inTypeScript, inPython [4][]float64
		for range 5 {
			b.session(&peer, []string{nodesdk.Compiler(b.home), "--lsp", "--stdio"}, typescript, lines)
			b.session(&inTypeScript, ours, typescript, lines)
			b.session(&inPython, ours, python, lines)
		}
		for i, figure := range figures {
			b.report(fmt.Sprintf("%s, %d lines, against TypeScript 7", figure.name, lines), figure.unit, median(inTypeScript[i]),
				median(peer[i]), figure.most)
		}
		for i, figure := range figures {
			b.report(fmt.Sprintf("%s, %d lines, Python against TypeScript", figure.name, lines), figure.unit, median(inPython[i]),
				median(inTypeScript[i]), 1.5)
		}
	}
}

// endurance reads resident memory, which includes tree-sitter's, after a tenth of a long run and at its end.
func (b *bench) endurance() {
	path, source := b.project(typescript, 1000)
	e := open([]string{b.binary, "serve"}, path, source, false)
	defer e.close()
	flat := func(figure string, count int, step func(i int)) {
		var early float64
		for i := range count {
			if step(i); i == count/10 {
				early, _ = e.usage("VmRSS")
			}
		}
		late, _ := e.usage("VmRSS")
		b.report(figure+", against a tenth of them", "MB", late, early, 1.1)
	}
	flat("Memory after 10,000 edits", 10_000, func(i int) {
		e.setKind([]string{right, wrong}[i%2])
		e.awaitDiagnostics(i%2 == 1)
	})
	flat("Memory after 1,000 files opened and closed", 1000, func(i int) {
		address := fmt.Sprintf("%s.%d.ts", e.address, i)
		e.version++
		e.openDocument(address, source)
		e.awaitDiagnostics(false)
		check(e.Notify("textDocument/didClose", object{"textDocument": object{"uri": address}}))
	})
	time.Sleep(2 * time.Second)
	_, before := e.usage("VmRSS")
	start := time.Now()
	time.Sleep(10 * time.Second)
	_, after := e.usage("VmRSS")
	b.report("CPU time when idle, against the time that passed", "ms", after-before, since(start), 0.002)
}
