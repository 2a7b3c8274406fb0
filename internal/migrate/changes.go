package migrate

import (
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/edit"
	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/syntax"
)

// tableRewrite makes the changes of the index's table in one body. It first gathers what each object gains and loses, and then writes that.
type tableRewrite struct {
	*rewrite
	// outOfSight words the changes and the checks that may be due in a part that is out of sight.
	outOfSight []string
	// destinations holds the new path of each entry that moves, or only its new key if it stays in its object.
	destinations map[*syntax.Node][]string
	// values holds the new value of each entry that gets one, and isLeft the entries that are left to the author.
	values map[*syntax.Node]edit.Expr
	isLeft map[*syntax.Node]bool
	// leftPaths holds the fields that the author has been told of.
	leftPaths map[string]bool
	shifts    []*shift
}

func newTableRewrite(r *rewrite) *tableRewrite {
	return &tableRewrite{
		rewrite:      r,
		destinations: map[*syntax.Node][]string{},
		values:       map[*syntax.Node]edit.Expr{},
		leftPaths:    map[string]bool{},
		isLeft:       map[*syntax.Node]bool{},
	}
}

func (m *tableRewrite) applyAll(changes []index.Change, root object) {
	for _, change := range changes {
		m.unseen = func() { m.outOfSight = withNew(m.outOfSight, wordsFor(change)) }
		shared := stepsToTop(change)
		for _, top := range objectsAt(root, change.Path[:shared]) {
			if m.apply(change, top, shared) {
				m.due = withNew(m.due, wordsFor(change))
			}
		}
	}
	for _, one := range m.shifts {
		m.write(one)
	}
}

// stepsToTop counts the first steps of a change's path, which lead to the objects that hold all that it touches.
func stepsToTop(change index.Change) int {
	toOwner := len(change.Path) - 1
	switch change.Action {
	case index.MoveField:
		return min(toOwner, commonLength(change.Path, strings.Split(change.Arguments[0], ".")))
	case index.StateDefault:
		return 1
	}
	return toOwner
}

// hidden words what may be due out of sight, besides what is told already, as one change or none.
func (m *tableRewrite) hidden(told []string) []string {
	unseen := slices.DeleteFunc(m.outOfSight, func(change string) bool { return slices.Contains(told, change) })
	if len(unseen) == 0 {
		return nil
	}
	return []string{outOfReach(strings.Join(unseen, "; "))}
}

// leaveTo gives a change to the author.
func (m *tableRewrite) leaveTo(change index.Change, field eval.Field) {
	if field.Entry != nil {
		m.isLeft[field.Entry] = true
	}
	m.leftPaths[strings.Join(change.Path, ".")] = true
	if change.Action == index.MoveField {
		m.leftPaths[change.Arguments[0]] = true
	}
	m.leave(wordsFor(change))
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
			if value := o.consult(key).Value; value.Only().Kind() == eval.List {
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
func (m *tableRewrite) apply(change index.Change, top object, steps int) bool {
	path := change.Path[steps:]
	owner := top.child(parentOf(path)...)
	key := path[len(path)-1]
	if change.Action == index.KeepDefault || change.Action == index.StateDefault {
		return m.keepDefault(change, top, owner.Get(key), path)
	}
	field := owner.consult(key)
	switch {
	case !field.Exists() || !mayBe(field, change.Value):
		return false
	case change.Action == index.Warn:
		m.leave(wordsFor(change))
	case change.Action == index.LeaveToAuthor || field.Entry == nil || m.isLeft[field.Entry]:
		m.leaveTo(change, field)
	case change.Action == index.MoveField:
		m.move(change, owner, field, top, steps)
	case change.Action == index.RemoveField:
		m.shiftOf(owner).going = append(m.shiftOf(owner).going, field)
	case change.Action == index.MakeList:
		m.enlist(change, field)
	default:
		return m.respell(change, owner, field)
	}
	return true
}

func (m *tableRewrite) enlist(change index.Change, field eval.Field) {
	// One that is unknown may be missing, as an empty text is, and a list of it is not.
	written, isText := field.Value.Text()
	isEmpty := isText && written == ""
	mayBeMissing := isEmpty || field.Value.Kind() == eval.Unknown || field.Value.Kind() == eval.Null
	if !isInPlace(field) || mayBeMissing || m.editor.HasHole(field.Entry) {
		m.leaveTo(change, field)
		return
	}
	m.keys.taken[field.Entry] = true
	m.values[field.Entry] = m.editor.TakeAsList(field.Entry)
	m.unwritable = m.unwritable || m.values[field.Entry] == nil
}

func (m *tableRewrite) respell(change index.Change, owner object, field eval.Field) bool {
	written, known := field.Value.Only().Text()
	if !known {
		m.leaveTo(change, field)
		return true
	}
	respelt, _ := index.SplitAPIVersion(written)
	if change.Action == index.RespellValue {
		i := slices.IndexFunc(change.Arguments, func(pair string) bool { return strings.HasPrefix(pair, written+"=") })
		if i < 0 {
			return false
		}
		respelt = strings.TrimPrefix(change.Arguments[i], written+"=")
	}
	if !isInPlace(field) || respelt == "" {
		m.leaveTo(change, field)
		return true
	}
	m.values[field.Entry] = edit.Str(respelt)
	m.shiftOf(owner).respelt = append(m.shiftOf(owner).respelt, field)
	return true
}

func (m *tableRewrite) move(change index.Change, owner object, field eval.Field, top object, steps int) {
	destination := strings.Split(change.Arguments[0], ".")
	from, to := change.Path[steps:], destination[steps:]
	isRename := len(from) == 1 && len(to) == 1
	isTaken := top.child(parentOf(to)...).Get(to[len(to)-1]).Exists()
	canTravel := isRename || isPlainBetween(top, from, to) && !m.editor.HasHole(field.Entry)
	if isTaken || !canTravel {
		m.leaveTo(change, field)
		return
	}
	if _, isMoved := m.destinations[field.Entry]; isMoved {
		return // a loop makes several objects of one literal
	}
	m.destinations[field.Entry] = destination
	if isRename {
		m.destinations[field.Entry] = to
	}
	value := m.values[field.Entry]
	m.unwritable = m.unwritable || value != nil && m.editor.HasCommentBeforeValue(field.Entry)
	switch {
	case isRename && value == nil:
		owner.rename(field.Key, to[0])
	case isRename:
		owner.replace(field, to[0], value)
	default:
		m.shiftOf(owner).going = append(m.shiftOf(owner).going, field)
		if value == nil {
			value = owner.code(field)
		}
		m.put(top, to, value, field.Entry)
	}
}

func (m *tableRewrite) keepDefault(change index.Change, top object, given eval.Field, path []string) bool {
	if m.resource().Patch || given.Exists() && !given.Value.MayBeMissing() {
		return false
	}
	isCertain := !given.Exists() && isPlain(top, parentOf(path))
	if len(change.Arguments) > 1 {
		key, exception, _ := strings.Cut(change.Arguments[len(change.Arguments)-1], "=")
		deciding := top.Get(key)
		if written, _ := deciding.Value.Only().Text(); written == exception {
			return false
		}
		isFixedText := deciding.Exists() && isInPlace(deciding) && deciding.Value.Kind() == eval.Text
		isCertain = isCertain && (!deciding.Exists() || isFixedText)
	}
	if !isCertain {
		m.leaveTo(change, given)
		return true
	}
	var value edit.Expr = edit.Code(change.Arguments[0])
	if quoted, isText := strings.CutPrefix(change.Arguments[0], `"`); isText {
		value = edit.Str(strings.TrimSuffix(quoted, `"`))
	}
	m.put(top, path, value, nil)
	return true
}
