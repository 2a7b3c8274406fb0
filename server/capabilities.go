package server

import (
	"slices"

	"go.lsp.dev/protocol"

	"pulumi-k8s-ls/handlers"
	"pulumi-k8s-ls/internal/assist"
	"pulumi-k8s-ls/internal/text"
)

type clientCapabilities struct {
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
		DidChangeWatchedFiles    struct{ DynamicRegistration, RelativePatternSupport bool }
	}
}

type tagSupport struct{ ValueSet []int }

// abilities are what the server may ask of the client.
type abilities struct{ configuration, watching, watchingFolders, progress, applyEdits, rulePages bool }

var units = map[string]text.Unit{"utf-8": text.Bytes, "utf-16": text.UTF16, "utf-32": text.CodePoints}

// encoding is the first of the client's that the server knows, or else the protocol's default.
func (c *clientCapabilities) encoding() string {
	for _, name := range c.General.PositionEncodings {
		if _, isKnown := units[name]; isKnown {
			return name
		}
	}
	return "utf-16"
}

func (c *clientCapabilities) client() handlers.Client {
	item := c.TextDocument.Completion.CompletionItem
	diagnostics := c.TextDocument.PublishDiagnostics
	return handlers.Client{
		Unit:           units[c.encoding()],
		HoverFormat:    formatOf(c.TextDocument.Hover.ContentFormat),
		ItemFormat:     formatOf(item.DocumentationFormat),
		Snippets:       item.SnippetSupport,
		LabelDetails:   item.LabelDetailsSupport,
		VersionedEdits: c.Workspace.WorkspaceEdit.DocumentChanges,
		Lacks: handlers.Lacks{
			DeprecatedTag:      !slices.Contains(diagnostics.TagSupport.ValueSet, int(protocol.DiagnosticTagDeprecated)),
			UnnecessaryTag:     !slices.Contains(diagnostics.TagSupport.ValueSet, int(protocol.DiagnosticTagUnnecessary)),
			ItemTags:           !slices.Contains(item.TagSupport.ValueSet, int(protocol.CompletionItemTagDeprecated)),
			RelatedInformation: !diagnostics.RelatedInformation,
			Preference:         !c.TextDocument.CodeAction.IsPreferredSupport,
		},
	}
}

func (c *clientCapabilities) abilities() abilities {
	return abilities{
		configuration:   c.Workspace.Configuration,
		watching:        c.Workspace.DidChangeWatchedFiles.DynamicRegistration,
		watchingFolders: c.Workspace.DidChangeWatchedFiles.RelativePatternSupport,
		progress:        c.Window.WorkDoneProgress,
		applyEdits:      c.Workspace.ApplyEdit,
		rulePages:       c.TextDocument.PublishDiagnostics.CodeDescriptionSupport,
	}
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
