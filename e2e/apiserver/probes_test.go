//go:build apiserver

package apiserver

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"pulumi-k8s-ls/index"
)

// constraint is a claim of the index: that a type's field is "required", or has an "enum".
type constraint struct{ owner, field, sort string }

// verdict is what the server does about a constraint. Of several, the greatest counts:
// to be accepted in one place outweighs being refused in all others.
type verdict int

const (
	unclear  verdict = iota // refused, but not for this reason
	enforced                // refused for this reason
	ignored                 // accepted
)

func (v verdict) String() string { return [...]string{"unclear", "enforced", "ignored"}[v] }

// probe breaks one constraint in one place.
type probe struct {
	constraint
	sample
	at   location
	enum *index.Schema
}

// probesOf lists a probe for every constraint in every place of a sample's kind, since one type
// can be validated in one place and not in another. Places that the sample lacks are filled in.
func probesOf(s sample, schema *index.Schema) []probe {
	var probes []probe
	var visit func(manifest object, at location, schema *index.Schema, above []string)
	visit = func(manifest object, at location, schema *index.Schema, above []string) {
		if schema.Name != "" && slices.Contains(above, schema.Name) {
			return
		}
		if valueAt(manifest, at) == nil {
			manifest = with(manifest, at, filler(schema))
		}
		switch value := valueAt(manifest, at).(type) {
		case []any:
			for i := range value {
				if schema.Items != nil {
					visit(manifest, at.then(i), schema.Items, above)
				}
			}
		case object:
			for _, key := range keysOf(value) {
				if schema.Values != nil {
					visit(manifest, at.then(key), schema.Values, above)
				}
			}
			for _, key := range keysOf(schema.Fields) {
				field, here := schema.Fields[key], sample{manifest, s.collection}
				if slices.Contains(schema.Required, key) {
					probes = append(probes, probe{constraint{schema.Name, key, "required"}, here, at.then(key), nil})
				}
				if field.Element().Enum != nil {
					probes = append(probes, probe{constraint{schema.Name, key, "enum"}, here, at.then(key), field})
				}
				if key != "status" { // a server discards it
					visit(manifest, at.then(key), field, append(slices.Clip(above), schema.Name))
				}
			}
		}
	}
	visit(s.manifest, nil, schema, nil)
	return probes
}

// filler is a small value of the right shape. It need not be valid, as a probe looks at the reasons for a refusal.
func filler(schema *index.Schema) any {
	switch {
	case schema.Enum != nil:
		return schema.Enum[0]
	case schema.Items != nil:
		return []any{filler(schema.Items)}
	case schema.Values != nil:
		return object{"a": filler(schema.Values)}
	case schema.Type == index.Object || schema.Type == index.Any:
		filled := object{}
		for _, key := range schema.Required {
			filled[key] = filler(schema.Fields[key])
		}
		return filled
	case schema.Type == index.String:
		return "a"
	case schema.Type == index.Boolean:
		return true
	}
	return 1
}

func (s *server) probeRequired(p probe) (verdict, error) {
	refusal, err := s.dryRun(p.collection, without(p.manifest, p.at))
	if refusal == nil || err != nil {
		return ignored, err
	}
	control, err := s.dryRun(p.collection, p.manifest)
	for _, cause := range refusal.Details.Causes {
		isNew := control == nil || !slices.Contains(control.Details.Causes, cause)
		if isNew && names(cause, p.field) {
			return enforced, err
		}
	}
	return unclear, err
}

func names(cause metav1.StatusCause, field string) bool {
	steps := strings.FieldsFunc(cause.Field, func(r rune) bool { return r == '.' || r == '[' })
	return slices.ContainsFunc(steps, func(step string) bool { return strings.EqualFold(step, field) })
}

var quoted = regexp.MustCompile(`"([^"\s]+)"`)

// probeEnum also returns the values that the server says it supports.
func (s *server) probeEnum(p probe) (_ verdict, supported []string, _ error) {
	// Some sets take any name with a domain, and some might take a known name in another case.
	strangers := []string{"Bogus", "example.com/bogus"}
	for _, known := range p.enum.Element().Enum {
		if lower := strings.ToLower(known); len(strangers) == 2 && !slices.Contains(p.enum.Element().Enum, lower) {
			strangers = append(strangers, lower)
		}
	}
	for _, stranger := range strangers {
		var value any = stranger
		if p.enum.Items != nil {
			value = []any{stranger}
		}
		refusal, err := s.dryRun(p.collection, with(p.manifest, p.at, value))
		if refusal == nil || err != nil {
			return ignored, nil, err
		}
		blamed := slices.IndexFunc(refusal.Details.Causes, func(cause metav1.StatusCause) bool {
			return strings.Contains(cause.Message, strconv.Quote(stranger))
		})
		if blamed < 0 {
			return unclear, nil, nil
		}
		_, list, _ := strings.Cut(refusal.Details.Causes[blamed].Message, "supported values: ")
		for _, match := range quoted.FindAllStringSubmatch(list, -1) {
			supported = append(supported, match[1])
		}
	}
	return enforced, supported, nil
}
