package migrate

import (
	"slices"

	"pulumi-k8s-ls/internal/edit"
	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
)

// shift is what becomes of the entries of one object.
type shift struct {
	object
	respelt, going []eval.Field
	coming         edit.Entries
	// origins holds the entries whose values come under each key.
	origins map[string][]*syntax.Node
}

func (m *tableRewrite) shiftOf(o object) *shift {
	if i := slices.IndexFunc(m.shifts, func(one *shift) bool { return one.Object == o.Object }); i >= 0 {
		return m.shifts[i]
	}
	added := &shift{object: o, origins: map[string][]*syntax.Node{}}
	m.shifts = append(m.shifts, added)
	return added
}

// put adds a value at a path, in the deepest object on it that is there. Origin is the entry that had it, if any did.
func (m *tableRewrite) put(owner object, path []string, value edit.Expr, origin *syntax.Node) {
	for len(path) > 1 && owner.has(path[0]) {
		owner, path = owner.child(path[0]), path[1:]
	}
	if !owner.exists() {
		m.unwritable = true
		return
	}
	s := m.shiftOf(owner)
	s.coming, s.origins[path[0]] = withValue(s.coming, path, value), append(s.origins[path[0]], origin)
}

func withValue(entries edit.Entries, path []string, value edit.Expr) edit.Entries {
	if len(path) == 1 {
		return append(entries, entry(path[0], value))
	}
	i := slices.IndexFunc(entries, func(one edit.KeyValue) bool { return one.Key == path[0] })
	if i < 0 {
		return append(entries, entry(path[0], withValue(nil, path[1:], value)))
	}
	inner, _ := entries[i].Value.(edit.Entries)
	entries[i].Value = withValue(inner, path[1:], value)
	return entries
}

// write puts what comes in the places of what goes, as far as those last. A comment stays beside its own value, or else by itself.
func (m *tableRewrite) write(s *shift) {
	slices.SortStableFunc(s.going, func(a, b eval.Field) int { return a.Entry.Local.Span.Start - b.Entry.Local.Span.Start })
	isOwn := func(field eval.Field, key string) bool { return slices.Contains(s.origins[key], field.Entry) }
	hasNoComment := func(field eval.Field, _ string) bool { return !s.editor.HasCommentBeside(field.Entry) }
	s.fillPlaces(isOwn)
	s.fillPlaces(hasNoComment)
	for _, field := range s.going {
		s.remove(field)
	}
	for _, added := range s.coming {
		s.add(eval.Field{}, added.Key, added.Value)
	}
	for _, field := range s.respelt {
		if !m.keys.gone[field.Entry] {
			s.paths = append(s.paths, s.pathTo(field.Key))
			s.change(field.Entry, func(edit.Manner) []text.Edit { return s.editor.Replace(field.Entry.Value, m.values[field.Entry]) })
		}
	}
}

// fillPlaces puts each entry that comes in the place of the first that goes and suits it, and takes both off their lists.
func (s *shift) fillPlaces(suits func(going eval.Field, key string) bool) {
	var homeless edit.Entries
	for _, one := range s.coming {
		at := slices.IndexFunc(s.going, func(field eval.Field) bool { return suits(field, one.Key) })
		if at < 0 {
			homeless = append(homeless, one)
			continue
		}
		s.replace(s.going[at], one.Key, one.Value)
		s.going = slices.Delete(s.going, at, at+1)
	}
	s.coming = homeless
}
