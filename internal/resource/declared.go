package resource

import (
	"cmp"
	"strconv"
	"sync"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/text"
)

// Declared lists the custom kinds whose CRDs the program itself creates.
func (p *Program) Declared() []index.Definition {
	var definitions []index.Definition
	mapper := sync.OnceValue(func() *text.Mapper { return text.NewMapper(p.File.Source, text.Bytes) })
	for r := range Of[*Resource](p) {
		pair, _ := r.Pair()
		if r.Read || r.Patch || pair.Kind != "CustomResourceDefinition" || p.Index.Lookup(pair) == nil {
			continue
		}
		reader := dataReader{budget: maxDeclaredNodes}
		spec := Part{Schema: p.Index.Lookup(pair).Schema().Field("spec"), Translated: MadeBy[*Class](r), index: p.Index}
		value := r.Body.Get("spec").Value
		document := map[string]any{"apiVersion": pair.APIVersion, "kind": pair.Kind, "spec": reader.read(spec, value, 0)}
		name := value.Fields().At("names", "kind").Only().At()
		for _, definition := range index.ReadCRD(document) {
			if p.File.Holds(name) {
				definition.Line = mapper().Position(p.File.Span(name).Start).Line + 1
			}
			definition.Partial = definition.Partial || value.Fields().Unsure
			definitions = append(definitions, definition)
		}
	}
	return definitions
}

// The limits on expanding the values of one CRD. What lies beyond them may hold anything.
const (
	maxDeclaredNodes = 200_000
	maxDeclaredDepth = 200
)

// dataReader turns values into decoded JSON, with index.Opaque for what cannot be known.
type dataReader struct{ budget int }

func (r *dataReader) read(part Part, value eval.View, depth int) any {
	r.budget--
	if r.budget < 0 || depth > maxDeclaredDepth {
		return index.Opaque{}
	}
	switch value = value.Only(); value.Kind() {
	case eval.Text:
		if written, known := value.Text(); known {
			return written
		}
	case eval.Bool:
		return value.Written() == "true"
	case eval.Null:
		return nil
	case eval.Number:
		if number, err := strconv.ParseFloat(value.Written(), 64); err == nil {
			return number
		}
	case eval.List:
		return r.list(part, value, depth)
	case eval.Object:
		return r.object(part, value, depth)
	}
	return index.Opaque{}
}

func (r *dataReader) object(part Part, value eval.View, depth int) any {
	fields, object := value.Fields(), map[string]any{}
	if fields.Open {
		object[index.OpaqueKey] = true
	}
	if input, ok := value.Label().(*target); ok {
		part.Translated = true
		// A field that takes several types, as items does, has no schema that could spell the keys.
		if class, ok := choose(part.index, input.classes); ok {
			part.Schema = cmp.Or(part.index.InputType(class.Module, class.TypeName()), part.Schema)
		}
	}
	for _, field := range fields.All {
		name := part.FieldName(field.Key)
		if field.Value.Conditional() {
			object[name] = index.Opaque{}
		} else {
			object[name] = r.read(part.child(name, part.Schema.Field(name)), field.Value, depth+1)
		}
	}
	return object
}

func (r *dataReader) list(part Part, list eval.View, depth int) any {
	if part.Schema != nil {
		part.Schema = part.Schema.Items
	}
	values, whole := list.Items()
	items := make([]any, 0, len(values)+1)
	for _, value := range values {
		items = append(items, r.read(part, value, depth+1))
	}
	if !whole && !list.Escaped() {
		items = append(items, index.Opaque{})
	}
	return items
}
