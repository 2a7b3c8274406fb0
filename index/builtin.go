package index

import (
	_ "embed" // the generated facts and the lifecycle table
	"slices"
	"strings"
	"sync"
)

var (
	//go:embed data/provider.jsonl
	pinnedFacts []byte
	//go:embed data/lifecycle.tsv
	lifecycleTable string
)

var pinned = sync.OnceValue(func() *Provider {
	provider, err := decodeProvider(pinnedFacts, nil)
	if err != nil {
		panic("index/data/provider.jsonl: " + err.Error())
	}
	return provider
})

// scalable lists the built-in kinds that have the scale subresource.
var scalable = []string{"Deployment", "ReplicaSet", "ReplicationController", "StatefulSet"}

func newProvider(header providerHeader, resources []Resource, types *typeTable, base *Provider) *Provider {
	p := &Provider{
		Source: header.Source, tokens: header.Tokens, types: types,
		classes: map[string]Class{}, inSchema: map[Pair]bool{}, modules: map[string]string{},
	}
	var kinds []*Kind
	byPair := map[Pair]*Kind{}
	for _, kind := range baseKinds(base) {
		own := *kind
		kinds = append(kinds, &own)
		byPair[own.Pair] = &own
	}
	for _, resource := range resources {
		kind := byPair[resource.Pair]
		if kind == nil {
			kind = &Kind{Pair: resource.Pair, Auxiliary: resource.Module == ""}
			kinds = append(kinds, kind)
		}
		if resource.Module != "" {
			kind.Module, kind.Aliases, kind.variants = resource.Module, resource.Aliases, resource.Variants
			p.inSchema[kind.Pair] = true
		}
	}
	if base != nil {
		p.tokens = append(slices.Clone(base.tokens), p.tokens...)
	}
	for _, kind := range kinds {
		p.adopt(kind)
	}
	p.Layer = newLayer(kinds)
	return p
}

// adopt ties a kind to this provider's types and classes.
func (p *Provider) adopt(kind *Kind) {
	name := TypeName(kind.Pair)
	kind.schema = func() *Schema { return p.types.lookup(name) }
	kind.Scalable = slices.Contains(scalable, kind.Kind)
	if kind.Module == "" {
		return
	}
	group, _, _ := strings.Cut(kind.Module, "/")
	p.modules[group] = kind.Group()
	for _, variant := range append([]string{""}, kind.variants...) {
		p.classes[kind.Module+"/"+kind.Kind+variant] = Class{kind, variant}
	}
}

func baseKinds(base *Provider) []*Kind {
	if base != nil {
		return base.kinds
	}
	var kinds []*Kind
	for row := range tableRows(lifecycleTable) {
		kinds = append(kinds, readLifecycle(row))
	}
	return kinds
}

// readLifecycle reads a row of lifecycle.tsv.
func readLifecycle(row []string) *Kind {
	kind := &Kind{
		Pair:         Pair{row[0], row[1]},
		Scope:        Scope(row[2]),
		Introduced:   optionalRelease(row[3]),
		DeprecatedIn: optionalRelease(row[4]),
		RemovedIn:    optionalRelease(row[5]),
		Replacement:  Pair{row[6], row[7]},
		OptIn:        row[8] == "false",
		Auxiliary:    row[1] == "Status",
	}
	if strings.Contains(row[9], "in=npm") {
		// Newer than the pinned schema, but the current SDK has the class under the usual name.
		label, _, _ := strings.Cut(kind.Group(), ".")
		kind.Module = label + "/" + kind.Version()
		kind.variants = []string{"Patch", "List"}
	}
	return kind
}
