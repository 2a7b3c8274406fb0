package migrate

import (
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/edit"
	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
)

// mover makes the changes of the index's table in one body. It first gathers what each object gains and loses, and then writes that.
type mover struct {
	*rewrite
	// due words the changes that the body needs.
	due []string
	// values holds the new value of each entry that gets one, and isLeft the entries that are left to the author.
	values map[*syntax.Node]edit.Expr
	isLeft map[*syntax.Node]bool
	shifts []*shift
}

// shift is what becomes of the entries of one object.
type shift struct {
	object
	respelt, going []eval.Field
	coming         edit.Entries
}

func newMover(r *rewrite) *mover {
	return &mover{rewrite: r, values: map[*syntax.Node]edit.Expr{}, isLeft: map[*syntax.Node]bool{}}
}

func (m *mover) applyAll(changes []index.Change, root object) {
	for _, change := range changes {
		shared := len(change.Path) - 1
		if change.Name == "move" {
			shared = min(shared, commonLength(change.Path, strings.Split(change.Arguments[0], ".")))
		} else if change.Name == "state" {
			shared = 1
		}
		for _, top := range objectsAt(root, change.Path[:shared]) {
			if m.apply(change, top, shared) && !slices.Contains(m.due, wordsFor(change)) {
				m.due = append(m.due, wordsFor(change))
			}
		}
	}
	for _, one := range m.shifts {
		m.write(one)
	}
}

func commonLength(a, b []string) int {
	length := 0
	for length < min(len(a), len(b)) && a[length] == b[length] {
		length++
	}
	return length
}

// objectsAt follows a path through every item and arm.
func objectsAt(top object, path []string) []object {
	objects := []object{top}
	for _, key := range path {
		var inner []object
		for _, o := range objects {
			if value := o.get(key).Value; value.Only().Kind() == eval.List {
				inner = append(inner, o.each(key)...)
			} else {
				inner = append(inner, o.arms(key, value)...)
			}
		}
		objects = slices.DeleteFunc(inner, func(o object) bool { return !o.exists() })
	}
	return objects
}

// apply makes a change below the object that the first steps of its path lead to. It reports whether there was one to make.
func (m *mover) apply(change index.Change, top object, steps int) bool {
	path := change.Path[steps:]
	owner, key := top.child(path[:len(path)-1]...), path[len(path)-1]
	field := owner.get(key)
	if change.Name == "keep" || change.Name == "state" {
		return !field.Exists() && m.keepDefault(change, top, path)
	}
	if !field.Exists() {
		return false
	}
	switch change.Name {
	case "move":
		m.move(owner, field, top, strings.Split(change.Arguments[0], ".")[steps:])
	case "remove":
		m.shiftOf(owner).going = append(m.shiftOf(owner).going, field)
	case "list":
		m.values[field.Entry] = edit.Exprs{owner.code(field)}
	case "hand":
		m.isLeft[field.Entry] = true
		m.leave(wordsFor(change))
	default:
		return m.respell(change, owner, field)
	}
	return true
}

func (m *mover) respell(change index.Change, owner object, field eval.Field) bool {
	written, known := field.Value.Only().Text()
	if !known {
		m.isLeft[field.Entry] = true
		m.leave(wordsFor(change))
		return true
	}
	respelt, _ := index.SplitAPIVersion(written)
	if change.Name == "value" {
		i := slices.IndexFunc(change.Arguments, func(pair string) bool { return strings.HasPrefix(pair, written+"=") })
		if i < 0 {
			return false
		}
		respelt = strings.TrimPrefix(change.Arguments[i], written+"=")
	}
	m.values[field.Entry] = edit.Str(respelt)
	m.shiftOf(owner).respelt = append(m.shiftOf(owner).respelt, field)
	return true
}

func (m *mover) move(owner object, field eval.Field, top object, to []string) {
	if top.child(to[:len(to)-1]...).has(to[len(to)-1]) {
		m.isLeft[field.Entry] = true
		m.leave("merge " + field.Key + " into " + to[len(to)-1])
		return
	}
	value := m.values[field.Entry]
	if isRename := owner.Object == top.Object && len(to) == 1; isRename && value == nil {
		owner.rename(field.Key, to[0])
		return
	}
	if value == nil {
		value = owner.code(field)
	}
	m.shiftOf(owner).going = append(m.shiftOf(owner).going, field)
	m.put(top, to, value)
}

func (m *mover) keepDefault(change index.Change, top object, path []string) bool {
	if m.resource().Patch || top.Open {
		return false
	}
	if len(change.Arguments) > 1 {
		key, exception, _ := strings.Cut(change.Arguments[len(change.Arguments)-1], "=")
		given := top.get(key)
		if written, known := given.Value.Only().Text(); given.Exists() && (!known || written == exception) {
			return false
		}
	}
	var value edit.Expr = edit.Code(change.Arguments[0])
	if quoted, isText := strings.CutPrefix(change.Arguments[0], `"`); isText {
		value = edit.Str(strings.TrimSuffix(quoted, `"`))
	}
	m.put(top, path, value)
	return true
}

// put adds a value at a path, in the deepest object on it that is there.
func (m *mover) put(owner object, path []string, value edit.Expr) {
	for len(path) > 1 && owner.has(path[0]) {
		owner, path = owner.child(path[0]), path[1:]
	}
	if !owner.exists() {
		m.spoilt = true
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

func (m *mover) shiftOf(o object) *shift {
	i := slices.IndexFunc(m.shifts, func(one *shift) bool { return one.Object == o.Object })
	if i < 0 {
		i, m.shifts = len(m.shifts), append(m.shifts, &shift{object: o})
	}
	return m.shifts[i]
}

// write puts what comes in the places of what goes, as far as those last.
func (m *mover) write(s *shift) {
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
