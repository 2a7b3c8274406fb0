package migrate

import (
	"slices"

	"pulumi-k8s-ls/internal/edit"
	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/text"
)

// shift is what becomes of the entries of one object.
type shift struct {
	object
	respelt, going []eval.Field
	coming         edit.Entries
}

func (m *tableRewrite) shiftOf(o object) *shift {
	if i := slices.IndexFunc(m.shifts, func(one *shift) bool { return one.Object == o.Object }); i >= 0 {
		return m.shifts[i]
	}
	added := &shift{object: o}
	m.shifts = append(m.shifts, added)
	return added
}

// put adds a value at a path, in the deepest object on it that is there.
func (m *tableRewrite) put(owner object, path []string, value edit.Expr) {
	for len(path) > 1 && owner.has(path[0]) {
		owner, path = owner.child(path[0]), path[1:]
	}
	if !owner.exists() {
		m.unwritable = true
		return
	}
	m.shiftOf(owner).coming = withValue(m.shiftOf(owner).coming, path, value)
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

// write puts what comes in the places of what goes, as far as those last.
func (m *tableRewrite) write(s *shift) {
	slices.SortStableFunc(s.going, func(a, b eval.Field) int { return a.Entry.Local.Span.Start - b.Entry.Local.Span.Start })
	for i, field := range s.going {
		if i < len(s.coming) {
			s.replace(field, s.coming[i].Key, s.coming[i].Value)
		} else {
			s.remove(field)
		}
	}
	for _, added := range s.coming[min(len(s.going), len(s.coming)):] {
		s.add(eval.Field{}, added.Key, added.Value)
	}
	for _, field := range s.respelt {
		if !m.keys.gone[field.Entry] {
			s.paths = append(s.paths, s.pathTo(field.Key))
			s.change(field.Entry, func(edit.Manner) []text.Edit { return s.editor.Replace(field.Entry.Value, m.values[field.Entry]) })
		}
	}
}
