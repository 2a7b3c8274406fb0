package index

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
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
	lines := []any{providerHeader{f.Source, len(f.Resources), len(f.Types), f.Tokens}}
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

// typeTable decodes named types on first use.
type typeTable struct {
	lines map[string][]byte
	base  *typeTable

	mu     sync.Mutex
	linked map[string]*Schema
}

func (t *typeTable) lookup(name string) *Schema {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.load(name)
}

func (t *typeTable) load(name string) *Schema {
	if schema, ok := t.linked[name]; ok {
		return schema
	}
	schema := t.decode(name)
	if schema == nil {
		return nil
	}
	t.linked[name] = schema // before its fields, which may lead back to it
	for _, field := range schema.Fields {
		t.link(field)
	}
	return schema
}

// link fills a reference with the type that it names. The field's own description wins.
func (t *typeTable) link(field *Schema) {
	if field == nil {
		return
	}
	if field.Name == "" {
		t.link(field.Items)
		t.link(field.Values)
		return
	}
	if target := t.load(field.Name); target != nil {
		description := field.Description
		*field = *target
		if description != "" {
			field.Description = description
		}
	}
}

// decode reads one type. Where the base has it too, its enums and measured facts stay.
func (t *typeTable) decode(name string) *Schema {
	if t == nil {
		return nil
	}
	base := t.base.decode(name)
	var own *Schema
	if json.Unmarshal(t.lines[name], &own) != nil || own == nil {
		return base
	}
	maps.DeleteFunc(own.Fields, func(_ string, field *Schema) bool { return field == nil })
	if base == nil || base.Fields == nil {
		if t.base != nil {
			own.Waived = own.Required // nobody has measured which of them a server enforces
		}
		return own
	}
	base.Description = own.Description
	for key, field := range own.Fields {
		if known := base.Fields[key]; known != nil {
			known.Description = field.Description
		} else {
			base.Fields[key] = field
		}
	}
	return base
}
