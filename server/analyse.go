package server

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"reflect"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"pulumi-k8s-ls/handlers"
	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/analysis"
	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/project"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/text"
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

// moment is a document and all other files at one time.
type moment struct {
	*revision
	files *workspace.Snapshot
}

// diagnose always takes the latest revision, so the ones that a newer edit has overtaken cost nothing.
func (s *server) diagnose(doc *document) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for (doc.stale || doc.suspect) && !doc.closed && s.phase == running {
		at, isDue := moment{doc.latest, s.files}, doc.stale
		doc.stale, doc.suspect = false, false
		s.mu.Unlock()
		diagnostics := s.diagnostics(doc, at)
		s.mu.Lock()
		// Sending under the lock keeps an older version from following a newer one, or a close.
		if doc.latest == at.revision && !doc.closed && (isDue || !reflect.DeepEqual(diagnostics, doc.published)) {
			doc.published = diagnostics
			s.notify("textDocument/publishDiagnostics", &protocol.PublishDiagnosticsParams{
				URI: uri.URI(doc.uri), Version: protocol.NewOptional(at.version), Diagnostics: diagnostics,
			})
		}
	}
	doc.diagnosing = false
	s.collectSoon()
}

func (s *server) diagnostics(doc *document, at moment) (diagnostics []protocol.Diagnostic) {
	diagnostics = []protocol.Diagnostic{}
	defer s.recoverFrom(doc)
	if s.workspace.IsSettingsFile(doc.path) {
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

// withView calls use with a document's analysis, unless the text has nothing in it to look at.
func (s *server) withView(ctx context.Context, doc *document, at moment, use func(*handlers.View)) {
	doc.work.Lock()
	defer doc.work.Unlock()
	if ctx.Err() != nil || doc.language == nil {
		return
	}
	if doc.analysed.revision == nil {
		s.prepare(doc, at)
	}
	s.mu.Lock()
	generation := s.generation
	s.mu.Unlock()
	if last := doc.analysed; last.revision != at.revision || last.generation != generation || last.isOutdated(at.files) {
		next := analysed{revision: at.revision, generation: generation}
		if last.generation == generation {
			next.memory = last.memory
		}
		doc.analysed = analysed{} // lets the old one go before the new one is built
		next.view = s.analyse(doc, at, &next)
		doc.analysed = next
	}
	if view := doc.analysed.view; view != nil {
		use(view)
	}
}

// prepare starts the search for CRDs and parses meanwhile, so that a short search costs no second analysis.
func (s *server) prepare(doc *document, at moment) {
	if at.files.MayNameKinds(doc.key()) {
		_, _ = s.projectOf(doc.path, doc.language).Index() // the analysis shows the problems
		at.files.Prepare(doc.key())
	}
}

func (a *analysed) isOutdated(files *workspace.Snapshot) bool {
	return files.Outdates(a.reading) || a.survey != nil && files.OutdatesSurvey(a.survey)
}

// analyse notes what it read in the record of the analysis.
func (s *server) analyse(doc *document, at moment, record *analysed) *handlers.View {
	p := s.projectOf(doc.path, doc.language)
	// An edit is often followed by a completion, which needs the same trees. It goes first.
	at.files.Prepare(doc.key())
	doc.letRequestsFinish()
	reading := at.files.Read(p.SearchRoot, doc.key())
	if record.reading = reading; reading.Err != nil {
		s.showOnce(protocol.MessageTypeWarning, fmt.Sprintf("%s is not checked: %v", doc.name(), reading.Err))
	}
	if reading.Runs == nil {
		return nil
	}
	home := s.homeOf(reading.Runs, doc, p)
	loaded, problems := analysis.NewContext(home, func() *workspace.Survey {
		record.survey = at.files.Survey(p.SearchRoot, doc.key())
		return record.survey
	})
	s.showProblems(problems)
	var result *analysis.Result
	result, record.memory = loaded.JudgeAgain(reading.Runs, record.memory)
	if p.Excludes(doc.path) {
		result.Findings = nil
	}
	view := &handlers.View{Client: s.client, URI: doc.uri, Version: at.version, Context: loaded, Result: result, Parse: doc.in(at, p).Parse}
	if s.can.rulePages {
		view.RulePage = s.pages.address
	}
	return view
}

func (d *document) letRequestsFinish() {
	d.waitedFor.Lock()
	defer d.waitedFor.Unlock()
}

func (d *document) in(at moment, p *project.Project) analysis.Document {
	return analysis.Document{Files: at.files, Root: p.SearchRoot, Path: d.key(), Language: d.language}
}

// viewAround has the sites that bear on a position, and no findings. It does not wait for the document's diagnostics.
func (s *server) viewAround(doc *document, at moment, cursor protocol.Position) *handlers.View {
	if doc.language == nil {
		return nil
	}
	p := s.projectOf(doc.path, doc.language)
	offset := text.NewMapper(at.text, s.client.Unit).Offset(text.Position{Line: int(cursor.Line), Column: int(cursor.Character)})
	parse := doc.in(at, p).Around(offset)
	runs, _ := parse(at.text) // the diagnostics name a limit, and the project's problems
	if runs == nil {
		return nil
	}
	loaded, _ := analysis.NewContext(s.homeOf(runs, doc, p), func() *workspace.Survey { return at.files.Survey(p.SearchRoot, doc.key()) })
	result := &analysis.Result{Program: loaded.Find(runs)}
	return &handlers.View{Client: s.client, URI: doc.uri, Version: at.version, Context: loaded, Result: result, Parse: parse}
}

func (d *document) name() string { return filepath.Base(d.key()) }

// homeOf is the project that a document is judged in. For a file of YAML, that is the one of the program that loads it.
func (s *server) homeOf(runs *resource.Runs, doc *document, own *project.Project) *project.Project {
	if program := runs.Home(); program.Path != doc.key() {
		return s.projectOf(program.Path, program.Language)
	}
	return own
}

// projectOf reads what applies to a file. A document that is none belongs to the first workspace folder.
func (s *server) projectOf(path string, language *lang.Language) *project.Project {
	place := project.Place{Language: language}
	place.Top, place.Editor = s.editorSettings(path)
	if place.Folder = place.Top; path != "" {
		place.Folder = filepath.Dir(path)
	}
	p := s.workspace.Open(place)
	s.showProblems(p.Problems)
	s.rely(append(p.Relied(), project.Above(cmp.Or(place.Top, place.Folder))...))
	return p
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

// warmIndex decodes what nearly every program needs, while the client is still saying hello.
func warmIndex() {
	deployment := index.New(index.Sources{}).Lookup(index.Pair{APIVersion: "apps/v1", Kind: "Deployment"})
	index.ConstraintsOf(deployment.Schema().Name)
}
