//go:build apiserver

package apiserver

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
)

// spot is a value in a manifest, with its type and that of the object which holds it.
type spot struct {
	at            location
	value         any
	schema, owner *index.Schema
}

func spotsOf(manifest object) []spot {
	var spots []spot
	var visit func(here spot)
	visit = func(here spot) {
		spots = append(spots, here)
		switch value := here.value.(type) {
		case object:
			for _, key := range keysOf(value) {
				if isIdentity := len(here.at) == 0 && (key == "apiVersion" || key == "kind"); !isIdentity {
					visit(spot{here.at.then(key), value[key], here.schema.Field(key), here.schema})
				}
			}
		case []any:
			for i, item := range value {
				visit(spot{here.at.then(i), item, here.schema.Items, nil})
			}
		}
	}
	visit(spot{value: manifest, schema: schemaOf(manifest)})
	return spots
}

func (s spot) key() (string, bool) {
	if len(s.at) == 0 {
		return "", false
	}
	key, ok := s.at[len(s.at)-1].(string)
	return key, ok
}

// mutator breaks one value or one relation. It knows the types, and nothing of the constraints under test.
type mutator struct {
	random *rand.Rand
	// seen holds the values that the samples have in each field of each type.
	seen map[string]map[string][]any
}

func newMutator(samples []sample, seed uint64) *mutator {
	m := &mutator{rand.New(rand.NewPCG(seed, 0)), map[string]map[string][]any{}}
	for _, sample := range samples {
		for _, s := range spotsOf(sample.manifest) {
			if key, ok := s.key(); ok && s.owner.Name != "" && key != "metadata" {
				if m.seen[s.owner.Name] == nil {
					m.seen[s.owner.Name] = map[string][]any{}
				}
				m.seen[s.owner.Name][key] = append(m.seen[s.owner.Name][key], s.value)
			}
		}
	}
	return m
}

func anyOf[T any](m *mutator, choices ...T) T { return choices[m.random.IntN(len(choices))] }

// mutation is one way to break a manifest. It gives nil where it does not apply.
type mutation struct {
	name  string
	apply func(m *mutator, manifest object, s spot) object
}

const removal = "removed"

var mutations = []mutation{
	{"text", (*mutator).garbleText}, {"number", (*mutator).changeNumber}, {"choice", (*mutator).chooseOther},
	{"key", (*mutator).garbleKey}, {removal, (*mutator).remove}, {"repeated", (*mutator).repeat},
	{"emptied", (*mutator).empty}, {"added", (*mutator).graft},
}

func (m *mutator) garbled(text string) string {
	cut := m.random.IntN(len(text) + 1)
	return anyOf(m, strings.ToUpper(text), strings.ToLower(text), text+"_x", text+" x", text+"/x", "/"+text, "../"+text, text+"-", text+".x",
		text+":80", text[:cut], text[cut:], text+"b", text+strings.Repeat("x", 64), "8080", "10.0.0.1", "-"+text, "")
}

// garbleText leaves the object a name, since Pulumi would supply one.
func (m *mutator) garbleText(manifest object, s spot) object {
	if text, ok := s.value.(string); ok {
		if text = m.garbled(text); text != "" || s.at.String() != "/metadata/name" {
			return with(manifest, s.at, text)
		}
	}
	return nil
}

func (m *mutator) changeNumber(manifest object, s spot) object {
	number, isNumber := s.value.(int)
	switch {
	case s.schema.Type == index.Quantity:
		return with(manifest, s.at, anyOf(m, "-1", "0", "500m", "1500m", "3", "900Gi", "1Ki"))
	case s.schema.Type == index.IntOrString:
		return with(manifest, s.at, anyOf[any](m, -1, 0, 70000, "0%", "150%", "25", fmt.Sprint(s.value)))
	case isNumber:
		return with(manifest, s.at, anyOf(m, -1, 0, 1, 101, 777, 70000, 2_000_000_000, number+1, number*10))
	}
	return nil
}

// chooseOther gives a field a value that is right for it in some other object.
func (m *mutator) chooseOther(manifest object, s spot) object {
	if flag, ok := s.value.(bool); ok {
		return with(manifest, s.at, !flag)
	}
	if len(s.schema.Enum) > 0 {
		return with(manifest, s.at, anyOf(m, s.schema.Enum...))
	}
	if key, ok := s.key(); ok && m.seen[s.owner.Name][key] != nil && s.schema.Fields == nil && s.schema.Items == nil {
		return with(manifest, s.at, anyOf(m, m.seen[s.owner.Name][key]...))
	}
	return nil
}

func (m *mutator) garbleKey(manifest object, s spot) object {
	if key, ok := s.key(); ok && s.owner.Values != nil {
		return with(without(manifest, s.at), s.at.parent().then(m.garbled(key)), s.value)
	}
	return nil
}

// remove keeps the name, which Pulumi would supply, and the last field that says anything of the object.
func (*mutator) remove(manifest object, s spot) object {
	_, isEntry := s.key()
	path := s.at.String()
	if !isEntry || path == "/metadata" || path == "/metadata/name" || len(s.at) == 1 && len(manifest) <= 4 {
		return nil
	}
	return without(manifest, s.at)
}

func (m *mutator) repeat(manifest object, s spot) object {
	if list, ok := s.value.([]any); ok && len(list) > 0 {
		return with(manifest, s.at, append(slices.Clone(list), anyOf(m, list...)))
	}
	return nil
}

func (*mutator) empty(manifest object, s spot) object {
	if _, isList := s.value.([]any); isList {
		return with(manifest, s.at, []any{})
	}
	if _, isObject := s.value.(object); isObject && len(s.at) > 1 {
		return with(manifest, s.at, object{})
	}
	return nil
}

// graft adds a field that another object of the same type has.
func (m *mutator) graft(manifest object, s spot) object {
	own, isObject := s.value.(object)
	others := maps.Clone(m.seen[s.schema.Name])
	maps.DeleteFunc(others, func(key string, _ []any) bool { return own[key] != nil })
	if !isObject || len(others) == 0 {
		return nil
	}
	key := anyOf(m, keysOf(others)...)
	return with(manifest, s.at.then(key), anyOf(m, others[key]...))
}
