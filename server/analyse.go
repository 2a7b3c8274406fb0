package server

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"pulumi-k8s-ls/handlers"
	"pulumi-k8s-ls/internal/analysis"
	"pulumi-k8s-ls/internal/project"
	"pulumi-k8s-ls/internal/sites"
	"pulumi-k8s-ls/internal/syntax"
)

// schedule has a document's diagnostics published. The caller holds the server's lock.
func (s *server) schedule(doc *document) {
	if doc.stale = true; !doc.diagnosing {
		doc.diagnosing = true
		go s.diagnose(doc)
	}
}

// diagnose always takes the latest revision, so the ones that a newer edit has overtaken cost nothing.
func (s *server) diagnose(doc *document) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for doc.stale && !doc.closed && s.phase == running {
		latest := doc.latest
		doc.stale = false
		s.mu.Unlock()
		diagnostics := s.diagnostics(doc, latest)
		s.mu.Lock()
		// Sending under the lock keeps an older version from following a newer one, or a close.
		if doc.latest == latest && !doc.closed {
			s.notify("textDocument/publishDiagnostics", &protocol.PublishDiagnosticsParams{
				URI: uri.URI(doc.uri), Version: protocol.NewOptional(latest.version), Diagnostics: diagnostics,
			})
		}
	}
	doc.diagnosing = false
}

func (s *server) diagnostics(doc *document, at *revision) (diagnostics []protocol.Diagnostic) {
	diagnostics = []protocol.Diagnostic{}
	defer func() {
		if cause := recover(); cause != nil {
			s.showOnce(protocol.MessageTypeError, fmt.Sprintf("%s is not checked: %v", doc.name(), s.recovered(cause)))
		}
	}()
	s.withView(s.ctx, doc, at, func(view *handlers.View) { diagnostics = view.Diagnostics() })
	return diagnostics
}

// withView calls use with a revision's analysis, unless the text has nothing in it to look at.
func (s *server) withView(ctx context.Context, doc *document, at *revision, use func(*handlers.View)) {
	doc.work.Lock()
	defer doc.work.Unlock()
	s.mu.Lock()
	generation, closed := s.generation, doc.closed
	s.mu.Unlock()
	if closed {
		defer doc.release()
	}
	if ctx.Err() != nil {
		return
	}
	if last := doc.analysed; last.revision != at || last.generation != generation {
		doc.analysed = analysed{} // lets the old model go before the new one is built
		doc.analysed = analysed{at, generation, s.analyse(doc, at)}
	}
	if view := doc.analysed.view; view != nil {
		use(view)
	}
}

func (s *server) analyse(doc *document, at *revision) *handlers.View {
	if doc.language == nil {
		return nil
	}
	p := s.projectOf(doc.path, doc.language)
	if !sites.Possible(at.text) {
		return nil
	}
	loaded, problems := analysis.NewContext(p)
	s.showProblems(problems)
	if doc.parser == nil {
		doc.parser = syntax.NewParser(doc.language)
	}
	result, err := loaded.Analyze(doc.parser.Advance, at.text)
	if err != nil {
		s.showOnce(protocol.MessageTypeWarning, fmt.Sprintf("%s is not checked: %v", doc.name(), err))
		return nil
	}
	if p.Excludes(doc.path) {
		result.Findings = nil
	}
	return &handlers.View{Client: s.client, URI: doc.uri, Version: at.version, Context: loaded, Result: result, Parse: doc.parser.Parse}
}

func (d *document) name() string { return filepath.Base(cmp.Or(d.path, d.uri)) }

// projectOf reads what applies to a file. A document that is none belongs to the first workspace folder.
func (s *server) projectOf(path string, language *syntax.Language) *project.Project {
	place := project.Place{Language: language}
	place.Top, place.Editor = s.editorSettings(path)
	if place.Folder = place.Top; path != "" {
		place.Folder = filepath.Dir(path)
	}
	p := s.workspace.Open(place)
	s.showProblems(p.Problems)
	return p
}

// refresh has every document analysed again, since something that they depend on has changed.
func (s *server) refresh() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.generation++
	for _, doc := range s.documents {
		s.schedule(doc)
	}
}
