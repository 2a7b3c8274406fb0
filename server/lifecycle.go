package server

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"runtime"
	"slices"
	"syscall"
	"time"

	"go.lsp.dev/protocol"

	"pulumi-k8s-ls/handlers"
	"pulumi-k8s-ls/internal/assist"
	"pulumi-k8s-ls/internal/text"
)

type initializeParams struct {
	ProcessID             int
	RootURI               string
	WorkspaceFolders      []workspaceFolder
	InitializationOptions json.RawMessage
	Capabilities          struct {
		General      struct{ PositionEncodings []string }
		Window       struct{ WorkDoneProgress bool }
		TextDocument struct {
			PublishDiagnostics struct {
				RelatedInformation, CodeDescriptionSupport bool
				TagSupport                                 tagSupport
			}
			CodeAction struct{ IsPreferredSupport bool }
			Hover      struct{ ContentFormat []string }
			Completion struct {
				CompletionItem struct {
					SnippetSupport, LabelDetailsSupport bool
					TagSupport                          tagSupport
					DocumentationFormat                 []string
				}
			}
		}
		Workspace struct {
			Configuration, ApplyEdit bool
			WorkspaceEdit            struct{ DocumentChanges bool }
			DidChangeWatchedFiles    struct{ DynamicRegistration bool }
		}
	}
}

type tagSupport struct{ ValueSet []int }

// abilities are what the server may ask of the client.
type abilities struct{ configuration, watching, progress, applyEdits, rulePages bool }

var units = map[string]text.Unit{"utf-8": text.Bytes, "utf-16": text.UTF16, "utf-32": text.CodePoints}

func (s *server) initialize(raw json.RawMessage) (answer, error) {
	var params initializeParams
	// Lua sends [] for an empty table. The decoder passes over a field of the wrong type and fills the rest.
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](json.Unmarshal(raw, &params)); ok && wrong.Field == "" {
		return nil, invalidParams("initialize takes an object")
	}
	capabilities, encoding := params.Capabilities, "utf-16"
	offered := capabilities.General.PositionEncodings
	if i := slices.IndexFunc(offered, func(name string) bool { _, known := units[name]; return known }); i >= 0 {
		encoding = offered[i]
	}
	if len(params.WorkspaceFolders) == 0 && params.RootURI != "" {
		params.WorkspaceFolders = []workspaceFolder{{params.RootURI}}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	item, diagnostics := capabilities.TextDocument.Completion.CompletionItem, capabilities.TextDocument.PublishDiagnostics
	s.client = handlers.Client{
		Unit: units[encoding], HoverFormat: formatOf(capabilities.TextDocument.Hover.ContentFormat),
		ItemFormat: formatOf(item.DocumentationFormat),
		Snippets:   item.SnippetSupport, LabelDetails: item.LabelDetailsSupport,
		VersionedEdits: capabilities.Workspace.WorkspaceEdit.DocumentChanges,
		Lacks: handlers.Lacks{
			DeprecatedTag:      !slices.Contains(diagnostics.TagSupport.ValueSet, int(protocol.DiagnosticTagDeprecated)),
			UnnecessaryTag:     !slices.Contains(diagnostics.TagSupport.ValueSet, int(protocol.DiagnosticTagUnnecessary)),
			ItemTags:           !slices.Contains(item.TagSupport.ValueSet, int(protocol.CompletionItemTagDeprecated)),
			RelatedInformation: !diagnostics.RelatedInformation, Preference: !capabilities.TextDocument.CodeAction.IsPreferredSupport,
		},
	}
	s.can = abilities{
		capabilities.Workspace.Configuration, capabilities.Workspace.DidChangeWatchedFiles.DynamicRegistration,
		capabilities.Window.WorkDoneProgress, capabilities.Workspace.ApplyEdit, diagnostics.CodeDescriptionSupport,
	}
	s.phase, s.settings = running, ownSection(params.InitializationOptions)
	s.addFolders(params.WorkspaceFolders)
	s.followProcess(params.ProcessID)
	return func(context.Context) any { return s.capabilities(encoding) }, nil
}

func formatOf(accepted []string) assist.Format {
	if slices.Contains(accepted, string(protocol.MarkupKindMarkdown)) {
		return assist.Markdown
	}
	return assist.Plain
}

func (s *server) capabilities(encoding string) *protocol.InitializeResult {
	return &protocol.InitializeResult{
		ServerInfo: protocol.ServerInfo{Name: handlers.Source, Version: protocol.NewOptional(s.version)},
		Capabilities: protocol.ServerCapabilities{
			PositionEncoding: protocol.PositionEncodingKind(encoding),
			TextDocumentSync: &protocol.TextDocumentSyncOptions{
				OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindIncremental), Save: protocol.Boolean(true),
			},
			CompletionProvider:     &protocol.CompletionOptions{TriggerCharacters: handlers.TriggerCharacters},
			HoverProvider:          protocol.Boolean(true),
			ExecuteCommandProvider: protocol.ExecuteCommandOptions{Commands: []string{fixCommand}},
			DefinitionProvider:     protocol.Boolean(true),
			CodeActionProvider:     &protocol.CodeActionOptions{CodeActionKinds: handlers.ActionKinds},
			Workspace: &protocol.WorkspaceOptions{WorkspaceFolders: &protocol.WorkspaceFoldersServerCapabilities{
				Supported: new(true), ChangeNotifications: protocol.Boolean(true),
			}},
		},
	}
}

func (s *server) initialized(json.RawMessage) (answer, error) {
	// Calling the client from here would block the reading of its answer.
	go s.watchFiles()
	go s.pullSettings()
	go s.poll()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.unopened.lastEdit = time.Now() // the documents that are about to be opened go first
	s.sweepSoon()
	return nil, nil
}

func (s *server) shutdown(json.RawMessage) (answer, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.phase = stopping
	return nil, nil
}

// followProcess stops the server when the editor dies while something else keeps the pipes open.
func (s *server) followProcess(id int) {
	if id <= 0 {
		return
	}
	editor, err := os.FindProcess(id)
	if err != nil {
		return
	}
	if runtime.GOOS == "windows" { // there, any process can be waited for
		go func() {
			if _, err := editor.Wait(); err == nil {
				s.stop()
			}
		}()
		return
	}
	if isInSight := !isGone(editor); isInSight { // from inside a container it is not
		go s.stopAfter(editor)
	}
}

func isGone(process *os.Process) bool {
	return errors.Is(process.Signal(syscall.Signal(0)), os.ErrProcessDone)
}

func (s *server) stopAfter(editor *os.Process) {
	for !isGone(editor) {
		select {
		case <-s.ctx.Done():
			return
		case <-time.After(pollInterval):
		}
	}
	s.stop()
}
