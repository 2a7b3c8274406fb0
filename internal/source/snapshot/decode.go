package snapshot

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"pulumi-k8s-ls/index"
)

// maxDepth is above anything that index.ReadOpenAPI gives, and spares the readers of a schema a limit of their own.
const maxDepth = 128

var knownTypes = []index.Type{
	index.Any, index.Object, index.Array, index.String, index.Integer, index.Number, index.Boolean,
	index.IntOrString, index.Quantity,
}

// stored is the JSON form of both formats.
type stored struct {
	Format  int                `json:"format"`
	Release string             `json:"release"`
	Unseen  []string           `json:"unseen"`
	Missing []string           `json:"missing"`
	Kinds   []index.Definition `json:"kinds"`
}

// Decode reads a snapshot. Its errors say what to do, and leave naming the file to the caller.
func Decode(data []byte) (*File, error) {
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	var content stored
	// A value of the wrong type does not stop the decoder, so the version of a later format is still read.
	err := json.Unmarshal(data, &content)
	if content.Format > format {
		return nil, fmt.Errorf("the snapshot has format %d, and this release reads up to format %d; upgrade pulumi-k8s-ls",
			content.Format, format)
	}
	if err != nil {
		return nil, corrupt(locate(err, data))
	}
	if content.Format < 1 {
		return nil, corrupt(errors.New("it has no format version"))
	}
	release, err := index.ParseRelease(content.Release)
	if err != nil {
		return nil, corrupt(fmt.Errorf("%q is not a Kubernetes release", content.Release))
	}
	file := &File{Release: release, Kinds: content.Kinds, Unseen: content.Unseen, Missing: content.Missing}
	if err := file.validate(); err != nil {
		return nil, corrupt(err)
	}
	return file, nil
}

func corrupt(cause error) error {
	return fmt.Errorf("the snapshot is corrupt (%w); run `pulumi-k8s-ls snapshot` to write it again", cause)
}

// locate adds the line to a JSON error, and drops the names of Go types from it.
func locate(err error, data []byte) error {
	line := func(offset int64) int { return 1 + bytes.Count(data[:min(int(offset), len(data))], []byte("\n")) }
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("line %d: %w", line(syntax.Offset), err)
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("line %d: unexpected %s", line(mismatch.Offset), mismatch.Value)
	}
	return err
}

func (f *File) validate() error {
	if len(f.Kinds) == 0 { // taken at its word, it would make every resource a finding
		return errors.New("it lists no kinds")
	}
	for i, kind := range f.Kinds {
		if kind.APIVersion == "" || kind.Kind == "" {
			return fmt.Errorf("entry %d of kinds lacks its apiVersion or kind", i+1)
		}
		if !slices.Contains([]index.Scope{"", index.Namespaced, index.ClusterScoped}, kind.Scope) {
			return fmt.Errorf("%q has the unknown scope %q", kind.Pair, kind.Scope)
		}
		if err := validateSchema(kind.Schema, 0); err != nil {
			return fmt.Errorf("the schema of %q %w", kind.Pair, err)
		}
	}
	return nil
}

func validateSchema(schema *index.Schema, depth int) error {
	switch {
	case schema == nil:
		return nil
	case depth > maxDepth:
		return fmt.Errorf("is nested more than %d deep", maxDepth)
	case schema.Name != "":
		return fmt.Errorf("has the name %q, as only a built-in type does", schema.Name)
	case !slices.Contains(knownTypes, schema.Type):
		return fmt.Errorf("has the unknown type %q", schema.Type)
	}
	children := slices.Collect(maps.Values(schema.Fields))
	if slices.Contains(children, nil) {
		return errors.New("has a field that is null")
	}
	for _, child := range append(children, schema.Items, schema.Values) {
		if err := validateSchema(child, depth+1); err != nil {
			return err
		}
	}
	return nil
}
