package server

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"
	"unicode/utf8"

	"go.lsp.dev/protocol"

	"pulumi-k8s-ls/handlers"
	"pulumi-k8s-ls/internal/analysis"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
	"pulumi-k8s-ls/internal/walk"
	"pulumi-k8s-ls/internal/workspace"
)

// fixCommand makes the safe fixes in every file of the workspace.
const fixCommand = handlers.Source + ".applySafeFixes"

type fixResult struct {
	Fixes int `json:"fixes"`
	Files int `json:"files"`
	// Left counts the findings that remain.
	Left int `json:"left"`
}

func (s *server) executeCommand(raw json.RawMessage) (answer, error) {
	params, err := decode[struct{ Command string }](raw)
	switch {
	case err != nil:
		return nil, err
	case params.Command != fixCommand:
		return nil, invalidParams(fmt.Sprintf("unknown command %q", params.Command))
	case !s.can.applyEdits:
		return nil, invalidParams("this client does not apply a server's edits; run pulumi-k8s-ls check --fix")
	}
	return func(ctx context.Context) any {
		result, err := s.fixProject(ctx)
		if err != nil {
			s.say(protocol.MessageTypeError, "Nothing was fixed: "+err.Error())
			return nil
		}
		s.say(protocol.MessageTypeInfo, result.String())
		return result
	}, nil
}

func (r *fixResult) addFile(made, left int) {
	r.Fixes += made
	r.Left += left
	if made > 0 {
		r.Files++
	}
}

func (r *fixResult) String() string {
	left := fmt.Sprintf("%d %s left.", r.Left, text.Plural(r.Left, "finding is", "findings are"))
	if r.Fixes == 0 {
		return "There is no safe fix to make. " + left
	}
	return fmt.Sprintf("Made %s in %s. %s", text.Count(r.Fixes, "safe fix"), text.Count(r.Files, "file"), left)
}

func (s *server) fixProject(ctx context.Context) (fixResult, error) {
	files, documents := s.allDocuments()
	edit, result := s.safeFixes(ctx, files, documents)
	if result.Fixes == 0 || ctx.Err() != nil {
		return result, ctx.Err()
	}
	return result, s.apply(ctx, edit, files, documents)
}

func (s *server) safeFixes(ctx context.Context, files *workspace.Snapshot, documents map[string]*document) (*protocol.WorkspaceEdit, fixResult) {
	work := s.startProgress("Working out the safe fixes", "")
	defer work.end()
	edit := &protocol.WorkspaceEdit{}
	var result fixResult
	for i, path := range slices.Sorted(maps.Keys(documents)) {
		if view := s.wholeView(ctx, documents[path], files); view != nil {
			isOpen := s.opened(path) != nil
			if (isOpen || editorsAgreeOn(path)) && !hasLoneReturn(view.File.Source) {
				result.addFile(view.AddSafeFixes(edit, isOpen))
			} else {
				result.addFile(0, len(view.Findings))
			}
		}
		work.report(i+1, len(documents))
	}
	return edit, result
}

// allDocuments has copies of the open ones, and stand-ins for the other files of the workspace.
func (s *server) allDocuments() (*workspace.Snapshot, map[string]*document) {
	s.mu.Lock()
	s.setFiles(s.files.Refreshed())
	files := s.files
	documents := map[string]*document{}
	for _, doc := range s.documents {
		if doc.language != nil && !s.isInstalled(doc.path) {
			documents[keyOf(doc.uri)] = &document{uri: doc.uri, path: doc.path, language: doc.language, latest: doc.latest}
		}
	}
	s.mu.Unlock()
	isOpen := map[string]bool{}
	for _, doc := range documents {
		isOpen[walk.Resolved(doc.path)] = true
	}
	for _, path := range s.filesOf(files, s.folderPaths()) {
		if !isOpen[walk.Resolved(path)] {
			documents[path] = unopenedDocument(path)
		}
	}
	return files, documents
}

// wholeView waits for the search for CRDs. It is nil if the document has nothing to look at.
func (s *server) wholeView(ctx context.Context, doc *document, files *workspace.Snapshot) *handlers.View {
	for ctx.Err() == nil {
		view := s.analyse(doc, moment{doc.latest, files}, analysis.Memory{}).view
		if view == nil || !view.Index.Pending() {
			return view
		}
		time.Sleep(typingPause)
	}
	return nil
}

// editorsAgreeOn reports whether a file is in UTF-8. An editor may open any other wrongly, and spoil it when it saves.
func editorsAgreeOn(path string) bool {
	data, err := walk.Read(path, syntax.MaxFileSize)
	return err == nil && utf8.Valid(data)
}

// hasLoneReturn tells a text whose lines Neovim counts otherwise than the protocol does.
func hasLoneReturn(source string) bool { return text.WithLineFeeds(source) != source }

func (s *server) apply(ctx context.Context, edit *protocol.WorkspaceEdit, files *workspace.Snapshot, documents map[string]*document) error {
	s.mu.Lock()
	now := s.files.Refreshed()
	s.mu.Unlock()
	for _, doc := range documents {
		if !now.HasSame(files, doc.key()) {
			return fmt.Errorf("%s changed meanwhile; run the command again", doc.name())
		}
	}
	var answer struct {
		Applied       bool
		FailureReason string
	}
	params := &protocol.ApplyWorkspaceEditParams{Label: new("Safe Kubernetes fixes"), Edit: *edit}
	if _, err := s.conn.Call(ctx, "workspace/applyEdit", params, &answer); err != nil {
		return err
	}
	if !answer.Applied {
		return errors.New(cmp.Or(answer.FailureReason, "the editor did not take the edit"))
	}
	return nil
}
