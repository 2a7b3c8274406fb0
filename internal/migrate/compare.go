package migrate

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/text"
)

// This file holds a custom resource's body against the schemas of both versions.

// maxCompareDepth is above the depth of any real schema.
const maxCompareDepth = 40

// compare lists what an object has, or lacks, that the old version took and the new one does not.
func (m *tableRewrite) compare(fields eval.Fields, old, current *index.Schema, path []string) {
	old, current = old.Element(), current.Element()
	if old == nil || current == nil {
		return
	}
	if isBuiltIn := old.Name != ""; isBuiltIn || len(path) > maxCompareDepth {
		return
	}
	for _, field := range fields.All {
		m.compareField(field, old, current, path)
	}
	if fields.Open {
		m.compareUnseenFields(fields, old, current, path)
	}
	if path == nil || fields.Open || m.resource().Patch {
		return
	}
	for _, name := range current.Required {
		whole := strings.Join(append(slices.Clip(path), name), ".")
		switch {
		case !current.Expects(name) || m.wasAlwaysRequired(old, path, name) || m.leftPaths[whole]:
		case !m.willHave(fields, name):
			m.leave(fmt.Sprintf("add %s, which %s requires", whole, m.newVersion()))
		case fields.Get(name).Value.MayBeMissing():
			m.leave(fmt.Sprintf("make sure that %s is always set, since %s requires it", whole, m.newVersion()))
		}
	}
}

// wasAlwaysRequired also looks at the old version's earlier releases, in which the object may have been made.
func (m *tableRewrite) wasAlwaysRequired(old *index.Schema, path []string, name string) bool {
	if !old.Expects(name) {
		return false
	}
	ever := index.SchemaOfAllReleases(m.From.Pair).At(path).Element()
	return ever == nil || !slices.Contains(ever.Waived, name)
}

// compareField judges a field of the object at a path, in the place that the table's changes give it.
func (m *tableRewrite) compareField(field eval.Field, old, current *index.Schema, path []string) {
	was := old.Field(field.Key)
	destination, isMoved := m.destinations[field.Entry]
	isRemoved := m.keys.gone[field.Entry] && !isMoved
	if was == nil || field.Value.Kind() == eval.Null || isRemoved || m.isLeft[field.Entry] {
		return
	}
	inner := append(slices.Clip(path), text.Shorten(field.Key))
	is := current.Field(field.Key)
	if isRenamed := len(destination) == 1; isRenamed {
		inner[len(path)] = destination[0]
		is = current.Field(destination[0])
	} else if isMoved {
		inner = destination
		is = m.To.Schema().At(destination)
	}
	switch {
	case m.leftPaths[strings.Join(inner, ".")] && isGone(is):
	case isGone(is) && !current.Open:
		m.leave(fmt.Sprintf("replace %s, which %s lacks", strings.Join(inner, "."), m.newVersion()))
	case is != nil:
		m.compareValue(field, was, is, inner)
	}
}

// willHave reports whether an object has a field after the edits, or its author has been told of that field.
func (m *tableRewrite) willHave(fields eval.Fields, name string) bool {
	given := fields.Get(name)
	stays := isSet(given) && !m.keys.gone[given.Entry]
	return stays || m.isLeft[given.Entry] || slices.Contains(m.keys.added[fields.Object], name)
}

func isGone(field *index.Schema) bool { return field == nil || !field.Releases.Until.IsZero() }

func (m *tableRewrite) compareValue(field eval.Field, was, is *index.Schema, path []string) {
	name := strings.Join(path, ".")
	for arm := range field.Value.Arms() {
		m.compareArm(arm, was, is, path)
	}
	keepsValue := m.values[field.Entry] == nil
	if keepsValue && changesType(was, is) {
		m.leave(fmt.Sprintf("write %s as %s takes it: %s", name, m.newVersion(), is.TypeName()))
		return
	}
	for _, value := range resource.OneOrMany(field.Value) {
		written, isText := value.Text()
		if keepsValue && isText && refuses(is.Element(), written) {
			m.leave(fmt.Sprintf("change %s, which cannot be %s in %s", name, text.Quote(written), m.newVersion()))
		}
		if value.Kind() == eval.Object {
			m.compareSize(value.Fields(), is.Element().Limits, name)
			m.compare(value.Fields(), was, is, path)
		}
	}
}

// compareArm judges the length of a list, and whatever of a value is not known.
func (m *tableRewrite) compareArm(arm eval.View, was, is *index.Schema, path []string) {
	if arm.Kind() == eval.Unknown && takesLess(was, is, len(path)) {
		m.noteStricter(path)
	}
	if arm.Kind() != eval.List {
		return
	}
	items, isWhole := arm.Items()
	if is.Limits != nil {
		m.compareLength(int64(len(items)), isWhole, is.Limits, strings.Join(path, "."))
	}
	hasUnknown := slices.ContainsFunc(items, func(item eval.View) bool { return item.Kind() == eval.Unknown })
	mayHaveWrongLength := !isWhole && limitsItemsMore(was, is, countSure(items))
	mayHaveWrongItem := hasUnknown && takesLess(was.Items, is.Items, len(path))
	if mayHaveWrongLength || mayHaveWrongItem {
		m.noteStricter(path)
	}
}

func (m *tableRewrite) compareLength(length int64, isWhole bool, limits *index.Limits, name string) {
	if limits.MaxItems != nil && length > *limits.MaxItems {
		m.leave(fmt.Sprintf("shorten %s, which %s limits to %d", name, m.newVersion(), *limits.MaxItems))
	}
	if limits.MinItems != nil && isWhole && length < *limits.MinItems {
		m.leave(fmt.Sprintf("add to %s, of which %s wants at least %d", name, m.newVersion(), *limits.MinItems))
	}
}

func (m *tableRewrite) compareSize(fields eval.Fields, limits *index.Limits, name string) {
	if limits == nil || limits.MaxProperties == nil {
		return
	}
	var sure int64
	for _, field := range fields.All {
		if isSet(field) && !field.Value.Conditional() && !m.keys.gone[field.Entry] {
			sure++
		}
	}
	if sure > *limits.MaxProperties {
		m.leave(fmt.Sprintf("split up %s, whose keys %s limits to %d", name, m.newVersion(), *limits.MaxProperties))
	}
}

func refuses(schema *index.Schema, written string) bool {
	if schema.Enum != nil || schema.Limits == nil {
		return schema.Enum != nil && !slices.Contains(schema.Enum, written)
	}
	matches, err := regexp.MatchString(schema.Limits.Pattern, written)
	return err == nil && !matches
}

func changesType(was, is *index.Schema) bool {
	if was.Type == index.Any || is.Type == index.Any || is.Type == index.IntOrString {
		return false
	}
	return was.Type != is.Type
}
