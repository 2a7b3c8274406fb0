package server

import (
	"cmp"
	"path/filepath"
	"sync"
	"time"

	"go.lsp.dev/protocol"

	"pulumi-k8s-ls/handlers"
	"pulumi-k8s-ls/internal/analysis"
	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/lang/languages"
	"pulumi-k8s-ls/internal/text"
	"pulumi-k8s-ls/internal/workspace"
)

// document is a text that the client has open.
type document struct {
	// uri is the client's spelling, and path is empty for what is not a file.
	uri, path string
	// language is nil for what is neither source nor YAML.
	language *lang.Language

	// The server's lock guards these.
	latest             *revision
	closed, diagnosing bool
	// stale means that its diagnostics must be published, and suspect that they must if another file has changed them.
	stale, suspect bool
	published      []protocol.Diagnostic

	// waitedFor is held for reading by each request at a position, since the user waits for those.
	waitedFor sync.RWMutex

	// work is held while the document is analysed or a request reads the result.
	work     sync.Mutex
	analysed analysed
	lastRoot string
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
	reading    *workspace.Reading
	// survey is nil unless the document uses a custom kind.
	survey *workspace.Survey
	view   *handlers.View
	memory analysis.Memory
}

type documentID struct {
	URI     string
	Version int32
}

type didOpenParams struct {
	TextDocument struct {
		documentID
		LanguageID, Text string
	}
}

func (s *server) didOpen(params didOpenParams) {
	opened := params.TextDocument
	if opened.URI == "" {
		return
	}
	doc := &document{uri: opened.URI, path: pathOf(opened.URI), latest: &revision{opened.Version, opened.Text}}
	doc.language = cmp.Or(languages.ByPath(doc.path), languages.ByID(opened.LanguageID), languages.OfData(doc.path, opened.LanguageID))
	s.mu.Lock()
	defer s.mu.Unlock()
	if old := s.documents[keyOf(doc.uri)]; old != nil {
		old.closed = true
	}
	if _, isLoaded := s.unopened.published[doc.path]; isLoaded && doc.language == nil {
		doc.language = languages.OfFile(doc.path)
	}
	if s.unopened.published[doc.path].uri != doc.uri {
		s.withdraw(doc.path)
	}
	delete(s.unopened.published, doc.path)
	s.documents[keyOf(doc.uri)] = doc
	s.files = s.files.Refreshed()
	s.edited(doc)
}

type contentChange struct {
	Range *struct{ Start, End position }
	Text  string
}

type position struct{ Line, Character int }

type didChangeParams struct {
	TextDocument   documentID
	ContentChanges []contentChange
}

func (s *server) didChange(params didChangeParams) {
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
	s.edited(doc)
}

// edited puts a document's latest text into the workspace. The caller holds the server's lock.
func (s *server) edited(doc *document) {
	s.schedule(doc)
	s.unopened.lastEdit = time.Now()
	if doc.language != nil {
		s.setFiles(s.files.WithText(doc.key(), doc.latest.text, doc.language))
	}
}

// key is the document's name in the workspace.
func (d *document) key() string { return cmp.Or(d.path, d.uri) }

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
	key := keyOf(params.TextDocument.URI)
	staysShown := s.isInScope(pathOf(params.TextDocument.URI))
	s.mu.Lock()
	defer s.mu.Unlock()
	doc := s.documents[key]
	if doc == nil {
		return
	}
	delete(s.documents, key)
	doc.closed = true
	s.setFiles(s.files.Without(doc.key()).Refreshed())
	s.unopened.published[key] = publication{uri: doc.uri} // Neovim clears them on closing, so they are sent again
	if !staysShown {
		s.withdraw(key)
	}
}

func (d *document) name() string { return filepath.Base(d.key()) }
