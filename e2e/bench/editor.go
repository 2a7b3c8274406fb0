//go:build linux

package main

import (
	"encoding/json"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"go.lsp.dev/uri"

	"pulumi-k8s-ls/internal/lspclient"
)

type object = lspclient.Object

// editor has one server running, with one program open.
type editor struct {
	*lspclient.Client
	process *exec.Cmd
	// pulls means that the server waits to be asked for diagnostics.
	pulls   bool
	address string
	version int
	// line and column are where the edited kind starts.
	line, column int
	// typed is the length of what stands there, up to the end of the line.
	typed     int
	published *diagnostics
}

type diagnostics struct {
	Version            int
	Items, Diagnostics []struct {
		Range struct{ Start struct{ Line, Character int } }
	}
}

// The end of the edited line, from its kind on.
const right, wrong = `Lease",`, `Laese",`

// open starts a server on a program that has the wrong kind in it.
func open(command []string, path, source string, pulls bool) *editor {
	process := exec.Command(command[0], command[1:]...)
	process.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	e := &editor{process: process, pulls: pulls, address: string(uri.File(path)), version: 1, typed: len(wrong)}
	e.Client = lspclient.New(must(process.StdoutPipe()), must(process.StdinPipe()))
	check(process.Start())
	e.Watch = func(message lspclient.Message) {
		if message.Method == "textDocument/publishDiagnostics" {
			e.published = &diagnostics{}
			check(json.Unmarshal(message.Params, e.published))
		}
	}
	e.Answer = answerSettings
	capabilities := object{"workspace": object{"configuration": true}, "textDocument": object{"diagnostic": object{}}}
	check(e.Call("initialize", object{"processId": nil, "rootUri": uri.File(filepath.Dir(path)), "capabilities": capabilities,
		"initializationOptions": object{"diagnosticScope": "workspace"}}, nil))
	check(e.Notify("initialized", object{}))
	at := strings.Index(source, `"`+right) + 1
	e.line, e.column = strings.Count(source[:at], "\n"), at-strings.LastIndex(source[:at], "\n")-1
	e.openDocument(e.address, source[:at]+wrong+source[at+len(right):])
	return e
}

// answerSettings keeps the peer from looking for type packages on the network.
func answerSettings(request lspclient.Message) any {
	var params struct{ Items []any }
	if json.Unmarshal(request.Params, &params) != nil || len(params.Items) == 0 {
		return nil
	}
	offline := object{"disableAutomaticTypeAcquisition": true, "tsserver": object{"automaticTypeAcquisition": object{"enabled": false}}}
	return slices.Repeat([]any{offline}, len(params.Items))
}

func (e *editor) openDocument(address, source string) {
	language := map[string]string{".py": "python", ".ts": "typescript"}[filepath.Ext(address)]
	check(e.Notify("textDocument/didOpen", object{"textDocument": object{"uri": address, "languageId": language,
		"version": e.version, "text": source}}))
}

func (e *editor) position(column int) object { return object{"line": e.line, "character": column} }

func (e *editor) setKind(kind string) {
	e.version++
	change := object{"range": object{"start": e.position(e.column), "end": e.position(e.column + e.typed)}, "text": kind}
	e.typed = len(kind)
	check(e.Notify("textDocument/didChange", object{"textDocument": object{"uri": e.address, "version": e.version},
		"contentChanges": []any{change}}))
}

// awaitDiagnostics waits for those of the current version, and stops the run if they are not what the edit calls for.
func (e *editor) awaitDiagnostics(wantError bool) {
	got := &diagnostics{}
	if e.pulls {
		check(e.Call("textDocument/diagnostic", object{"textDocument": object{"uri": e.address}}, got))
	} else {
		for e.published == nil || e.published.Version != e.version {
			must(e.Await(func(lspclient.Message) bool { return true }))
		}
		got = e.published
	}
	flagged := false
	for _, diagnostic := range append(got.Items, got.Diagnostics...) {
		start := diagnostic.Range.Start
		flagged = flagged || start.Line == e.line && start.Character <= e.column
	}
	if flagged != wantError {
		log.Fatalf("%s: the edited line has a diagnostic: %v", e.process.Path, flagged)
	}
}

func (e *editor) complete() {
	var list struct{ Items []struct{ Label string } }
	check(e.Call("textDocument/completion", object{"textDocument": object{"uri": e.address}, "position": e.position(e.column + 1)}, &list))
	if len(list.Items) == 0 {
		log.Fatalf("%s offers no completion", e.process.Path)
	}
}

// usage sums a line of /proc/PID/status, in MB, and the CPU time, in ms, over the server and its children.
func (e *editor) usage(statusLine string) (megabytes, cpu float64) {
	for _, stat := range must(filepath.Glob("/proc/[0-9]*/stat")) {
		content, _ := os.ReadFile(stat) // another process may have just ended
		fields := strings.Fields(string(content[strings.LastIndex(string(content), ")")+1:]))
		if len(fields) < 13 || fields[2] != strconv.Itoa(e.process.Process.Pid) {
			continue
		}
		_, value, _ := strings.Cut(string(must(os.ReadFile(stat+"us"))), statusLine+":")
		var kilobytes, user, system float64
		must(fmt.Sscan(value, &kilobytes))
		must(fmt.Sscan(fields[11]+" "+fields[12], &user, &system))
		megabytes, cpu = megabytes+kilobytes/1024, cpu+10*(user+system)
	}
	return megabytes, cpu
}

// awaitIdle returns once the server has used no processor for a second.
func (e *editor) awaitIdle() {
	for before, now := -1.0, 0.0; now != before; {
		time.Sleep(time.Second)
		before = now
		_, now = e.usage("VmRSS")
	}
}

func (e *editor) close() {
	check(syscall.Kill(-e.process.Process.Pid, syscall.SIGKILL))
	_ = e.process.Wait() // it has just been killed
}
