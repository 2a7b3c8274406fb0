// Package server is the language server's connection: its lifecycle, its open documents, and when to analyse them.
package server

import (
	"context"
	"encoding/json"
	"io"
	"log"
	"sync"
	"sync/atomic"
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

type server struct {
	ctx      context.Context
	stop     context.CancelFunc
	stream   *stream
	conn     jsonrpc2.Conn
	log      *log.Logger
	version  string
	projects *project.Workspace
	methods  map[string]method
	// grace is how long the requests in flight may hold up the end.
	grace time.Duration
	// shown holds messages. It needs no lock, since reading a file under that may bring one.
	shown sync.Map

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
	cancels map[jsonrpc2.ID]context.CancelFunc
	// stamps holds the paths that are polled.
	stamps   map[string]walk.Stamp
	unopened unopened
	pages    rulePages
	// unwatchedRounds counts down the rounds of polling in which the newest watcher may not have started.
	unwatchedRounds atomic.Int64
	// watchedFolders counts those that got a watcher of their own, which gives each its name.
	watchedFolders atomic.Int64
	// collection is nil until the first diagnostics.
	collection *time.Timer
}

// Serve answers one client until it says exit or goes away. It reports whether the client had asked for a shutdown.
func Serve(ctx context.Context, in io.Reader, out, logs io.Writer, version string) (orderly bool) {
	s := newServer(ctx, logs, version)
	return s.serve(in, out)
}

func newServer(ctx context.Context, logs io.Writer, version string) *server {
	s := &server{
		log:       log.New(logs, "", log.LstdFlags),
		version:   version,
		grace:     time.Second,
		files:     workspace.New(),
		documents: map[string]*document{},
		cancels:   map[jsonrpc2.ID]context.CancelFunc{},
		stamps:    map[string]walk.Stamp{},
		unopened:  unopened{published: map[string]publication{}},
	}
	s.ctx, s.stop = context.WithCancel(ctx)
	s.projects = project.NewWorkspace(project.Options{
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
	s.stream = newStream(in, out, s.grace, s.stop)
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

func (s *server) notify(method string, params any) {
	if err := s.conn.Notify(s.ctx, method, params); err != nil && s.ctx.Err() == nil {
		s.log.Printf("%s: %v", method, err)
	}
}

type codec struct{}

func (codec) Marshal(value any) ([]byte, error) { return protocol.Marshal(value) }

func (codec) Unmarshal(data []byte, value any) error { return json.Unmarshal(data, value) }
