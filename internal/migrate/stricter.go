package migrate

import (
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/eval"
)

// This file finds the parts of a custom resource that are out of sight, and that the new version may refuse.

func (m *tableRewrite) noteStricter(path []string) {
	m.stricter = withNew(m.stricter, "check "+strings.Join(path, ".")+", where "+m.To.Version()+" takes less")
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
	return current.Expects(name) && !old.Expects(name) || takesLess(old.Field(name), is, depth+1)
}

// takesLess reports whether a value of the old schema may be refused by the new one. Patterns do not count,
// since operators add them for values that never worked.
func takesLess(was, is *index.Schema, depth int) bool {
	if was == nil || is == nil || was.Name != "" || depth > maxCompareDepth {
		return false
	}
	if changesType(was, is) || losesValues(was, is) || limitsItemsMore(was, is) {
		return true
	}
	isStricter := func(name string) bool { return fieldTakesLess(was, is, name, depth) }
	return slices.ContainsFunc(was.FieldNames(), isStricter) || takesLess(was.Items, is.Items, depth+1) || takesLess(was.Values, is.Values, depth+1)
}

func losesValues(was, is *index.Schema) bool {
	isLost := func(value string) bool { return !slices.Contains(is.Enum, value) }
	return is.Enum != nil && slices.ContainsFunc(was.Enum, isLost)
}

func limitsItemsMore(was, is *index.Schema) bool {
	if is.Limits == nil {
		return false
	}
	var before index.Limits
	if was.Limits != nil {
		before = *was.Limits
	}
	takesFewer := is.Limits.MaxItems != nil && (before.MaxItems == nil || *is.Limits.MaxItems < *before.MaxItems)
	wantsMore := is.Limits.MinItems != nil && (before.MinItems == nil || *is.Limits.MinItems > *before.MinItems)
	return takesFewer || wantsMore
}
