//go:build apiserver

package apiserver

import (
	"slices"
	"strings"
	"testing"
)

// commonSamples gives each sample in the first of its versions that the server has, with the fields that it has.
func (s *server) commonSamples(t *testing.T) []sample {
	t.Helper()
	collections := s.collections(t)
	var document swagger
	if err := s.get("/openapi/v2", &document); err != nil {
		t.Fatal(err)
	}
	var samples []sample
	for _, entry := range readDocuments[[]object](t, commonSamples)[0] {
		versions := versionsOf(entry)
		served := slices.IndexFunc(versions, func(manifest object) bool { return collections[pairOf(manifest)] != "" })
		if served < 0 {
			continue
		}
		manifest := document.prune(versions[served])
		one := sample{manifest, collections[pairOf(manifest)]}
		isRecent := strings.HasPrefix(valueAt(manifest, location{"metadata", "name"}).(string), "recent-")
		if refusal := must(s.dryRun(one.collection, manifest))(t); refusal == nil {
			samples = append(samples, one)
		} else if !isRecent || s.release == release {
			t.Fatalf("%s: the server refuses a %s: %s", commonSamples, pairOf(manifest), refusal.Message)
		}
	}
	return samples
}

// swagger is the one description of its types that every server has.
type swagger struct {
	Definitions map[string]*swaggerType
}

type swaggerType struct {
	Ref        string `json:"$ref"`
	Items      *swaggerType
	Properties map[string]*swaggerType
	Kinds      []struct{ Group, Version, Kind string } `json:"x-kubernetes-group-version-kind"`
}

// prune drops the fields that the server does not have.
func (d swagger) prune(manifest object) object {
	pair := pairOf(manifest)
	for _, definition := range d.Definitions {
		for _, kind := range definition.Kinds {
			if kind.Group == pair.Group() && kind.Version == pair.Version() && kind.Kind == pair.Kind {
				return d.pruneValue(manifest, definition).(object)
			}
		}
	}
	return manifest
}

func (d swagger) pruneValue(value any, described *swaggerType) any {
	if described.Ref != "" {
		described = d.Definitions[strings.TrimPrefix(described.Ref, "#/definitions/")]
	}
	if list, ok := value.([]any); ok {
		kept := make([]any, len(list))
		for i, item := range list {
			kept[i] = d.pruneValue(item, described.Items)
		}
		return kept
	}
	entries, ok := value.(object)
	if !ok || described.Properties == nil {
		return value
	}
	kept := object{}
	for key, inner := range entries {
		if field := described.Properties[key]; field != nil {
			kept[key] = d.pruneValue(inner, field)
		}
	}
	return kept
}
