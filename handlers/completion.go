package handlers

import (
	"context"
	"fmt"
	"strings"

	"go.lsp.dev/protocol"

	"pulumi-k8s-ls/internal/analysis"
	"pulumi-k8s-ls/internal/assist"
	"pulumi-k8s-ls/internal/resource"
)

// TriggerCharacters open a string or start a part of a name in one. Editors ask for no completion on letters there.
var TriggerCharacters = []string{`"`, "'", "`", "/", ".", ":"}

var itemKinds = map[assist.ItemKind]protocol.CompletionItemKind{
	assist.KindItem:     protocol.CompletionItemKindClass,
	assist.GroupItem:    protocol.CompletionItemKindModule,
	assist.FieldItem:    protocol.CompletionItemKindProperty,
	assist.ValueItem:    protocol.CompletionItemKindEnumMember,
	assist.SkeletonItem: protocol.CompletionItemKindSnippet,
}

// Completion lists what can be written at a position, or returns nil.
func (v *View) Completion(ctx context.Context, position protocol.Position) *protocol.CompletionList {
	found := v.assistant(v.ItemFormat).Complete(v.Program, v.offset(position), v.reader(ctx, v.Parse), v.reader(ctx, v.ParseWhole))
	list := &protocol.CompletionList{IsIncomplete: found.Incomplete}
	for rank, item := range found.Items {
		if item.Kind != assist.SkeletonItem || v.Snippets {
			list.Items = append(list.Items, v.completionItem(item, rank))
		}
	}
	if len(list.Items) == 0 {
		return nil
	}
	return list
}

func (v *View) reader(ctx context.Context, parse analysis.Parse) assist.Reader {
	return func(source string) *resource.Program {
		if parse == nil || ctx.Err() != nil {
			return nil
		}
		return v.Context.Read(parse, source)
	}
}

func (v *View) completionItem(item assist.Item, rank int) protocol.CompletionItem {
	edit := &protocol.TextEdit{Range: v.rangeOf(item.Edit.Span), NewText: item.Edit.Text}
	converted := protocol.CompletionItem{
		Label: item.Label, Kind: itemKinds[item.Kind], SortText: protocol.NewOptional(fmt.Sprintf("%04d", rank)),
		TextEdit: edit, AdditionalTextEdits: v.textEdits(item.Further),
		FilterText: protocol.NewOptional(item.Label), // without it, Neovim 0.11 lists every item whatever has been typed
	}
	if item.Detail != "" {
		converted.Detail = protocol.NewOptional(item.Detail)
	}
	if item.Detail != "" && v.LabelDetails { // shown on every row, where the detail is only on the chosen one
		converted.LabelDetails = &protocol.CompletionItemLabelDetails{Description: new(item.Detail)}
	}
	if strings.TrimSpace(item.Documentation) != "" {
		converted.Documentation = markup(v.ItemFormat, item.Documentation)
	}
	if item.Deprecated && !v.Lacks.ItemTags {
		converted.Tags = []protocol.CompletionItemTag{protocol.CompletionItemTagDeprecated}
	}
	if item.Snippet != "" && v.Snippets {
		edit.NewText = item.Snippet
		converted.InsertTextFormat = protocol.InsertTextFormatSnippet
	}
	return converted
}
