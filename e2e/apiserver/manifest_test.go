//go:build apiserver

package apiserver

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"pulumi-k8s-ls/index"
)

// object is a JSON object. Manifests share their parts, so none is ever changed in place.
type object = map[string]any

// location leads into a manifest by keys and list positions.
type location []any

func (l location) then(step any) location { return append(slices.Clip(l), step) }

func (l location) parent() location { return l[:len(l)-1] }

func (l location) String() string {
	var text strings.Builder
	for _, step := range l {
		fmt.Fprint(&text, "/", step)
	}
	return text.String()
}

func keysOf[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }

func valueAt(value any, at location) any {
	for _, step := range at {
		if key, ok := step.(string); ok {
			value = value.(object)[key]
		} else {
			value = value.([]any)[step.(int)]
		}
	}
	return value
}

// with copies a manifest and sets one value.
func with(manifest object, at location, value any) object {
	if len(at) == 0 {
		return value.(object)
	}
	if key, ok := at[len(at)-1].(string); ok {
		owner := maps.Clone(valueAt(manifest, at.parent()).(object))
		owner[key] = value
		return with(manifest, at.parent(), owner)
	}
	list := slices.Clone(valueAt(manifest, at.parent()).([]any))
	list[at[len(at)-1].(int)] = value
	return with(manifest, at.parent(), list)
}

// without copies a manifest and removes one key.
func without(manifest object, at location) object {
	owner := maps.Clone(valueAt(manifest, at.parent()).(object))
	delete(owner, at[len(at)-1].(string))
	return with(manifest, at.parent(), owner)
}

func pairOf(manifest object) index.Pair {
	return index.Pair{APIVersion: manifest["apiVersion"].(string), Kind: manifest["kind"].(string)}
}

func readDocuments[T any](t *testing.T, path string) []T {
	t.Helper()
	decoder := yaml.NewDecoder(strings.NewReader(string(must(os.ReadFile(path))(t))))
	var documents []T
	for {
		var document T
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return documents
		} else if err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		documents = append(documents, document)
	}
}

// sample is a manifest that the server accepts, and the path that creates it.
type sample struct {
	manifest   object
	collection string
}

// versionsOf gives a copy of an entry for each of its apiVersions, named "sample" unless it says otherwise.
func versionsOf(entry object) []object {
	if entry["metadata"] == nil {
		entry = with(entry, location{"metadata"}, object{"name": "sample"})
	}
	apiVersions, several := entry["apiVersion"].([]any)
	if !several {
		return []object{entry}
	}
	var manifests []object
	for _, apiVersion := range apiVersions {
		manifests = append(manifests, with(entry, location{"apiVersion"}, apiVersion))
	}
	return manifests
}

// readSamples reads a list of manifests, and requires that the server accepts each.
func (s *server) readSamples(t *testing.T, path string) []sample {
	t.Helper()
	collections := s.collections(t)
	var samples []sample
	for _, entry := range readDocuments[[]object](t, path)[0] {
		for _, manifest := range versionsOf(entry) {
			collection, served := collections[pairOf(manifest)]
			if !served {
				t.Errorf("%s: the server lacks %s", path, pairOf(manifest))
			} else if refusal := must(s.dryRun(collection, manifest))(t); refusal != nil {
				t.Errorf("%s: the server refuses a %s: %s", path, pairOf(manifest), refusal.Message)
			}
			samples = append(samples, sample{manifest, collection})
		}
	}
	if t.Failed() {
		t.FailNow()
	}
	return samples
}
