package index

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
)

// This file compares two definitions of one pair.

// takesSameAs compares two schemas of a CRD, but for their descriptions.
func (s *Schema) takesSameAs(other *Schema) bool {
	if s == nil || other == nil || s == other {
		return s == other
	}
	ownTerms := func(schema Schema) Schema {
		schema.Description, schema.Fields, schema.Items, schema.Values = "", nil, nil, nil
		schema.Required, schema.Enum = slices.Sorted(slices.Values(schema.Required)), slices.Sorted(slices.Values(schema.Enum))
		return schema
	}
	takesSameInside := s.Items.takesSameAs(other.Items) && s.Values.takesSameAs(other.Values) &&
		maps.EqualFunc(s.Fields, other.Fields, (*Schema).takesSameAs)
	return takesSameInside && reflect.DeepEqual(ownTerms(*s), ownTerms(*other))
}

// withNamesOf is the schema with the fields and the values that another definition has besides.
func (s *Schema) withNamesOf(other *Schema) *Schema {
	if s == nil || other == nil || s == other {
		return cmp.Or(s, other)
	}
	joined := *s
	joined.Items, joined.Values = s.Items.withNamesOf(other.Items), s.Values.withNamesOf(other.Values)
	joined.Fields = map[string]*Schema{}
	maps.Copy(joined.Fields, s.Fields)
	for name, field := range other.Fields {
		joined.Fields[name] = s.Fields[name].withNamesOf(field)
	}
	joined.Open, joined.Enum = s.Open || other.Open, nil
	if s.Enum != nil && other.Enum != nil {
		joined.Enum = slices.Compact(slices.Sorted(slices.Values(slices.Concat(s.Enum, other.Enum))))
	}
	return &joined
}

// Disputed is a layer of the kinds on which some layers disagree, to lie over them. Nobody knows which the cluster gets last.
func Disputed(layers []*Layer) *Layer {
	met := map[Pair]*Kind{}
	var disputed []*Kind
	for _, layer := range layers {
		for _, kind := range layer.Kinds() {
			first := cmp.Or(met[kind.Pair], kind)
			met[kind.Pair] = first
			if first == kind || first.Schema().takesSameAs(kind.Schema()) {
				continue
			}
			joined, schema := *first, first.Schema().withNamesOf(kind.Schema())
			joined.Partial, joined.schema = true, func() *Schema { return schema }
			met[kind.Pair] = &joined
			disputed = append(slices.DeleteFunc(disputed, func(k *Kind) bool { return k == first }), &joined)
		}
	}
	return newLayer(disputed)
}
