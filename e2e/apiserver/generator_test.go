//go:build apiserver

package apiserver

import (
	"math/rand/v2"
	"slices"
	"strings"
	"unicode"

	"k8s.io/kube-openapi/pkg/validation/spec"
)

// generator makes random changes to the manifests of one kind. Only the server says which of them are valid.
type generator struct {
	published
	*rand.Rand
}

func pick[T any](g generator, choices ...T) T { return choices[g.IntN(len(choices))] }

// pickSite finds no site if none fits.
func (g generator) pickSite(manifest object, fits func(site) bool) (site, bool) {
	sites := slices.DeleteFunc(g.sites(manifest), func(s site) bool { return !fits(s) })
	if len(sites) == 0 {
		return site{}, false
	}
	return pick(g, sites...), true
}

// vary sets a field or a map entry, and now and then removes one.
func (g generator) vary(manifest object) object {
	owner, _ := g.pickSite(manifest, func(s site) bool { _, ok := s.value.(object); return ok })
	keys := keysOf(owner.schema.Properties)
	if len(keys) == 0 || owner.schema.Extensions["x-kubernetes-preserve-unknown-fields"] == true && g.IntN(2) == 0 {
		keys = []string{"extra", "snake_case", "example.com/key"}
	}
	key := pick(g, keys...)
	switch at := owner.at.then(key); {
	case isIdentity(at):
		return manifest
	case valueAt(manifest, at) != nil && g.IntN(3) == 0:
		return without(manifest, at)
	default:
		return with(manifest, at, g.value(g.child(owner.schema, key), 3))
	}
}

// value has the schema's shape. It may lack a required field, since the server does not miss them all.
func (g generator) value(schema *spec.Schema, depth int) any {
	switch {
	case g.IntN(20) == 0:
		return nil
	case len(schema.Enum) > 0:
		return pick(g, schema.Enum...)
	case schema.Extensions["x-kubernetes-int-or-string"] == true || len(schema.OneOf) > 0 && len(schema.Type) == 0:
		return pick[any](g, 1, 8080, 0.5, "http", "10%", "250m", "1Gi")
	case schema.Type.Contains("object"):
		return g.object(schema, depth)
	case schema.Type.Contains("array"):
		items := make([]any, pick(g, 0, 1, 1, 1, 2))
		for i := range items {
			items[i] = g.value(g.child(schema, i), depth)
		}
		return items
	case schema.Format == "date-time":
		return "2025-01-02T03:04:05.000000Z"
	case schema.Format == "byte":
		return "ZXhhbXBsZQ=="
	case schema.Type.Contains("string"):
		return pick(g, "", "shop", "shop", "web-1", "example.com/shop", "/data", "42", "true")
	case schema.Type.Contains("integer"):
		return pick(g, 0, 1, 1, 30, 600, -1)
	case schema.Type.Contains("number"):
		return pick[any](g, 2, 0.25)
	case schema.Type.Contains("boolean"):
		return pick(g, true, false)
	}
	return pick[any](g, "text", 7, true, []any{1, "two"}, object{"any_key": object{"deep": 1}})
}

func (g generator) object(schema *spec.Schema, depth int) object {
	made := object{}
	if schema.AdditionalProperties != nil {
		key := pick(g, "cpu", "snake_case", "example.com/key")
		made[key] = g.value(g.child(schema, key), depth-1)
	}
	for _, key := range keysOf(schema.Properties) {
		required := slices.Contains(schema.Required, key)
		if required && g.IntN(8) > 0 || !required && depth > 0 && g.IntN(len(schema.Properties)+1) < 2 {
			made[key] = g.value(g.child(schema, key), depth-1)
		}
	}
	return made
}

// fault is a sort of mistake. Planting gives the changed manifest and the place, or nil if there is no room for it.
type fault struct {
	name  string
	plant func(generator, object) (object, location)
}

const missingFault = "missing"

var faults = []fault{
	{"name", generator.misspellField},
	{"name", generator.addUnknownField},
	{"type", generator.changeType},
	{"enum", generator.leaveEnum},
	{missingFault, generator.dropRequired},
}

// ownerOf finds the schema of the object that holds a site.
func (g generator) ownerOf(s site) *spec.Schema {
	schema := g.root
	for _, step := range s.at.parent() {
		schema = g.child(schema, step)
	}
	return schema
}

func (s site) key() string {
	if len(s.at) == 0 {
		return ""
	}
	key, _ := s.at[len(s.at)-1].(string)
	return key
}

func (g generator) misspellField(manifest object) (object, location) {
	field, found := g.pickSite(manifest, func(s site) bool {
		if s.key() == "" {
			return false
		}
		_, declared := g.ownerOf(s).Properties[s.key()]
		return declared
	})
	if !found {
		return nil, nil
	}
	wrong := g.misspell(field.key(), keysOf(g.ownerOf(field).Properties))
	at := field.at.parent().then(wrong)
	return with(without(manifest, field.at), at, field.value), at
}

// misspell makes one of the usual slips, such that the result is none of the right words.
func (g generator) misspell(word string, right []string) string {
	var snake strings.Builder
	for i, letter := range word {
		if unicode.IsUpper(letter) && i > 0 {
			snake.WriteByte('_')
		}
		snake.WriteRune(unicode.ToLower(letter))
	}
	i := g.IntN(len(word))
	slips := []string{
		snake.String(), strings.ToLower(word), strings.ToUpper(word[:1]) + word[1:], word + "s",
		word[:i] + word[i+1:], word[:i+1] + word[i:],
	}
	if i > 0 {
		slips = append(slips, word[:i-1]+word[i:i+1]+word[i-1:i]+word[i+1:])
	}
	return pick(g, slices.DeleteFunc(slips, func(slip string) bool { return slip == "" || slices.Contains(right, slip) })...)
}

func (g generator) addUnknownField(manifest object) (object, location) {
	owner, _ := g.pickSite(manifest, func(s site) bool {
		_, isObject := s.value.(object)
		return isObject && (len(s.schema.Properties) > 0 || len(s.at) == 0)
	})
	at := owner.at.then(pick(g, "flavour", "autoRepair", "x_custom"))
	return with(manifest, at, pick[any](g, "plain", 3, true, object{"on": true})), at
}

func (g generator) changeType(manifest object) (object, location) {
	target, found := g.pickSite(manifest, func(s site) bool { return len(s.at) > 0 && s.value != nil })
	if !found {
		return nil, nil
	}
	var wrong any
	switch value := target.value.(type) {
	case object:
		wrong = pick[any](g, []any{value}, "text", true)
	case []any:
		wrong = pick[any](g, "text", object{"first": "text"}, 3)
	case string:
		wrong = pick[any](g, 8080, true, []any{value}, object{"value": value})
	case bool:
		wrong = pick[any](g, "true", 1)
	default:
		wrong = pick[any](g, "3", 1.5, false, []any{value})
	}
	return with(manifest, target.at, wrong), target.at
}

func (g generator) leaveEnum(manifest object) (object, location) {
	target, found := g.pickSite(manifest, func(s site) bool { return len(s.schema.Enum) > 0 && s.value != nil && s.value != "" })
	if !found {
		return nil, nil
	}
	word, isWord := target.value.(string)
	if !isWord {
		return with(manifest, target.at, 77), target.at
	}
	var right []string
	for _, member := range target.schema.Enum {
		if member, ok := member.(string); ok {
			right = append(right, member)
		}
	}
	return with(manifest, target.at, pick(g, g.misspell(word, right), pick(g, "Sometimes", "auto"))), target.at
}

func (g generator) dropRequired(manifest object) (object, location) {
	field, found := g.pickSite(manifest, func(s site) bool { return len(s.at) > 1 && slices.Contains(g.ownerOf(s).Required, s.key()) })
	if !found {
		return nil, nil
	}
	return without(manifest, field.at), field.at
}
