// Package server is the language server's connection: its lifecycle, its open documents, and when to analyse them.
package server

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"runtime/debug"
	"sync"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"pulumi-k8s-ls/handlers"
	"pulumi-k8s-ls/internal/project"
	"pulumi-k8s-ls/internal/rules"
	"pulumi-k8s-ls/internal/walk"
	"pulumi-k8s-ls/internal/workspace"
)

type phase int

const (
	starting phase = iota
	running
	stopping
)

const requestCancelled jsonrpc2.Code = -32800

type server struct {
	ctx       context.Context
	stop      context.CancelFunc
	stream    *stream
	conn      jsonrpc2.Conn
	log       *log.Logger
	version   string
	workspace *project.Workspace
	methods   map[string]method

	mu        sync.Mutex
	phase     phase
	client    handlers.Client
	can       abilities
	folders   []*folder
	settings  json.RawMessage
	documents map[string]*document
	// files has the latest text of every document.
	files *workspace.Snapshot
	// generation counts the changes to anything but a document that an analysis depends on.
	generation int
	// pulls counts the requests for settings, and pulled says whether the general ones came as an answer.
	pulls   int
	pulled  bool
	shown   map[string]bool
	cancels map[jsonrpc2.ID]context.CancelFunc
	// stamps holds the paths that are polled.
	stamps   map[string]walk.Stamp
	unopened unopened
	pages    rulePages
	// collection is nil until the first diagnostics.
	collection *time.Timer
}

// method handles a message in the order of arrival. For a request it returns the rest of the work, which runs
// beside later messages and so must have taken all that it needs.
type method func(params json.RawMessage) (answer, error)

type answer func(context.Context) any

// Serve answers one client until it says exit or goes away. It reports whether the client had asked for a shutdown.
func Serve(ctx context.Context, in io.Reader, out, logs io.Writer, version string) (orderly bool) {
	s := newServer(ctx, logs, version)
	return s.serve(in, out)
}

func newServer(ctx context.Context, logs io.Writer, version string) *server {
	s := &server{
		log: log.New(logs, "", log.LstdFlags), version: version, files: workspace.New(),
		documents: map[string]*document{}, shown: map[string]bool{}, cancels: map[jsonrpc2.ID]context.CancelFunc{},
		stamps: map[string]walk.Stamp{}, unopened: unopened{published: map[string]publication{}},
	}
	s.ctx, s.stop = context.WithCancel(ctx)
	s.workspace = project.NewWorkspace(project.Options{
		Rules: rules.Names(), Changed: s.refresh, Searching: s.searching,
		Notice: func(message string) { s.showOnce(protocol.MessageTypeWarning, message) },
	})
	s.methods = map[string]method{
		"initialize":                          s.initialize,
		"initialized":                         s.initialized,
		"shutdown":                            s.shutdown,
		"exit":                                notification(func(struct{}) { s.stop() }),
		"$/cancelRequest":                     notification(s.cancel),
		"textDocument/didOpen":                notification(s.didOpen),
		"textDocument/didChange":              notification(s.didChange),
		"textDocument/didSave":                notification(s.didSave),
		"textDocument/didClose":               notification(s.didClose),
		"textDocument/hover":                  s.atPosition(hover),
		"textDocument/completion":             s.atPosition(completion),
		"textDocument/definition":             s.atPosition(definition),
		"textDocument/codeAction":             s.codeAction,
		"workspace/executeCommand":            s.executeCommand,
		"workspace/didChangeConfiguration":    notification(s.didChangeConfiguration),
		"workspace/didChangeWatchedFiles":     notification(s.didChangeWatchedFiles),
		"workspace/didChangeWorkspaceFolders": notification(s.didChangeWorkspaceFolders),
		handlers.Source + "/target":           s.target,
	}
	return s
}

func (s *server) serve(in io.Reader, out io.Writer) bool {
	defer s.stop()
	go warmIndex()
	s.stream = newStream(in, out, s.stop)
	s.conn = jsonrpc2.NewConn(s.stream, jsonrpc2.WithCodec(codec{}))
	// Closing the connection would hang on a piped input, so it is left to end with that.
	s.conn.Go(context.WithoutCancel(s.ctx), s.handle)
	select {
	case <-s.ctx.Done():
	case <-s.conn.Done():
	}
	s.stream.drain()
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.phase == stopping
}

// handle never returns an error for a notification, since that would end the connection.
func (s *server) handle(ctx context.Context, request *jsonrpc2.Request) (result any, err error) {
	isCall, name := request.IsCall(), request.Method()
	defer func() {
		if cause := recover(); cause != nil {
			result, err = nil, s.recovered(cause)
		}
		if err != nil && !isCall {
			s.log.Printf("%s: %v", name, err)
			result, err = nil, nil
		}
	}()
	run, err := s.admit(name, isCall)
	if run == nil {
		return nil, err
	}
	later, err := run(json.RawMessage(request.Params()))
	if later == nil || !isCall {
		return nil, err
	}
	work, done := s.track(request.ID())
	defer done()
	jsonrpc2.Async(ctx)
	if result = later(work); work.Err() != nil {
		return nil, jsonrpc2.NewError(requestCancelled, "the request was cancelled")
	}
	return result, nil
}

func (s *server) recovered(cause any) error {
	s.log.Printf("panic: %v\n%s", cause, debug.Stack())
	return jsonrpc2.NewError(jsonrpc2.InternalError, fmt.Sprint("internal error: ", cause))
}

// admit finds the method, if the lifecycle allows it now.
func (s *server) admit(name string, isCall bool) (method, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case name == "exit":
	case s.phase == starting && (name != "initialize" || !isCall):
		return nil, jsonrpc2.NewError(jsonrpc2.ServerNotInitialized, "initialize must come first")
	case s.phase == running && name == "initialize":
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server is already initialized")
	case s.phase == stopping:
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server has been shut down")
	case s.methods[name] == nil && isCall:
		return nil, jsonrpc2.NewError(jsonrpc2.MethodNotFound, fmt.Sprintf("unknown method %q", name))
	}
	return s.methods[name], nil
}

// track makes a request's own context. The library's are pooled, and must not outlive a handler.
func (s *server) track(id jsonrpc2.ID) (context.Context, func()) {
	ctx, cancel := context.WithCancel(context.Background())
	s.mu.Lock()
	defer s.mu.Unlock()
	s.cancels[id] = cancel
	return ctx, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.cancels, id)
		cancel()
	}
}

func (s *server) cancel(params struct{ ID any }) {
	var id jsonrpc2.ID
	switch value := params.ID.(type) {
	case string:
		id = jsonrpc2.NewStringID(value)
	case float64:
		id = jsonrpc2.NewNumberID(int64(value))
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if cancel := s.cancels[id]; cancel != nil {
		cancel()
	}
}

func notification[T any](handle func(T)) method {
	return func(raw json.RawMessage) (answer, error) {
		params, err := decode[T](raw)
		if err == nil {
			handle(params)
		}
		return nil, err
	}
}

// decode uses the standard library and the server's own types. The protocol package would respell URIs,
// and take a bad range for a whole new text.
func decode[T any](raw json.RawMessage) (params T, err error) {
	if len(raw) == 0 || string(raw) == "[]" {
		return params, nil
	}
	if err := json.Unmarshal(raw, &params); err != nil {
		return params, invalidParams(err.Error())
	}
	return params, nil
}

func invalidParams(reason string) error { return jsonrpc2.NewError(jsonrpc2.InvalidParams, reason) }

func (s *server) notify(method string, params any) {
	if err := s.conn.Notify(s.ctx, method, params); err != nil && s.ctx.Err() == nil {
		s.log.Printf("%s: %v", method, err)
	}
}

type codec struct{}

func (codec) Marshal(value any) ([]byte, error) { return protocol.Marshal(value) }

func (codec) Unmarshal(data []byte, value any) error { return json.Unmarshal(data, value) }
