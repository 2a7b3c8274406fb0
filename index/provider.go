package index

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
)

// ProviderFacts is what the index takes from a provider schema.
type ProviderFacts struct {
	// Source says which schema the facts were read from.
	Source    string     `json:"source"`
	Resources []Resource `json:"resources"`
	// Tokens are the provider's types without a pair: Helm, YAML, Kustomize and CustomResource.
	Tokens []string `json:"tokens"`
	// Types holds the named types. Their fields refer to each other by Name alone.
	Types map[string]*Schema `json:"-"`
}

// Resource is a pair in a provider schema.
type Resource struct {
	Pair
	Module  string   `json:"module,omitempty"`
	Aliases []string `json:"aliases,omitempty"`
	// Variants are the suffixes of its further classes: Patch, List.
	Variants []string `json:"variants,omitempty"`
}

// TypeName is the name of the type that describes a built-in pair's objects.
func TypeName(pair Pair) string {
	module, name, _ := SplitToken(pair.Token())
	return module + ":" + name
}

type providerHeader struct {
	Source    string   `json:"source"`
	Resources int      `json:"resources"`
	Types     int      `json:"types"`
	Tokens    []string `json:"tokens"`
}

// Encode writes the facts as JSON lines: a header, the resources, then the types.
// A type a line lets a reader decode only the types that it needs.
func (f *ProviderFacts) Encode() ([]byte, error) {
	lines := []any{providerHeader{Source: f.Source, Resources: len(f.Resources), Types: len(f.Types), Tokens: f.Tokens}}
	for _, resource := range f.Resources {
		lines = append(lines, resource)
	}
	for _, name := range slices.Sorted(maps.Keys(f.Types)) {
		lines = append(lines, f.Types[name])
	}
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	for _, line := range lines {
		if err := encoder.Encode(line); err != nil {
			return nil, err
		}
	}
	return out.Bytes(), nil
}

// Provider is the built-in layer: a provider schema joined with the lifecycle table.
type Provider struct {
	Source string
	*Layer
	tokens  []string
	classes map[string]Class
	// inSchema holds the pairs that this very schema has a class for.
	inSchema map[Pair]bool
	modules  map[string]string
	types    *typeTable
}

// DecodeProvider reads what ProviderFacts.Encode wrote, and lays it over the pinned schema.
func DecodeProvider(data []byte) (*Provider, error) { return decodeProvider(data, pinned()) }

func decodeProvider(data []byte, base *Provider) (*Provider, error) {
	lines := bytes.Split(bytes.TrimSuffix(data, []byte("\n")), []byte("\n"))
	var header providerHeader
	if err := json.Unmarshal(lines[0], &header); err != nil {
		return nil, err
	}
	if header.Resources < 0 || header.Types < 0 || len(lines) != 1+header.Resources+header.Types {
		return nil, errors.New("the header's counts do not match the lines")
	}
	resources := make([]Resource, header.Resources)
	for i := range resources {
		if err := json.Unmarshal(lines[1+i], &resources[i]); err != nil {
			return nil, fmt.Errorf("line %d: %w", i+2, err)
		}
	}
	types := &typeTable{lines: map[string][]byte{}, linked: map[string]*Schema{}}
	for _, line := range lines[1+header.Resources:] {
		name, _, _ := bytes.Cut(bytes.TrimPrefix(line, []byte(`{"name":"`)), []byte(`"`))
		types.lines[string(name)] = line
	}
	if base != nil {
		types.base = base.types
	}
	return newProvider(header, resources, types, base), nil
}
