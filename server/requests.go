package server

import (
	"cmp"
	"context"
	"encoding/json"

	"go.lsp.dev/protocol"

	"pulumi-k8s-ls/handlers"
	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/project"
)

type atPosition func(context.Context, *handlers.View, protocol.Position) any

func hover(_ context.Context, view *handlers.View, at protocol.Position) any { return view.Hover(at) }

func definition(_ context.Context, view *handlers.View, at protocol.Position) any {
	return view.Definition(at)
}

func completion(ctx context.Context, view *handlers.View, at protocol.Position) any {
	return view.Completion(ctx, at)
}

func (s *server) atPosition(ask atPosition) method {
	return func(raw json.RawMessage) (answer, error) {
		params, err := decode[struct {
			TextDocument documentID
			Position     *protocol.Position
		}](raw)
		if err != nil {
			return nil, err
		}
		if params.Position == nil {
			return nil, invalidParams("position is missing")
		}
		return s.onDocument(params.TextDocument.URI, func(ctx context.Context, doc *document, at moment) any {
			doc.waitedFor.RLock()
			defer doc.waitedFor.RUnlock()
			if view := s.viewAround(doc, at, *params.Position); view != nil {
				return ask(ctx, view, *params.Position)
			}
			return nil
		})
	}
}

func (s *server) codeAction(raw json.RawMessage) (answer, error) {
	params, err := decode[struct {
		TextDocument documentID
		Range        *protocol.Range
		Context      json.RawMessage
	}](raw)
	if err != nil {
		return nil, err
	}
	if params.Range == nil {
		return nil, invalidParams("range is missing")
	}
	asked, err := decode[struct {
		Only        []string
		TriggerKind protocol.CodeActionTriggerKind
	}](params.Context)
	if err != nil {
		return nil, err
	}
	request := handlers.ActionRequest{
		Range:     *params.Range,
		Only:      asked.Only,
		Automatic: asked.TriggerKind == protocol.CodeActionTriggerKindAutomatic,
	}
	return s.onDocument(params.TextDocument.URI, func(ctx context.Context, doc *document, at moment) (actions any) {
		s.withView(ctx, doc, at, func(view *handlers.View) { actions = view.CodeActions(request) })
		return actions
	})
}

// onDocument takes the document as it is now, so that later edits do not change what a request is about.
// For one that is not open, the answer is null.
func (s *server) onDocument(address string, ask func(context.Context, *document, moment) any) (answer, error) {
	if address == "" {
		return nil, invalidParams("textDocument.uri is missing")
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	doc := s.documents[keyOf(address)]
	if doc == nil {
		return nil, nil
	}
	at := moment{doc.latest, s.files}
	return func(ctx context.Context) any { return ask(ctx, doc, at) }, nil
}

type targetResult struct {
	KubeVersion string `json:"kubeVersion"`
	// KubeVersions has all targets, of which KubeVersion is the newest.
	KubeVersions []string       `json:"kubeVersions"`
	Origin       project.Origin `json:"origin"`
	File         string         `json:"file,omitempty"`
	Newest       string         `json:"newest"`
}

// target tells an editor's status item which release applies to a document, and who chose it.
func (s *server) target(raw json.RawMessage) (answer, error) {
	params, err := decode[struct{ TextDocument documentID }](raw)
	if err != nil {
		return nil, err
	}
	return func(context.Context) any {
		p := s.projectOf(pathOf(params.TextDocument.URI), nil)
		return targetResult{
			KubeVersion:  p.Target.Release.String(),
			KubeVersions: p.TargetNames(),
			Origin:       p.TargetOrigin,
			File:         cmp.Or(p.TargetFile, p.SettingsFile),
			Newest:       index.Newest.String(),
		}
	}, nil
}
