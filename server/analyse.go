package server

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"sync"

	"go.lsp.dev/protocol"

	"pulumi-k8s-ls/handlers"
	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/analysis"
	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/project"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/text"
	"pulumi-k8s-ls/internal/workspace"
)

// moment is a document and all other files at one time.
type moment struct {
	*revision
	files *workspace.Snapshot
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
	if last := doc.analysed; last.revision != at.revision || last.isOutdated(at.files, generation) || s.hasNewLoader(doc, at) {
		var memory analysis.Memory
		if last.generation == generation {
			memory = last.memory
		}
		doc.analysed = analysed{} // lets the old one go before the new one is built
		doc.analysed = s.analyse(doc, at, memory)
		doc.analysed.generation = generation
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

func (a *analysed) isOutdated(files *workspace.Snapshot, generation int) bool {
	if a.reading == nil || a.generation != generation {
		return true
	}
	if files.Outdates(a.reading) {
		return true
	}
	return a.survey != nil && files.OutdatesSurvey(a.survey)
}

// hasNewLoader reports whether a program now loads an open file of YAML that none did. It may be in another repository.
func (s *server) hasNewLoader(doc *document, at moment) bool {
	if doc.analysed.view != nil || !doc.language.Grammar.IsData() {
		return false
	}
	return at.files.Loaded(s.rootOf(doc, at.files, s.projectOf(doc.path, doc.language)))[doc.key()] != nil
}

// analyse gives no view if the text has nothing in it to look at.
func (s *server) analyse(doc *document, at moment, memory analysis.Memory) analysed {
	p, document, reading := s.read(doc, at)
	record := analysed{revision: at.revision, reading: reading, memory: memory}
	if reading.Err != nil {
		s.showOnce(protocol.MessageTypeWarning, fmt.Sprintf("%s is not checked: %v", doc.name(), reading.Err))
	}
	if reading.Runs == nil {
		return record
	}
	loaded, problems := s.contextOf(reading.Runs, doc, p, func() *workspace.Survey {
		record.survey = at.files.Survey(document.Root, doc.key())
		return record.survey
	})
	s.showProblems(problems)
	var result *analysis.Result
	result, record.memory = loaded.JudgeAgain(reading.Runs, record.memory)
	if p.Excludes(doc.path) {
		result.Findings = nil
	}
	record.view = &handlers.View{
		Client: s.client, URI: doc.uri, Version: at.version,
		Context: loaded, Result: result, Parse: document.Parse,
	}
	if s.can.rulePages {
		record.view.RulePage = s.pages.address
	}
	return record
}

// read runs a document while its project is looked up on disk. Its root is seldom another than the last time.
func (s *server) read(doc *document, at moment) (*project.Project, analysis.Document, *workspace.Reading) {
	open := sync.OnceValue(func() *project.Project { return s.projectOf(doc.path, doc.language) })
	go func() {
		defer s.recoverFrom(doc)
		open()
	}()
	// An edit is often followed by a completion, which needs the same trees. It goes first.
	at.files.Prepare(doc.key())
	doc.letRequestsFinish()
	var reading *workspace.Reading
	if doc.lastRoot != "" {
		reading = at.files.Read(doc.lastRoot, doc.key())
	}
	document := s.documentIn(doc, at, open())
	if reading == nil || document.Root != doc.lastRoot {
		reading = at.files.Read(document.Root, doc.key())
	}
	doc.lastRoot = document.Root
	return open(), document, reading
}

func (d *document) letRequestsFinish() {
	d.waitedFor.Lock()
	defer d.waitedFor.Unlock()
}

func (s *server) documentIn(doc *document, at moment, p *project.Project) analysis.Document {
	return analysis.Document{Files: at.files, Root: s.rootOf(doc, at.files, p), Path: doc.key(), Language: doc.language}
}

// viewAround has the sites that bear on a position, and no findings. It does not wait for the document's diagnostics.
func (s *server) viewAround(doc *document, at moment, cursor protocol.Position) *handlers.View {
	if doc.language == nil {
		return nil
	}
	p := s.projectOf(doc.path, doc.language)
	offset := text.NewMapper(at.text, s.client.Unit).Offset(text.Position{Line: int(cursor.Line), Column: int(cursor.Character)})
	document := s.documentIn(doc, at, p)
	parse := document.Around(offset)
	runs, _ := parse(at.text) // the diagnostics name a limit, and the project's problems
	if runs == nil {
		return nil
	}
	survey := func() *workspace.Survey { return at.files.Survey(document.Root, doc.key()) }
	loaded, _ := s.contextOf(runs, doc, p, survey)
	result := &analysis.Result{Program: loaded.Find(runs)}
	return &handlers.View{
		Client: s.client, URI: doc.uri, Version: at.version, Context: loaded, Result: result,
		Parse: parse, ParseWhole: document.WholeAt(offset),
	}
}

// contextOf is what a document is judged against. A file of YAML has the project of the program that loads it.
func (s *server) contextOf(runs *resource.Runs, doc *document, home *project.Project, survey func() *workspace.Survey) (analysis.Context, []error) {
	if program := runs.Home(); program.Path != doc.key() {
		home = s.projectOf(program.Path, program.Language)
	}
	own, problems := analysis.NewContext(home, survey)
	return own.Shared(runs, func(program *lang.Source) analysis.Context {
		theirs, _ := analysis.NewContext(s.projectOf(program.Path, program.Language), survey) // that program's analysis shows the problems
		return theirs
	}), problems
}

// projectOf reads what applies to a file. A document that is none belongs to the first workspace folder.
func (s *server) projectOf(path string, language *lang.Language) *project.Project {
	place := project.Place{Language: language}
	place.Top, place.Editor = s.editorSettings(path)
	place.Folder = place.Top
	if path != "" {
		place.Folder = filepath.Dir(path)
	}
	p := s.projects.Open(place)
	s.showProblems(p.Problems)
	s.rely(append(p.Relied(), project.Above(cmp.Or(place.Top, place.Folder))...))
	return p
}

// warmIndex decodes what nearly every program needs, while the client is still saying hello.
func warmIndex() {
	deployment := index.New(index.Sources{}).Lookup(index.Pair{APIVersion: "apps/v1", Kind: "Deployment"})
	index.ConstraintsOf(deployment.Schema().Name)
}
