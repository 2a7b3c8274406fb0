package server

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"go.lsp.dev/uri"

	"pulumi-k8s-ls/internal/lspclient"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
)

const (
	removedJob = `job = {"apiVersion": "batch/v1beta1", "kind": "CronJob"}` + "\n"
	misspelt   = `pod = {"name": "é🚀", "apiVersion": "v1", "kind": "pod"}` + "\n"
)

func (s *session) refused(code int, method string, params any) {
	s.t.Helper()
	err := s.Call(method, params, nil)
	if refusal, ok := errors.AsType[*lspclient.Error](err); !ok || refusal.Code != code {
		s.t.Errorf("%s %v: got %v, want the code %d", method, params, err, code)
	}
}

func (s *session) stillWorks() {
	s.t.Helper()
	s.open("alive.py", removedJob)
	if got := s.diagnosed("alive.py"); len(got) != 1 {
		s.t.Fatalf("got %v", got)
	}
}

func (s *session) exits(orderly bool) {
	s.t.Helper()
	select {
	case got := <-s.exited:
		if got != orderly {
			s.t.Errorf("orderly = %v", got)
		}
		if waiting := s.server.stream.unanswered.Load(); waiting != 0 {
			s.t.Errorf("it waited for %d replies that had been written", waiting)
		}
	case <-time.After(lspclient.Patience):
		s.t.Fatal("the server is still running")
	}
}

func TestLifecycle(t *testing.T) {
	s := connect(t, t.TempDir())
	s.refused(-32002, "textDocument/hover", object{})
	s.open("early.py", removedJob)
	s.initialize(object{"capabilities": []any{}, "initializationOptions": []any{}})
	s.refused(-32600, "initialize", object{})
	s.stillWorks()
	if _, published := s.diagnostics[s.uri("early.py")]; published {
		t.Error("a notification before initialize was not dropped")
	}
	s.must(s.Call("shutdown", nil, nil))
	s.refused(-32600, "textDocument/hover", object{})
	s.must(s.Notify("exit", nil))
	s.exits(true)
}

func TestExitWithoutShutdown(t *testing.T) {
	s := start(t, t.TempDir())
	s.must(s.Notify("exit", nil))
	s.exits(false)
}

func TestARequestIsAnsweredBeforeTheEndOfInput(t *testing.T) {
	s := start(t, t.TempDir())
	s.open("a.py", removedJob)
	s.must(s.Send(object{"id": "last", "method": "textDocument/hover", "params": object{"textDocument": object{"uri": s.uri("a.py")}, "position": s.position("a.py", 50)}}))
	s.must(s.input.Close())
	reply, err := s.Await(func(m lspclient.Message) bool { return m.ID == "last" })
	if s.must(err); !strings.Contains(string(reply.Result), "CronJob") {
		t.Errorf("got %s", reply.Result)
	}
	s.exits(false)
}

func TestTheServerExitsWhenItsEditorDies(t *testing.T) {
	editor := exec.Command("sleep", "600")
	if err := editor.Start(); err != nil {
		t.Fatal(err)
	}
	s := connect(t, t.TempDir()).initialize(object{"processId": editor.Process.Pid})
	s.stillWorks()
	s.must(editor.Process.Kill())
	_ = editor.Wait()
	s.exits(false)
}

func TestTheServerExitsWhenAClientThatReadsNothingGoesAway(t *testing.T) {
	serverIn, input := io.Pipe()
	unread, serverOut := io.Pipe()
	defer unread.Close()
	s := &session{
		Client: lspclient.New(strings.NewReader(""), input), t: t, root: t.TempDir(), exited: make(chan bool, 1),
		server: newServer(t.Context(), io.Discard, "test"),
	}
	go func() { s.exited <- s.server.serve(serverIn, serverOut) }()
	go func() {
		_ = s.Send(object{"id": 1, "method": "initialize", "params": object{}})
		for range 20 {
			_ = s.Notify("textDocument/didOpen", object{"textDocument": object{"uri": s.uri("a.py"), "text": removedJob}})
			_ = s.Notify("textDocument/didClose", object{"textDocument": object{"uri": s.uri("a.py")}})
		}
		_ = input.Close()
	}()
	s.exits(false)
}

func TestBadMessagesGetTheProtocolsCodes(t *testing.T) {
	s := start(t, t.TempDir())
	frame := func(body string) string { return fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(body), body) }
	for _, bad := range []struct {
		raw  string
		code int
	}{
		{frame(`{"jsonrpc": "2.0", "id": 1, `), -32700},
		{frame(""), -32700},
		{frame(strings.Repeat("[", 100_000)), -32700},
		{frame(`[]`), -32600},
		{frame(`42`), -32600},
		{frame(`{"jsonrpc": "2.0", "id": 7, "method": 5}`), -32600},
		{"Content-Length: many\r\n\r\n{}", -32700},
		{frame(strings.Repeat(" ", maxMessageSize+1)), -32600},
	} {
		_, err := io.WriteString(s.input, bad.raw)
		s.must(err)
		reply, err := s.Await(func(m lspclient.Message) bool { return m.Error != nil })
		if s.must(err); reply.Error.Code != bad.code {
			t.Errorf("%.40q: got %v, want %d", bad.raw, reply.Error, bad.code)
		}
		s.stillWorks()
	}
	here := object{"uri": s.uri("alive.py")}
	s.refused(-32601, "textDocument/rename", object{})
	s.refused(-32602, "textDocument/hover", object{"textDocument": here, "position": "here"})
	s.refused(-32602, "textDocument/hover", object{"textDocument": here, "position": object{"line": -1, "character": 0}})
	s.refused(-32602, "textDocument/completion", object{"textDocument": here})
	s.refused(-32602, "textDocument/codeAction", nil)
	for _, method := range []string{"$/unknown", "textDocument/didOpen", "textDocument/didChange", "textDocument/didClose", "$/cancelRequest"} {
		s.must(s.Notify(method, object{"textDocument": 5, "id": object{}}))
	}
	s.change("unopened.py", object{"text": removedJob})
	if hover := s.hover("unopened.py", 0); hover != "" {
		t.Errorf("got %q for a document that is not open", hover)
	}
	s.stillWorks()
}

func TestABadRangeNeverReplacesTheDocument(t *testing.T) {
	s := start(t, t.TempDir())
	s.open("a.py", removedJob)
	s.must(s.Notify("textDocument/didChange", object{"textDocument": object{"uri": s.uri("a.py")}, "contentChanges": []any{object{"range": "all", "text": ""}}}))
	far := object{"line": 99, "character": 99}
	s.change("a.py", object{"range": object{"start": far, "end": far}, "text": misspelt})
	s.expect("a.py", "removed-api", "unknown-kind")
}

func TestAPanicAndACancellationAreAnswered(t *testing.T) {
	s := connect(t, t.TempDir())
	s.server.methods["test/panic"] = func(json.RawMessage) (answer, error) { panic("at once") }
	s.server.methods["test/panicLater"] = func(json.RawMessage) (answer, error) {
		return func(context.Context) any { panic("later") }, nil
	}
	s.initialize(object{})
	s.refused(-32603, "test/panic", nil)
	s.refused(-32603, "test/panicLater", nil)
	s.must(s.Notify("test/panic", nil))
	s.stillWorks()

	s.server.mu.Lock()
	doc := s.server.documents[keyOf(s.uri("alive.py"))]
	s.server.mu.Unlock()
	doc.waitedFor.Lock() // so that the request takes long
	s.must(s.Send(object{"id": 99, "method": "textDocument/hover", "params": object{"textDocument": object{"uri": doc.uri}, "position": s.position("alive.py", 50)}}))
	s.must(s.Notify("$/cancelRequest", object{"id": 99}))
	s.refused(-32601, "test/barrier", nil)
	doc.waitedFor.Unlock()
	reply, err := s.Await(func(m lspclient.Message) bool { return m.ID == 99.0 })
	if s.must(err); reply.Error == nil || reply.Error.Code != -32800 {
		t.Errorf("got %+v", reply)
	}
}

func TestDiagnosticsNeverGoBackAndEndWithAClose(t *testing.T) {
	s := start(t, t.TempDir())
	s.open("a.py", "")
	for i := range 60 {
		s.change("a.py", object{"text": strings.Repeat(removedJob, 1+i%2*300)})
	}
	s.change("a.py", object{"text": misspelt})
	s.diagnosed("a.py")
	s.expect("a.py", "unknown-kind")
	if versions := s.published[s.uri("a.py")]; !slices.IsSorted(versions) {
		t.Errorf("published the versions %v", versions)
	}
	s.must(s.Notify("textDocument/didClose", object{"textDocument": object{"uri": s.uri("a.py")}}))
	s.expect("a.py")
}

func TestPositionsFollowTheEncoding(t *testing.T) {
	for encoding, column := range map[string]int{"utf-8": 53, "utf-16": 50, "utf-32": 49} {
		s := connect(t, t.TempDir()).initialize(object{"capabilities": object{"general": object{"positionEncodings": []string{"utf-7", encoding}}}})
		s.open("a.py", "\r\n"+misspelt)
		if got := s.diagnosed("a.py")[0].Range.Start; got != (position{1, column}) {
			t.Errorf("%s: got %v, want the column %d", encoding, got, column)
		}
		at := strings.LastIndex(s.texts["a.py"], "pod")
		s.replace("a.py", text.Span{Start: at, End: at + 1}, "P")
		s.expect("a.py")
	}
}

func TestAClientWithoutMarkdownOrSnippetsGetsNeither(t *testing.T) {
	s := connect(t, t.TempDir()).initialize(object{})
	source := `job = {"apiVersion": "batch/v1", "kind": "Job", }`
	s.open("untitled:Untitled-1", source)
	if hover := s.hover("untitled:Untitled-1", strings.Index(source, "Job")); !strings.HasPrefix(hover, "Job · batch/v1") {
		t.Errorf("got %q", hover)
	}
	items := s.complete("untitled:Untitled-1", len(source)-1)
	if len(items) == 0 || slices.ContainsFunc(items, func(one item) bool { return one.InsertTextFormat == 2 }) {
		t.Errorf("got %v", items)
	}
}

func TestFixAllMakesOnlyTheSafeFixes(t *testing.T) {
	s := start(t, t.TempDir())
	s.open("a.py", misspelt+removedJob+misspelt)
	actions := s.actions("a.py", span{}, "source.fixAll")
	fixed := strings.ReplaceAll(s.texts["a.py"], `"pod"`, `"Pod"`)
	if len(actions) != 1 || s.edited("a.py", actions[0].Edit.Changes[s.uri("a.py")]) != fixed {
		t.Errorf("got %+v", actions)
	}
}

func TestALimitIsNamed(t *testing.T) {
	s := start(t, t.TempDir())
	for name, source := range map[string]string{
		"large.py": removedJob + strings.Repeat("#", syntax.MaxFileSize),
		"deep.py":  removedJob + strings.Repeat("[", 3000) + strings.Repeat("]", 3000),
	} {
		s.open(name, source)
		s.expect(name)
		if !slices.ContainsFunc(s.sent("window/showMessage"), func(m string) bool { return strings.Contains(m, name) && strings.Contains(m, "limit of") }) {
			t.Errorf("%s: got the messages %v", name, s.sent("window/showMessage"))
		}
	}
}

func TestRepliesKeepTheClientsSpellingOfAURI(t *testing.T) {
	s := start(t, t.TempDir())
	for _, address := range []string{"file:///C:/Users/a@b/x.py", "file:///c%3A/my%20app/x.py", "git:/x.py?ref"} {
		s.open(address, misspelt)
		if actions := s.actions(address, s.diagnosed(address)[0].Range); actions[0].Edit.Changes[address] == nil {
			t.Errorf("%s: got %+v", address, actions[0])
		}
	}
}

func TestPathsOfURIs(t *testing.T) {
	for _, c := range []struct {
		platform      uri.Platform
		address, path string
	}{
		{uri.PlatformWindows, "file:///C:/Users/me/a.py", `c:\Users\me\a.py`},
		{uri.PlatformWindows, "file:///c%3A/Users/me/a.py", `c:\Users\me\a.py`},
		{uri.PlatformWindows, "file:///C%3a/my%20app/caf%C3%A9.py", `c:\my app\café.py`},
		{uri.PlatformWindows, "file://host/share/a.py", `\\host\share\a.py`},
		{uri.PlatformPOSIX, "file:///home/a%40b/a.py", "/home/a@b/a.py"},
		{uri.PlatformPOSIX, "file:/home/me/a.py", "/home/me/a.py"},
		{uri.PlatformPOSIX, "file://localhost/home/me/a.py", "/home/me/a.py"},
		{uri.PlatformPOSIX, "untitled:Untitled-1", ""},
		{uri.PlatformPOSIX, "git:/home/me/a.py?ref", ""},
		{uri.PlatformPOSIX, "", ""},
	} {
		if got := pathOn(c.platform, c.address); got != c.path {
			t.Errorf("%s: got %q, want %q", c.address, got, c.path)
		}
	}
}
