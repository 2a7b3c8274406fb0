package migrate

import (
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/eval"
)

// This file finds the parts of a custom resource that are out of sight, and that the new version may refuse.

func (m *tableRewrite) noteStricter(path []string) {
	name := strings.Join(path, ".")
	isNamed := func(words string) bool { return slices.Contains(strings.Fields(words), name) }
	if !slices.ContainsFunc(m.outOfSight, isNamed) {
		m.outOfSight = withNew(m.outOfSight, "check "+name+", which "+m.newVersion()+" restricts further")
	}
}

// compareUnseenFields looks at those that a spread of something unknown may give.
func (m *tableRewrite) compareUnseenFields(fields eval.Fields, old, current *index.Schema, path []string) {
	for _, name := range old.FieldNames() {
		isStatus := path == nil && name == "status"
		if !fields.Get(name).Exists() && !isStatus && fieldTakesLess(old, current, name, len(path)) {
			m.noteStricter(append(slices.Clip(path), name))
		}
	}
}

func fieldTakesLess(old, current *index.Schema, name string, depth int) bool {
	is := current.Field(name)
	if isGone(is) {
		return !current.Open
	}
	isNewlyRequired := current.Expects(name) && !old.Expects(name)
	return isNewlyRequired || takesLess(old.Field(name), is, depth+1)
}

// takesLess reports whether the new schema has fewer fields or values, requires more, or limits a list further.
// Patterns and bounds do not count, since operators add them for values that never worked.
func takesLess(was, is *index.Schema, depth int) bool {
	if was == nil || is == nil || was.Name != "" || depth > maxCompareDepth {
		return false
	}
	if changesType(was, is) || losesValues(was, is) || limitsItemsMore(was, is, 0) {
		return true
	}
	isStricter := func(name string) bool { return fieldTakesLess(was, is, name, depth) }
	return slices.ContainsFunc(was.FieldNames(), isStricter) || takesLess(was.Items, is.Items, depth+1) || takesLess(was.Values, is.Values, depth+1)
}

func losesValues(was, is *index.Schema) bool {
	isLost := func(value string) bool { return !slices.Contains(is.Enum, value) }
	return is.Enum != nil && slices.ContainsFunc(was.Enum, isLost)
}

// roomyList is a length that few lists reach. A limit from there up mostly bounds the cost of a CRD's rules.
const roomyList = 16

// limitsItemsMore reports whether a list that has some items, and may have more, may break a new limit.
func limitsItemsMore(was, is *index.Schema, items int64) bool {
	var before, after index.Limits
	if was.Limits != nil {
		before = *was.Limits
	}
	if is.Limits != nil {
		after = *is.Limits
	}
	mayBeTooLong := after.MaxItems != nil && *after.MaxItems < roomyList
	mayBeTooShort := after.MinItems != nil && *after.MinItems > items
	takesFewer := mayBeTooLong && (before.MaxItems == nil || *after.MaxItems < *before.MaxItems)
	wantsMore := mayBeTooShort && (before.MinItems == nil || *after.MinItems > *before.MinItems)
	return takesFewer || wantsMore
}

// countSure counts the items that every run has.
func countSure(items []eval.View) (sure int64) {
	for _, item := range items {
		if item.Kind() != eval.Unknown && !item.Conditional() {
			sure++
		}
	}
	return sure
}
