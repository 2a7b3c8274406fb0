package validation

import (
	"regexp"
	"strconv"
	"strings"

	"k8s.io/kube-openapi/pkg/validation/strfmt"
	"k8s.io/kube-openapi/pkg/validation/validate"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/text"
)

// This file applies what a CRD asks of one value by itself, to each arm of it.

func (c *checker) checkLimits(part *resource.Part) {
	limits := part.Schema.Limits
	switch part.Value.Kind() {
	case eval.Text:
		if written, known := textOf(part); known && part.Schema.Type != index.Any {
			c.refuse(part, textAdvice(part.Key, written, limits, c.release))
		}
	case eval.Number:
		if number, known := scalarData(part); known {
			c.refuse(part, numberAdvice(number, limits))
		}
	case eval.List:
		_, isWhole := part.Value.Items()
		c.checkCount(part, "item", limits.MinItems, limits.MaxItems, isWhole && !part.IsPartial())
	case eval.Object:
		c.checkCount(part, "key", limits.MinProperties, limits.MaxProperties, isComplete(part) && !hasDefaults(part.Schema))
	}
}

func (c *checker) refuse(part *resource.Part, advice string) {
	hasEnum := len(part.Schema.Enum) > 0 // an enum says more, and has a finding of its own
	if advice == "" || hasEnum {
		return
	}
	problem := c.report(Invalid, part, part.Value.At(), advice, "%s cannot be %s", part.Label(), shown(part))
	problem.IsOfCRD = true
	if isOfQuantity(part.Schema.Limits.Pattern) {
		problem.Cures = QuantityCures(part.Key, part.Value.Written())
	}
}

func isOfQuantity(pattern string) bool { return strings.Contains(pattern, "([KMGTPE]i)|[numkMGTPE]") }

// ownFormatsSince is the release from which the API server applies the formats that start with "k8s-".
// They came in 1.34, and a server validates as the release before it would.
const ownFormatsSince = 35

// MayTake is false for a text that the limits of a string refuse.
func MayTake(schema *index.Schema, written string, release index.Release) bool {
	return schema.Type != index.String || schema.Limits == nil || textAdvice("", written, schema.Limits, release) == ""
}

// textAdvice is empty for a text that keeps the limits, as numberAdvice is for a number.
func textAdvice(key, written string, limits *index.Limits, release index.Release) string {
	isFormatKnown := strfmt.Default.ContainsName(limits.Format) && (release >= ownFormatsSince || !strings.HasPrefix(limits.Format, "k8s-"))
	switch {
	case limits.MaxLength != nil && validate.MaxLength("", "", written, *limits.MaxLength) != nil:
		return "use at most " + text.Count(*limits.MaxLength, "character")
	case limits.MinLength != nil && validate.MinLength("", "", written, *limits.MinLength) != nil:
		return "use at least " + text.Count(*limits.MinLength, "character")
	case limits.Pattern != "" && validate.Pattern("", "", written, limits.Pattern) != nil && compiles(limits.Pattern):
		return patternAdvice(key, limits.Pattern)
	case isFormatKnown && validate.FormatOf("", "", limits.Format, written, strfmt.Default) != nil:
		return "write it in the format " + limits.Format
	}
	return ""
}

// patternAdvice spares the user the long patterns of a quantity and of a duration.
func patternAdvice(key, pattern string) string {
	takes := func(example string) bool { return validate.Pattern("", "", example, pattern) == nil }
	switch {
	case isOfQuantity(pattern):
		return QuantityAdvice(key)
	case takes("30s") && takes("5m") && takes("24h") && !takes("5x"):
		return "write it like 30s, 5m or 24h"
	}
	return "make it match " + text.Shorten(pattern)
}

func compiles(pattern string) bool {
	_, err := regexp.Compile(pattern)
	return err == nil
}

// numberAdvice takes a number as JSON has it, since the server cuts off a limit's fraction for a whole one.
func numberAdvice(number any, limits *index.Limits) string {
	advise := func(relation string, limit *float64) string {
		return "make it " + relation + " " + strconv.FormatFloat(*limit, 'f', -1, 64)
	}
	below, above := "at most", "at least"
	if limits.ExclusiveMaximum {
		below = "less than"
	}
	if limits.ExclusiveMinimum {
		above = "more than"
	}
	switch {
	case limits.Maximum != nil && validate.MaximumNativeType("", "", number, *limits.Maximum, limits.ExclusiveMaximum) != nil:
		return advise(below, limits.Maximum)
	case limits.Minimum != nil && validate.MinimumNativeType("", "", number, *limits.Minimum, limits.ExclusiveMinimum) != nil:
		return advise(above, limits.Minimum)
	case limits.MultipleOf != nil && isNoMultiple(number, *limits.MultipleOf):
		return advise("a multiple of", limits.MultipleOf)
	}
	return ""
}

func isNoMultiple(number any, factor float64) bool {
	if _, isWhole := number.(int64); factor <= 0 || isWhole && factor < 1 {
		return false
	}
	return validate.MultipleOfNativeType("", "", number, factor) != nil
}

// checkCount bounds the items of a list or the keys of an object. IsWhole means that it has none but those that are seen.
func (c *checker) checkCount(part *resource.Part, noun string, least, most *int64, isWhole bool) {
	var sure, possible int64
	for _, inner := range part.Inner() {
		possible++
		if inner.Value.Kind() != eval.Null && isSeen(&inner) && !inner.Value.Conditional() && inner.Schema != nil {
			sure++
		}
	}
	var problem *Problem
	switch {
	case most != nil && sure > *most:
		problem = c.report(Invalid, part, placeOf(part), "give it at most "+text.Count(*most, noun), "%s has %s", part.Label(), text.Count(sure, noun))
	case least != nil && isWhole && possible < *least:
		problem = c.report(Invalid, part, placeOf(part), "give it at least "+text.Count(*least, noun), "%s has %s", part.Label(), text.Count(possible, noun))
	default:
		return
	}
	problem.IsOfCRD = true
}

func hasDefaults(schema *index.Schema) bool {
	for _, field := range schema.Fields {
		if field.Default != "" {
			return true
		}
	}
	return false
}
