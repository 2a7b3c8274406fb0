package server

import (
	"fmt"
	"reflect"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"pulumi-k8s-ls/handlers"
	"pulumi-k8s-ls/internal/workspace"
)

// schedule has a document's diagnostics published. The caller holds the server's lock.
func (s *server) schedule(doc *document) {
	doc.stale = true
	s.wake(doc)
}

func (s *server) wake(doc *document) {
	if !doc.diagnosing {
		doc.diagnosing = true
		go s.diagnose(doc)
	}
}

// setFiles has each document look whether it depends on what changed. The caller holds the server's lock.
func (s *server) setFiles(files *workspace.Snapshot) {
	s.files = files
	s.sweepSoon()
	for _, doc := range s.documents {
		doc.suspect = true
		s.wake(doc)
	}
}

// refresh has every document analysed again, since something that they depend on has changed.
func (s *server) refresh() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.generation++
	s.sweepSoon()
	for _, doc := range s.documents {
		s.schedule(doc)
	}
}

// diagnose always takes the latest revision, so the ones that a newer edit has overtaken cost nothing.
func (s *server) diagnose(doc *document) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for s.phase == running && doc.awaitsDiagnosis() {
		at := moment{doc.latest, s.files}
		isDue := doc.stale
		doc.stale, doc.suspect = false, false
		s.mu.Unlock()
		diagnostics := s.diagnostics(doc, at)
		s.mu.Lock()
		if doc.closed || doc.latest != at.revision {
			continue
		}
		// Sending under the lock keeps an older version from following a newer one, or a close.
		if isDue || !reflect.DeepEqual(diagnostics, doc.published) {
			doc.published = diagnostics
			s.publish(&protocol.PublishDiagnosticsParams{
				URI: uri.URI(doc.uri), Version: protocol.NewOptional(at.version), Diagnostics: diagnostics,
			})
		}
	}
	doc.diagnosing = false
	s.collectSoon()
}

func (d *document) awaitsDiagnosis() bool { return !d.closed && (d.stale || d.suspect) }

func (s *server) publish(params *protocol.PublishDiagnosticsParams) {
	s.notify("textDocument/publishDiagnostics", params)
}

func (s *server) diagnostics(doc *document, at moment) (diagnostics []protocol.Diagnostic) {
	diagnostics = []protocol.Diagnostic{}
	defer s.recoverFrom(doc)
	if s.projects.IsSettingsFile(doc.path) {
		return s.settingsDiagnostics(doc.path, at.text)
	}
	s.withView(s.ctx, doc, at, func(view *handlers.View) { diagnostics = view.Diagnostics() })
	return diagnostics
}

// recoverFrom is deferred, so that a fault in the analysis of one document costs no other.
func (s *server) recoverFrom(doc *document) {
	if cause := recover(); cause != nil {
		s.showOnce(protocol.MessageTypeError, fmt.Sprintf("%s is not checked: %v", doc.name(), s.recovered(cause)))
	}
}
