package server

import (
	"sync"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"pulumi-k8s-ls/handlers"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/syntax/languages"
	"pulumi-k8s-ls/internal/text"
)

// document is a text that the client has open.
type document struct {
	// uri is the client's spelling, and path is empty for what is not a file.
	uri, path string
	// language is nil for what is not source.
	language *syntax.Language

	// The server's lock guards these.
	latest                    *revision
	closed, diagnosing, stale bool

	// work is held while the document is analysed or a request reads the result.
	work     sync.Mutex
	parser   *syntax.Parser
	analysed analysed
}

// revision is one version of a document. It is immutable.
type revision struct {
	version int32
	text    string
}

// analysed is the last analysis of a document. Its view is nil if there is nothing in the text to look at.
type analysed struct {
	revision   *revision
	generation int
	view       *handlers.View
}

type documentID struct {
	URI     string
	Version int32
}

func (s *server) didOpen(params struct {
	TextDocument struct {
		documentID
		LanguageID, Text string
	}
},
) {
	opened := params.TextDocument
	if opened.URI == "" {
		return
	}
	doc := &document{uri: opened.URI, path: pathOf(opened.URI), latest: &revision{opened.Version, opened.Text}}
	if doc.language = languages.ByPath(doc.path); doc.language == nil {
		doc.language = languages.ByID(opened.LanguageID)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if old := s.documents[keyOf(doc.uri)]; old != nil {
		old.close()
	}
	s.documents[keyOf(doc.uri)] = doc
	s.schedule(doc)
}

type contentChange struct {
	Range *struct{ Start, End position }
	Text  string
}

type position struct{ Line, Character int }

func (s *server) didChange(params struct {
	TextDocument   documentID
	ContentChanges []contentChange
},
) {
	s.mu.Lock()
	defer s.mu.Unlock()
	doc := s.documents[keyOf(params.TextDocument.URI)]
	if doc == nil {
		s.log.Printf("ignoring a change to %q, which is not open", params.TextDocument.URI)
		return
	}
	source := doc.latest.text
	for _, change := range params.ContentChanges {
		source = change.apply(source, s.client.Unit)
	}
	doc.latest = &revision{params.TextDocument.Version, source}
	s.schedule(doc)
}

// apply brings a range that lies outside the text to its nearest end, as the protocol asks.
func (c contentChange) apply(source string, unit text.Unit) string {
	if c.Range == nil {
		return c.Text
	}
	mapper := text.NewMapper(source, unit)
	start := mapper.Offset(text.Position{Line: c.Range.Start.Line, Column: c.Range.Start.Character})
	end := mapper.Offset(text.Position{Line: c.Range.End.Line, Column: c.Range.End.Character})
	return source[:min(start, end)] + c.Text + source[max(start, end):]
}

// didSave stands in for a watcher, which not every client has.
func (s *server) didSave(params struct{ TextDocument documentID }) {
	if path := pathOf(params.TextDocument.URI); path != "" {
		s.touched(path)
	}
}

func (s *server) didClose(params struct{ TextDocument documentID }) {
	s.mu.Lock()
	defer s.mu.Unlock()
	key := keyOf(params.TextDocument.URI)
	if doc := s.documents[key]; doc != nil {
		delete(s.documents, key)
		doc.close()
		s.notify("textDocument/publishDiagnostics", &protocol.PublishDiagnosticsParams{URI: uri.URI(doc.uri),
			Diagnostics: []protocol.Diagnostic{}})
	}
}

// close frees the parser's C memory once no request is using it. The caller holds the server's lock.
func (d *document) close() {
	d.closed = true
	go func() {
		d.work.Lock()
		defer d.work.Unlock()
		d.release()
	}()
}

func (d *document) release() {
	if d.parser != nil {
		d.parser.Close()
	}
	d.parser, d.analysed = nil, analysed{}
}
