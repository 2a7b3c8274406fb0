package chart

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// Violation is something in a release's values that a schema refuses.
type Violation struct {
	// Path leads to the value. A position in a list is a step.
	Path []string
	// Missing and Extra list the keys that an object lacks, or must not have. Without either, Reason says what is wrong.
	Missing, Extra []string
	Reason         string
	// HangsOnOthers means that it only holds given the values around it, and HangsOnInner given all those in it.
	HangsOnOthers, HangsOnInner bool
	// fitsTooMuch means that it comes from a part of the schema that the value must not fit.
	fitsTooMuch bool
}

// Violations applies the schemas of the chart and of its dependencies, as Helm does. IsKnown tells the paths of values that are.
func (c *Chart) Violations(values map[string]any, isKnown func(path []string) bool) []Violation {
	found, _ := c.violations(values, nil, nil, isKnown)
	return found
}

// violations is given the tags of the charts above, which go before a chart's own. It also gives the values with all their defaults.
func (c *Chart) violations(values, tags map[string]any, path []string, isKnown func([]string) bool) (found []Violation, all map[string]any) {
	all = coalesced(values, c.defaults)
	ownTags, _ := all["tags"].(map[string]any)
	tags = coalesced(tags, ownTags)
	for _, d := range c.dependencies {
		if d.chart == nil {
			continue
		}
		own, _ := all[d.key()].(map[string]any)
		global, _ := all["global"].(map[string]any)
		ownGlobal, _ := own["global"].(map[string]any)
		own = coalesced(map[string]any{"global": coalesced(global, ownGlobal)}, own)
		below, own := d.chart.violations(own, tags, append(slices.Clip(path), d.key()), isKnown)
		withItsDefaults := maps.Clone(all)
		withItsDefaults[d.key()] = own
		if d.isEnabled(withItsDefaults, tags, path, isKnown) {
			found = append(found, below...)
			all = withItsDefaults
		}
	}
	if c.schema != nil {
		if refusal, isRefused := errors.AsType[*jsonschema.ValidationError](c.schema.Validate(all)); isRefused {
			found = append(found, slices.DeleteFunc(violationsIn(refusal, path), func(v Violation) bool {
				mayBeOfOutside := c.schema.isPartial && (v.fitsTooMuch || v.HangsOnOthers)
				return mayBeOfOutside || v.Missing != nil && c.mayBeSupplied(v.Path[len(path):])
			})...)
		}
	}
	return found, all
}

// isEnabled goes by the first condition that is set, and else by the tags. It is false where that is not known.
func (d dependency) isEnabled(values, tags map[string]any, path []string, isKnown func([]string) bool) bool {
	for _, keys := range d.conditions() {
		if !isKnown(slices.Concat(path, keys)) {
			return false
		}
		if isOn, isSet := switchAt(values, keys); isSet {
			return isOn
		}
	}
	mayBeOff := false
	for _, tag := range d.Tags {
		isOn, isSet := tags[tag].(bool)
		switch {
		case !isKnown([]string{"tags", tag}):
			mayBeOff = true
		case isOn:
			return true // one tag that is on outweighs all that are off
		case isSet:
			mayBeOff = true
		}
	}
	return !mayBeOff
}

func switchAt(values map[string]any, keys []string) (isOn, isSet bool) {
	isOn, isSet = valueAt(values, keys).(bool)
	return isOn, isSet
}

func valueAt(values map[string]any, keys []string) any {
	var value any = values
	for _, key := range keys {
		object, _ := value.(map[string]any)
		value = object[key]
	}
	return value
}

var english = message.NewPrinter(language.English)

func violationsIn(refusal *jsonschema.ValidationError, path []string) []Violation {
	one := Violation{Path: slices.Concat(path, refusal.InstanceLocation), Reason: refusal.ErrorKind.LocalizedString(english)}
	one.HangsOnOthers = isUnderCondition(refusal.SchemaURL)
	switch cause := refusal.ErrorKind.(type) {
	case *kind.Schema, *kind.Group, *kind.Reference, *kind.AllOf:
		var found []Violation
		for _, inner := range refusal.Causes {
			for _, violation := range violationsIn(inner, path) {
				violation.HangsOnOthers = violation.HangsOnOthers || one.HangsOnOthers
				found = append(found, violation)
			}
		}
		return found
	case *kind.Required:
		one.Missing = cause.Missing
	case *kind.AdditionalProperties:
		one.Extra = cause.Properties
	case *kind.AnyOf, *kind.OneOf:
		one.HangsOnInner = true
		one.Reason = fmt.Sprintf("it is not in one of the %d forms that are allowed", len(refusal.Causes))
		if len(refusal.Causes) == 0 {
			one.Reason = "it is in two forms at once, of which only one is allowed"
			one.fitsTooMuch = true
		}
	case *kind.Not:
		one.HangsOnInner, one.fitsTooMuch = true, true
	case *kind.FalseSchema:
		one.Reason = "it must be left out"
	case *kind.Type:
	default:
		one.HangsOnInner = true
	}
	return []Violation{one}
}

// isUnderCondition passes over the steps of a schema's address that name a value, as "dependencies" may.
func isUnderCondition(address string) bool {
	steps := strings.Split(address, "/")
	for i := 0; i < len(steps); i++ {
		switch steps[i] {
		case "properties":
			i++
		case "then", "else", "dependencies", "dependentSchemas", "dependentRequired":
			return true
		}
	}
	return false
}
