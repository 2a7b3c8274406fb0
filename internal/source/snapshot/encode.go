package snapshot

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
)

// Encode writes the snapshot as JSON in a stable order, with a line for each kind and each field.
// That keeps a diff to what changed, in a fraction of the lines of indented JSON.
func (f *File) Encode() ([]byte, error) {
	if err := f.validate(); err != nil {
		return nil, fmt.Errorf("the snapshot could not be read back: %w", err)
	}
	kinds := slices.Clone(f.Kinds)
	index.SortDefinitions(kinds)

	var w writer
	fmt.Fprintf(&w.Buffer, "{\n\"format\":%d,\n\"release\":%q,\n", format, f.Release)
	w.list("unseen", slices.Sorted(slices.Values(f.Unseen)))
	w.list("missing", f.Missing)
	w.WriteString(`"kinds":[`)
	for i, kind := range kinds {
		w.entry(i, 1)
		schema := kind.Schema
		kind.Schema = nil
		w.open(kind)
		w.member("schema", schema, 1)
		w.WriteByte('}')
	}
	w.WriteString("\n]\n}\n")
	return w.Bytes(), w.err
}

type writer struct {
	bytes.Buffer
	err error
}

func (w *writer) value(value any) {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		w.err = err
		return
	}
	w.Truncate(w.Len() - len("\n"))
}

// open writes an object without its closing brace.
func (w *writer) open(object any) {
	w.value(object)
	w.Truncate(w.Len() - len("}"))
}

// key starts a further member of an open object.
func (w *writer) key(name string) {
	if !bytes.HasSuffix(w.Bytes(), []byte("{")) {
		w.WriteByte(',')
	}
	fmt.Fprintf(&w.Buffer, "%q:", name)
}

// entry starts the line of a list's or an object's next entry.
func (w *writer) entry(position, depth int) {
	if position > 0 {
		w.WriteByte(',')
	}
	w.WriteString("\n" + strings.Repeat(" ", depth))
}

func (w *writer) list(name string, items []string) {
	if len(items) == 0 {
		return
	}
	fmt.Fprintf(&w.Buffer, "%q:[", name)
	for i, item := range items {
		w.entry(i, 1)
		w.value(item)
	}
	w.WriteString("\n],\n")
}

func (w *writer) member(name string, schema *index.Schema, depth int) {
	if schema != nil {
		w.key(name)
		w.schema(schema, depth)
	}
}

func (w *writer) schema(schema *index.Schema, depth int) {
	flat := *schema
	flat.Fields, flat.Items, flat.Values = nil, nil, nil
	w.open(flat)
	w.member("items", schema.Items, depth)
	w.member("values", schema.Values, depth)
	if len(schema.Fields) > 0 {
		w.key("fields")
		w.WriteByte('{')
		for i, name := range slices.Sorted(maps.Keys(schema.Fields)) {
			w.entry(i, depth+1)
			w.value(name)
			w.WriteByte(':')
			w.schema(schema.Fields[name], depth+1)
		}
		w.WriteByte('}')
	}
	w.WriteByte('}')
}
