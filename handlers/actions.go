package handlers

import (
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"go.lsp.dev/protocol"

	"pulumi-k8s-ls/internal/rules"
	"pulumi-k8s-ls/internal/text"
)

const fixAll = protocol.CodeActionKindSourceFixAll + "." + Source

// ActionKinds are the kinds of action that the server offers.
var ActionKinds = []protocol.CodeActionKind{protocol.CodeActionKindQuickFix, fixAll}

// ActionRequest says which actions a client wants.
type ActionRequest struct {
	Range protocol.Range
	Only  []string
	// Automatic means that the editor asks by itself, as it does whenever the cursor moves.
	Automatic bool
}

func (r ActionRequest) wants(kind protocol.CodeActionKind) bool {
	return len(r.Only) == 0 || slices.ContainsFunc(r.Only, func(only string) bool {
		return only == "" || strings.HasPrefix(string(kind)+".", only+".")
	})
}

// CodeActions lists the fixes of the findings in a range, then the ways to silence them, then the fix of the whole file.
func (v *View) CodeActions(request ActionRequest) []protocol.CodeAction {
	start, end := v.offset(request.Range.Start), v.offset(request.Range.End)
	fixes, silencers := []protocol.CodeAction{}, []protocol.CodeAction{}
	silencer := rules.NewSilencer(v.Program)
	for i := range v.Findings {
		finding := &v.Findings[i]
		isInRange := start <= finding.Span.End && finding.Span.Start <= end
		if !isInRange || !request.wants(protocol.CodeActionKindQuickFix) {
			continue
		}
		for j, fix := range finding.Fixes() {
			action := v.quickFix(finding, fix.Title, fix.Edits)
			if !v.Lacks.Preference {
				action.IsPreferred = new(j == 0 && fix.Safe)
			}
			fixes = append(fixes, action)
		}
		if edits := silencer.Silence(finding); edits != nil {
			silencers = append(silencers, v.quickFix(finding, "Ignore "+finding.Rule+" on this line", edits))
		}
	}
	actions := append(fixes, silencers...)
	isAskedByKind := len(request.Only) > 0
	isBesideFixes := !request.Automatic && len(fixes) > 0
	if request.wants(fixAll) && (isAskedByKind || isBesideFixes) {
		actions = append(actions, v.fixAll()...)
	}
	return actions
}

func (v *View) quickFix(finding *rules.Finding, title string, edits []text.Edit) protocol.CodeAction {
	return protocol.CodeAction{
		Title: title, Kind: new(protocol.CodeActionKindQuickFix),
		Diagnostics: []protocol.Diagnostic{v.diagnostic(finding)}, Edit: v.workspaceEdit(edits),
	}
}

func (v *View) fixAll() []protocol.CodeAction {
	edit := &protocol.WorkspaceEdit{}
	if made, _ := v.AddSafeFixes(edit, true); made == 0 {
		return nil
	}
	return []protocol.CodeAction{{Title: "Make all safe Kubernetes fixes", Kind: new(fixAll), Edit: edit}}
}

// AddSafeFixes adds all of the document's to an edit. It counts them, and the findings that they leave.
func (v *View) AddSafeFixes(whole *protocol.WorkspaceEdit, isOpen bool) (made, left int) {
	after, fixed := v.Context.FixAll(v.Parse, v.Result, false)
	if len(fixed) == 0 {
		return 0, len(v.Findings)
	}
	var edits []text.Edit
	for _, edit := range udiff.Lines(v.File.Source, after.File.Source) {
		edits = append(edits, text.Edit{Span: text.Span{Start: edit.Start, End: edit.End}, Text: edit.New})
	}
	var version *int32
	if isOpen {
		version = new(v.Version)
	}
	v.addEdits(whole, edits, version)
	return len(fixed), len(after.Findings)
}
