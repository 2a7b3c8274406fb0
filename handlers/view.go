// Package handlers turns the analysis of a document into the protocol's types, with one file for each feature.
package handlers

import (
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"pulumi-k8s-ls/internal/analysis"
	"pulumi-k8s-ls/internal/assist"
	"pulumi-k8s-ls/internal/text"
)

// Source is the name under which diagnostics, actions and settings go.
const Source = "pulumi-k8s-ls"

// Client is what an editor can take.
type Client struct {
	Unit                    text.Unit
	HoverFormat, ItemFormat assist.Format
	Snippets, LabelDetails  bool
	VersionedEdits          bool
	Lacks                   Lacks
}

// Lacks lists what an editor has not declared, and so is not sent.
type Lacks struct {
	DeprecatedTag, UnnecessaryTag, ItemTags, RelatedInformation, Preference bool
}

// View is one version of a document, analysed. It is not safe for concurrent use.
type View struct {
	Client
	// URI is in the client's own spelling.
	URI     string
	Version int32
	Context analysis.Context
	*analysis.Result
	// Parse reads the texts that completion mends and that fixes leave.
	Parse analysis.Parse
	// ParseWhole, if set, also reads the statements that Parse leaves out.
	ParseWhole analysis.Parse
	// RulePage, if set, gives the address of a rule's page, or nothing.
	RulePage func(rule string) string

	mapper *text.Mapper
	// others holds the mappers of the files that related information points into.
	others map[string]*text.Mapper
}

func (v *View) positions() *text.Mapper {
	if v.mapper == nil {
		v.mapper = text.NewMapper(v.File.Source, v.Unit)
	}
	return v.mapper
}

func (v *View) offset(position protocol.Position) int {
	return v.positions().Offset(text.Position{Line: int(position.Line), Column: int(position.Character)})
}

func (v *View) rangeOf(span text.Span) protocol.Range { return rangeIn(v.positions(), span) }

func rangeIn(mapper *text.Mapper, span text.Span) protocol.Range {
	position := func(offset int) protocol.Position {
		at := mapper.Position(offset)
		return protocol.Position{Line: uint32(at.Line), Character: uint32(at.Column)}
	}
	return protocol.Range{Start: position(span.Start), End: position(span.End)}
}

func (v *View) textEdits(edits []text.Edit) []protocol.TextEdit {
	var converted []protocol.TextEdit
	for _, edit := range edits {
		converted = append(converted, protocol.TextEdit{Range: v.rangeOf(edit.Span), NewText: edit.Text})
	}
	return converted
}

func (v *View) workspaceEdit(edits []text.Edit) *protocol.WorkspaceEdit {
	whole := &protocol.WorkspaceEdit{}
	v.addEdits(whole, edits, new(v.Version))
	return whole
}

// addEdits names the version where it can, so that a client refuses edits to a text that has moved on.
func (v *View) addEdits(whole *protocol.WorkspaceEdit, edits []text.Edit, version *int32) {
	if !v.VersionedEdits {
		if whole.Changes == nil {
			whole.Changes = map[uri.URI][]protocol.TextEdit{}
		}
		whole.Changes[uri.URI(v.URI)] = v.textEdits(edits)
		return
	}
	change := &protocol.TextDocumentEdit{}
	change.TextDocument.URI = uri.URI(v.URI)
	change.TextDocument.Version = version
	for _, edit := range v.textEdits(edits) {
		change.Edits = append(change.Edits, &edit)
	}
	whole.DocumentChanges = append(whole.DocumentChanges, change)
}

func (v *View) assistant(format assist.Format) assist.Assistant {
	return assist.Assistant{Index: v.Index, Target: v.Context.Target, Format: format, Language: v.File.Language}
}

func markup(format assist.Format, content string) *protocol.MarkupContent {
	if format == assist.Markdown {
		return &protocol.MarkupContent{Kind: protocol.MarkupKindMarkdown, Value: content}
	}
	return &protocol.MarkupContent{Kind: protocol.MarkupKindPlainText, Value: content}
}
