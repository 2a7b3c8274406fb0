package server

import (
	"context"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/uri"

	"pulumi-k8s-ls/internal/lang/languages"
	"pulumi-k8s-ls/internal/lspclient"
	"pulumi-k8s-ls/internal/text"
)

type object = lspclient.Object

func TestMain(m *testing.M) {
	// Nothing of the developer's own may reach a test.
	for _, variable := range []string{"VIRTUAL_ENV", "CONDA_PREFIX"} {
		_ = os.Unsetenv(variable)
	}
	_ = os.Setenv("PULUMI_HOME", filepath.Join(os.TempDir(), "no-such-pulumi-home"))
	os.Exit(m.Run())
}

type span struct{ Start, End position }

type diagnostic struct {
	RelatedInformation []struct{ Location struct{ URI string } }
	Range              span
	Severity           int
	Code               string
	Message            string
}

type edit struct {
	Range   span
	NewText string
}

type item struct {
	Label, Detail, SortText string
	InsertTextFormat        int
	Documentation           struct{ Value string }
	TextEdit                edit
	AdditionalTextEdits     []edit
}

type action struct {
	Title, Kind string
	IsPreferred bool
	Edit        struct{ Changes map[string][]edit }
}

// session is a real server at the other end of a pipe.
type session struct {
	*lspclient.Client
	t      testing.TB
	server *server
	root   string
	unit   text.Unit
	input  *io.PipeWriter
	// exited gets what Serve returns.
	exited chan bool

	texts       map[string]string
	versions    map[string]int
	diagnostics map[string][]diagnostic
	published   map[string][]int
	seen        []lspclient.Message
}

func connect(t testing.TB, root string) *session {
	serverIn, input := io.Pipe()
	output, serverOut := io.Pipe()
	s := &session{
		Client: lspclient.New(output, input), t: t, server: newServer(context.Background(), io.Discard, "test"), root: root,
		input: input, exited: make(chan bool, 1),
		texts: map[string]string{}, versions: map[string]int{}, diagnostics: map[string][]diagnostic{}, published: map[string][]int{},
	}
	s.Watch = func(message lspclient.Message) {
		s.seen = append(s.seen, message)
		var params struct {
			URI         string
			Version     int
			Diagnostics []diagnostic
		}
		if message.Method == "textDocument/publishDiagnostics" && json.Unmarshal(message.Params, &params) == nil {
			s.diagnostics[params.URI], s.published[params.URI] = params.Diagnostics, append(s.published[params.URI], params.Version)
		}
	}
	s.server.grace = lspclient.Patience // a busy machine may need more than an editor would wait
	go func() { s.exited <- s.server.serve(serverIn, serverOut) }()
	t.Cleanup(func() {
		_ = input.Close()
		_ = output.Close()
	})
	return s
}

var usualCapabilities = object{"textDocument": object{
	"publishDiagnostics": object{"relatedInformation": true},
	"codeAction":         object{"isPreferredSupport": true},
	"hover":              object{"contentFormat": []string{"markdown"}},
	"completion":         object{"completionItem": object{"snippetSupport": true, "documentationFormat": []string{"markdown"}}},
}}

func start(t testing.TB, root string) *session {
	return connect(t, root).initialize(object{"capabilities": usualCapabilities})
}

func (s *session) initialize(params object) *session {
	params["rootUri"] = uri.File(s.root)
	var result struct {
		Capabilities struct{ PositionEncoding string }
	}
	s.must(s.Call("initialize", params, &result))
	s.unit = units[result.Capabilities.PositionEncoding]
	s.must(s.Notify("initialized", object{}))
	return s
}

func (s *session) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func (s *session) uri(name string) string {
	if strings.Contains(name, ":") {
		return name
	}
	return string(uri.File(filepath.Join(s.root, name)))
}

func (s *session) write(name, content string) {
	path := filepath.Join(s.root, name)
	s.must(os.MkdirAll(filepath.Dir(path), 0o755))
	s.must(os.WriteFile(path, []byte(content), 0o644))
}

func (s *session) open(name, content string) {
	s.texts[name] = content
	s.versions[name]++
	languageID := "python"
	if languages.OfData(name, "") != nil {
		languageID = "yaml"
	}
	s.must(s.Notify("textDocument/didOpen", object{
		"textDocument": object{"uri": s.uri(name), "languageId": languageID, "version": s.versions[name], "text": content},
	}))
}

func (s *session) change(name string, changes ...object) {
	s.versions[name]++
	s.must(s.Notify("textDocument/didChange", object{
		"textDocument": object{"uri": s.uri(name), "version": s.versions[name]}, "contentChanges": changes,
	}))
}

// replace sends an edit by range.
func (s *session) replace(name string, at text.Span, with string) {
	change := object{"range": object{"start": s.position(name, at.Start), "end": s.position(name, at.End)}, "text": with}
	s.texts[name] = text.Apply(s.texts[name], []text.Edit{{Span: at, Text: with}})
	s.change(name, change)
}

func (s *session) position(name string, offset int) object {
	at := text.NewMapper(s.texts[name], s.unit).Position(offset)
	return object{"line": at.Line, "character": at.Column}
}

func (s *session) offsets(name string, r span) text.Span {
	mapper := text.NewMapper(s.texts[name], s.unit)
	return text.Span{
		Start: mapper.Offset(text.Position{Line: r.Start.Line, Column: r.Start.Character}),
		End:   mapper.Offset(text.Position{Line: r.End.Line, Column: r.End.Character}),
	}
}

// until reads messages until a condition holds.
func (s *session) until(what string, holds func() bool) {
	s.t.Helper()
	if holds() {
		return
	}
	if _, err := s.Await(func(lspclient.Message) bool { return holds() }); err != nil {
		s.t.Fatalf("waiting for %s: %v; the diagnostics are %v", what, err, s.diagnostics)
	}
}

// diagnosed waits for the diagnostics of a document's current version.
func (s *session) diagnosed(name string) []diagnostic {
	s.t.Helper()
	s.until("diagnostics", func() bool { return slices.Contains(s.published[s.uri(name)], s.versions[name]) })
	return s.diagnostics[s.uri(name)]
}

// settled opens a document and waits until the search for CRDs has had its say.
func (s *session) settled(name, content string) []diagnostic {
	s.open(name, content)
	for pending := true; pending; {
		s.change(name, object{"text": content})
		s.diagnosed(name)
		s.server.mu.Lock()
		doc := s.server.documents[keyOf(s.uri(name))]
		s.server.mu.Unlock()
		doc.work.Lock()
		pending = doc.analysed.view != nil && doc.analysed.view.Index.Pending()
		doc.work.Unlock()
	}
	s.change(name, object{"text": content})
	return s.diagnosed(name)
}

// expect waits until a document has exactly these rules' diagnostics.
func (s *session) expect(name string, rules ...string) {
	s.t.Helper()
	s.until(strings.Join(append(rules, "in "+name), " "), func() bool {
		got, published := s.diagnostics[s.uri(name)]
		return published && slices.EqualFunc(got, rules, func(d diagnostic, rule string) bool { return d.Code == rule })
	})
}

// sent lists the parameters of the messages of one method so far.
func (s *session) sent(method string) []string {
	var params []string
	for _, message := range s.seen {
		if message.Method == method {
			params = append(params, string(message.Params))
		}
	}
	return params
}

func (s *session) at(method, name string, offset int, result any) {
	s.t.Helper()
	s.must(s.Call("textDocument/"+method, object{"textDocument": object{"uri": s.uri(name)}, "position": s.position(name, offset)}, result))
}

func (s *session) complete(name string, offset int) []item {
	var list struct{ Items []item }
	s.at("completion", name, offset, &list)
	slices.SortStableFunc(list.Items, func(a, b item) int { return strings.Compare(a.SortText, b.SortText) })
	return list.Items
}

func (s *session) hover(name string, offset int) string {
	var result struct{ Contents struct{ Value string } }
	s.at("hover", name, offset, &result)
	return result.Contents.Value
}

func (s *session) actions(name string, r span, only ...string) []action {
	var actions []action
	at := s.offsets(name, r)
	s.must(s.Call("textDocument/codeAction", object{
		"textDocument": object{"uri": s.uri(name)}, "context": object{"only": only},
		"range": object{"start": s.position(name, at.Start), "end": s.position(name, at.End)},
	}, &actions))
	return actions
}

// edited is a document's text after some edits. The document itself stays as it is.
func (s *session) edited(name string, edits []edit) string {
	s.t.Helper()
	var converted []text.Edit
	for _, one := range edits {
		converted = append(converted, text.Edit{Span: s.offsets(name, one.Range), Text: one.NewText})
	}
	converted, ok := text.Normalize(converted)
	if !ok {
		s.t.Fatalf("%s: the edits overlap: %v", name, edits)
	}
	return text.Apply(s.texts[name], converted)
}
