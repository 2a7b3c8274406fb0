package assist

import (
	"fmt"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/sites"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
)

// stop marks where a skeleton's values go, until its text is known. It is a private-use character.
const stop = "\uE001"

// skeleton lists the required fields of an object that are not present, each with its own.
func skeleton(kind *index.Kind, schema *index.Schema, present func(string) bool, depth int) syntax.Entries {
	const maxDepth = 8
	var entries syntax.Entries
	for _, name := range schema.FieldNames() {
		// A kind's point is its spec, and a workload's its pod, though few schemas say that they require them.
		isCore := name == "spec" && (schema == kind.Schema() || strings.HasSuffix(schema.Name, "TemplateSpec"))
		if !isCore && !schema.Expects(name) || depth > maxDepth || present != nil && present(name) || text.Printable(name) != name {
			continue
		}
		entries = append(entries, syntax.KeyValue{Key: name, Value: blank(kind, schema.Fields[name], depth)})
	}
	return entries
}

func blank(kind *index.Kind, schema *index.Schema, depth int) syntax.Expr {
	switch {
	case schema.Items != nil:
		return syntax.Exprs{blank(kind, schema.Items, depth+1)}
	case schema.Type == index.Object:
		if entries := skeleton(kind, schema, nil, depth+1); len(entries) > 0 {
			return entries
		}
		return syntax.Code("{" + stop + "}")
	case schema.Type == index.Integer || schema.Type == index.Number || schema.Type == index.Boolean:
		return syntax.Code(stop)
	}
	return syntax.Blank(stop)
}

var snippetEscapes = strings.NewReplacer(`\`, `\\`, "$", `\$`, "}", `\}`)

func skeletonItem(part *sites.Part, entries syntax.Entries, span text.Span, code string) Item {
	var keys []string
	for _, entry := range entries {
		keys = append(keys, entry.Key)
	}
	var snippet strings.Builder
	for i, piece := range strings.Split(code, stop) {
		if i > 0 {
			fmt.Fprintf(&snippet, "${%d}", i)
		}
		snippet.WriteString(snippetEscapes.Replace(piece))
	}
	return Item{
		Label: strings.Join(keys, ", ") + " …", Detail: "the required fields of " +
			strings.Join(append([]string{part.Kind.Kind}, part.Path()...), "."),
		Kind: SkeletonItem, Edit: text.Edit{Span: span, Text: strings.ReplaceAll(code, stop, "")}, Snippet: snippet.String(),
	}
}
