package server

import (
	"cmp"
	"fmt"
	"reflect"
	"time"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"pulumi-k8s-ls/internal/analysis"
	"pulumi-k8s-ls/internal/lang/languages"
	"pulumi-k8s-ls/internal/workspace"
)

// unopened keeps the diagnostics of the files that are not open current, in the background.
type unopened struct {
	// The server's lock guards these. Published is by path.
	due, running bool
	lastEdit     time.Time
	published    map[string]publication

	// checked belongs to the one goroutine that sweeps.
	checked map[string]checked
}

type publication struct {
	uri         string
	diagnostics []protocol.Diagnostic
}

// checked keeps what a file's diagnostics depend on, and neither its trees nor its values.
type checked struct {
	analysed
	diagnostics []protocol.Diagnostic
}

// typingPause is how long the user must have stopped before other files are looked at.
const typingPause = 200 * time.Millisecond

// sweepSoon is called with the server's lock held.
func (s *server) sweepSoon() {
	s.unopened.due = true
	if !s.unopened.running {
		s.unopened.running = true
		go s.sweepWhileDue()
	}
}

func (s *server) sweepWhileDue() {
	for {
		s.awaitQuiet()
		if !s.takeDueSweep() {
			return
		}
		s.sweep()
	}
}

// takeDueSweep reports whether there is one. If not, the next that is due starts a new goroutine.
func (s *server) takeDueSweep() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	isServing := s.phase == running && s.ctx.Err() == nil
	s.unopened.running = s.unopened.due && isServing
	s.unopened.due = false
	return s.unopened.running
}

// awaitQuiet returns when no open document waits for anything, with the files as they are then.
func (s *server) awaitQuiet() (files *workspace.Snapshot, generation int) {
	for {
		s.mu.Lock()
		isBusy := time.Since(s.unopened.lastEdit) < typingPause
		for _, doc := range s.documents {
			isBusy = isBusy || doc.diagnosing
		}
		files, generation = s.files, s.generation
		s.mu.Unlock()
		if !isBusy || s.ctx.Err() != nil {
			return files, generation
		}
		time.Sleep(typingPause / 4)
	}
}

func (s *server) sweep() {
	defer func() {
		if cause := recover(); cause != nil {
			s.showOnce(protocol.MessageTypeError, fmt.Sprintf("the files that are not open are not checked: %v", s.recovered(cause)))
		}
	}()
	files, _ := s.awaitQuiet()
	current := map[string]checked{}
	var outdated []string
	for _, path := range s.filesOf(files, s.foldersInScope()) {
		files, generation := s.awaitQuiet()
		last := s.unopened.checked[path]
		current[path] = last
		if last.isOutdated(files, generation) {
			outdated = append(outdated, path)
		} else {
			s.publishUnopened(path, last.diagnostics)
		}
	}
	s.unopened.checked = current
	s.withdrawAllBut(current)
	s.checkAll(outdated)
	s.markSettingsFiles()
}

func (s *server) checkAll(paths []string) {
	if len(paths) == 0 {
		return
	}
	work := s.startProgress("Checking Kubernetes resources", "")
	defer work.end()
	for i, path := range paths {
		files, generation := s.awaitQuiet()
		if s.ctx.Err() != nil {
			return
		}
		if s.opened(path) == nil {
			s.unopened.checked[path] = s.checkUnopened(files, generation, path)
			s.publishUnopened(path, s.unopened.checked[path].diagnostics)
		}
		work.report(i+1, len(paths))
	}
}

func (s *server) checkUnopened(files *workspace.Snapshot, generation int, path string) (result checked) {
	doc := unopenedDocument(path)
	defer s.recoverFrom(doc)
	if doc.language.Grammar.IsData() {
		s.pollUnlessWatched(path)
	}
	record := s.analyse(doc, moment{doc.latest, files}, analysis.Memory{})
	if record.view != nil {
		result.diagnostics = record.view.Diagnostics()
	}
	if runs := record.reading.Runs; runs == nil || runs.IsAlone() {
		files.Release(path)
	}
	record.reading.Runs = nil
	result.analysed = analysed{generation: generation, reading: record.reading, survey: record.survey}
	return result
}

func unopenedDocument(path string) *document {
	return &document{uri: string(uri.File(path)), path: path, language: languages.OfFile(path), latest: &revision{}}
}

func (s *server) opened(path string) *document {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.documents[path]
}

func (s *server) publishUnopened(path string, diagnostics []protocol.Diagnostic) {
	s.mu.Lock()
	defer s.mu.Unlock()
	last, isShown := s.unopened.published[path]
	switch {
	case s.documents[path] != nil || s.phase != running:
	case len(diagnostics) == 0:
		s.withdraw(path)
	case !isShown || !reflect.DeepEqual(last.diagnostics, diagnostics):
		next := publication{cmp.Or(last.uri, string(uri.File(path))), diagnostics}
		s.unopened.published[path] = next
		s.publish(&protocol.PublishDiagnosticsParams{URI: uri.URI(next.uri), Diagnostics: diagnostics})
	}
}

func (s *server) withdrawAllBut(current map[string]checked) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for path := range s.unopened.published {
		_, isCurrent := current[path]
		if !isCurrent && !s.projects.IsSettingsFile(path) {
			s.withdraw(path)
		}
	}
}

// withdraw is called with the server's lock held.
func (s *server) withdraw(path string) {
	if last, isShown := s.unopened.published[path]; isShown {
		delete(s.unopened.published, path)
		s.publish(&protocol.PublishDiagnosticsParams{URI: uri.URI(last.uri), Diagnostics: []protocol.Diagnostic{}})
	}
}
