package sites

import (
	"strconv"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
)

// Declared lists the custom kinds whose CRDs the program itself creates.
func (p *Program) Declared() []index.Definition {
	var definitions []index.Definition
	var mapper *text.Mapper
	for _, site := range p.Sites {
		pair, _ := site.Pair()
		creates := site.Role <= Manifest && !site.Read && !site.Patch && pair.Kind == "CustomResourceDefinition"
		if !creates || p.Index.Lookup(pair) == nil {
			continue
		}
		reader := dataReader{budget: maxDeclaredNodes}
		spec := Part{Schema: p.Index.Lookup(pair).Schema().Field("spec"), Translated: site.Role == Typed}
		value := site.Fields.Get("spec").Value
		document := map[string]any{"apiVersion": pair.APIVersion, "kind": pair.Kind, "spec": reader.read(spec, value, 0)}
		name := Entries(Entries(value).Get("names").Value).Get("kind").Value
		for _, definition := range index.ReadCRD(document) {
			if mapper == nil {
				mapper = text.NewMapper(p.File.Source, text.Bytes)
			}
			definition.Line = mapper.Position(name.Span.Start).Line + 1
			definition.Partial = definition.Partial || syntax.Changed(syntax.Resolve(value))
			definitions = append(definitions, definition)
		}
	}
	return definitions
}

// The limits on expanding the constants of one CRD. What lies beyond them may hold anything.
const (
	maxDeclaredNodes = 200_000
	maxDeclaredDepth = 200
)

// dataReader turns literals into decoded JSON, with index.Opaque for what cannot be known.
type dataReader struct{ budget int }

func (r *dataReader) read(part Part, node *syntax.Node, depth int) any {
	if r.budget--; r.budget < 0 || depth > maxDeclaredDepth || node == nil {
		return index.Opaque{}
	}
	if value, ok := syntax.Text(node); ok {
		return value
	}
	switch node = syntax.Resolve(node); node.Kind {
	case syntax.Bool:
		return node.Text == "true"
	case syntax.Null:
		return nil
	case syntax.Number:
		if number, err := strconv.ParseFloat(node.Text, 64); err == nil {
			return number
		}
	case syntax.List:
		return r.list(part, node, depth)
	}
	fields := Entries(node)
	if fields.Object == nil {
		return index.Opaque{}
	}
	object := map[string]any{}
	if fields.Open || syntax.Changed(fields.Object) {
		object[index.OpaqueKey] = true
	}
	part.Translated = part.Translated || node.Is(syntax.Call)
	for _, field := range fields.All {
		name := part.FieldName(field.Key)
		if object[name] = (index.Opaque{}); field.Certain() {
			object[name] = r.read(part.child(name, part.Schema.Field(name)), field.Value, depth+1)
		}
	}
	return object
}

func (r *dataReader) list(part Part, list *syntax.Node, depth int) any {
	if part.Schema != nil {
		part.Schema = part.Schema.Items
	}
	items := make([]any, 0, len(list.Items)+1)
	for _, item := range list.Items {
		items = append(items, r.read(part, item, depth+1))
	}
	if syntax.Changed(list) {
		items = append(items, index.Opaque{})
	}
	return items
}
