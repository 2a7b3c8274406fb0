//go:build linux

package main

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"time"

	"pulumi-k8s-ls/e2e/nodesdk"
)

func since(start time.Time) float64 { return float64(time.Since(start).Microseconds()) / 1000 }

var figures = []struct {
	name, unit string
	most       float64
}{
	start:        {"Start to first diagnostics", "ms", 0.25},
	edit:         {"Edit to diagnostics", "ms", 0.10},
	noValue:      {"The same, with a value not yet typed", "ms", 0.15},
	openBrackets: {"The same, with brackets open", "ms", 0.15},
	completion:   {"Completion after an edit", "ms", 0.20},
	memory:       {"Peak memory", "MB", 0.35},
}

const (
	start = iota
	edit
	noValue
	openBrackets
	completion
	memory
)

// samples are by figure.
type samples [memory + 1][]float64

// pause is as between two keystrokes.
func pause() { time.Sleep(100 * time.Millisecond) }

func (b *bench) project(d dialect, lines int) (path, source string) {
	folder := fmt.Sprint(d.name, lines)
	b.write(filepath.Join(folder, "Pulumi.yaml"), "name: bench\n")
	b.write(filepath.Join(folder, "tsconfig.json"), `{"compilerOptions": {"strict": true, "module": "nodenext", "skipLibCheck": true}}`)
	source = d.program(lines)
	return b.write(filepath.Join(folder, d.file), source), source
}

// session adds one start's samples of each figure.
func (s *samples) session(command []string, path, source string, d dialect, pulls bool) {
	began := time.Now()
	e := open(command, path, source, pulls)
	defer e.close()
	e.awaitDiagnostics(true)
	s[start] = append(s[start], since(began))
	for range 4 {
		for figure, after := range []string{"", d.noValue, d.openBrackets} {
			pause()
			began = time.Now()
			e.setKind(right)
			e.complete()
			s[completion] = append(s[completion], since(began))
			e.awaitDiagnostics(false)
			pause()
			began = time.Now()
			e.setKind(wrong + after)
			e.awaitDiagnostics(true)
			s[edit+figure] = append(s[edit+figure], since(began))
		}
	}
	peak, _ := e.usage("VmHWM")
	s[memory] = append(s[memory], peak)
}

// crowd holds an edit among 2,000 files, whose findings the server keeps current, against the same edit alone.
func (b *bench) crowd() {
	lonely, source := b.project(typescript, 200)
	folder, _ := b.tree(1000, 200, 1)
	crowded := filepath.Join(folder, typescript.file)
	check(os.WriteFile(crowded, []byte(source), 0o644))
	var editors [2]*editor
	for i, path := range []string{crowded, lonely} {
		editors[i] = open([]string{b.binary, "serve"}, path, source, false)
		defer editors[i].close()
		editors[i].awaitDiagnostics(true)
		editors[i].awaitIdle()
	}
	var times [2][]float64
	for round := range 60 {
		for i, e := range editors {
			pause()
			began := time.Now()
			e.setKind([]string{right, wrong}[round%2])
			e.awaitDiagnostics(round%2 == 1)
			times[i] = append(times[i], since(began))
		}
	}
	b.report("Edit to diagnostics among 2,000 files, against the file alone", "ms", median(times[0]), median(times[1]), 1.25)
}

// latency takes turns between the servers, so that a busy moment falls on all of them.
func (b *bench) latency() {
	ours := []string{b.binary, "serve"}
	for _, lines := range []int{200, 5000} {
		var peer, inTypeScript, inPython samples
		path, source := b.project(typescript, lines)
		pythonPath, pythonSource := b.project(python, lines)
		for range 5 {
			peer.session(b.peer(), path, source, typescript, true)
			inTypeScript.session(ours, path, source, typescript, false)
			inPython.session(ours, pythonPath, pythonSource, python, false)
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

// denseProgram has no targets. It shows how the figures hang on what a program holds.
func (b *bench) denseProgram() {
	path, source := b.project(dense(), 5000)
	var peer, ours samples
	for range 3 {
		peer.session(b.peer(), path, source, dense(), true)
		ours.session([]string{b.binary, "serve"}, path, source, dense(), false)
	}
	for _, i := range []int{start, edit} {
		b.report(figures[i].name+", 5000 dense lines, against TypeScript 7", "ms", median(ours[i]), median(peer[i]), math.Inf(1))
	}
}

func (b *bench) peer() []string { return []string{nodesdk.Compiler(b.home), "--lsp", "--stdio"} }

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
	began := time.Now()
	time.Sleep(10 * time.Second)
	_, after := e.usage("VmRSS")
	b.report("CPU time when idle, against the time that passed", "ms", after-before, since(began), 0.002)
}
