package index

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
)

// This file reads decoded JSON or YAML, of which a value may have any type or be unknown.

// Opaque stands for a value that cannot be known, in a CRD that a program declares.
type Opaque struct{}

// OpaqueKey marks a mapping that may have further keys, likewise.
const OpaqueKey = "\x00more"

func mapping(value any) map[string]any {
	m, _ := value.(map[string]any)
	return m
}

func text(value any) string {
	s, _ := value.(string)
	return s
}

// mayBeTrue reads a flag, which may be unknown.
func mayBeTrue(value any) bool { return value != nil && value != false }

func words(list any) string {
	var each []string
	items, _ := list.([]any)
	for _, item := range items {
		each = append(each, text(item))
	}
	return strings.Join(each, " ")
}

// scalars words a list of strings and numbers. A list with anything else in it, null aside, gives none.
func scalars(value any) []string {
	list, _ := value.([]any)
	var words []string
	for _, item := range list {
		switch item := item.(type) {
		case string, int, int64:
			words = append(words, fmt.Sprint(item))
		case float64: // Sprint would write a million with an exponent
			words = append(words, strconv.FormatFloat(item, 'f', -1, 64))
		case nil:
		default:
			return nil
		}
	}
	return words
}

func number[T int64 | float64](value any) *T {
	switch value := value.(type) {
	case int:
		return new(T(value))
	case int64:
		return new(T(value))
	case float64:
		if converted := T(value); !math.IsInf(value, 0) && float64(converted) == value {
			return &converted
		}
	}
	return nil
}

// isOpaque reports whether a value is unknown, or a mapping that may have further keys.
func isOpaque(value any) bool { return value == Opaque{} || mapping(value)[OpaqueKey] != nil }

func holdsOpaque(value any) bool {
	switch value := value.(type) {
	case []any:
		return slices.ContainsFunc(value, holdsOpaque)
	case map[string]any:
		return value[OpaqueKey] != nil || holdsOpaque(slices.Collect(maps.Values(value)))
	}
	return value == Opaque{}
}
