package eval

import (
	"slices"

	"pulumi-k8s-ls/internal/syntax"
)

// Fields is what an object holds.
type Fields struct {
	// Object is the literal or the call that made it. It is nil if the value is no object.
	Object *syntax.Node
	// All lists the entries that may be in effect. A key comes twice if a condition chooses between them.
	All []Field
	// Sources are the other literals that its entries were copied from.
	Sources []*syntax.Node
	// Open means that there may be entries that cannot be seen, and Unsure that code out of sight may change any.
	Open, Unsure bool
	// IsShown means that some code reads the whole of it, for example to write it into a text.
	IsShown bool
}

// Field is an entry of an object. The zero Field is one that is absent.
type Field struct {
	Key string
	// KeyNode is where the key is written, and Entry the entry or the statement that gives the value. Either may be nil.
	KeyNode, Entry *syntax.Node
	Value          View
	// Unsure means that the key itself may be gone by the time that the object is used.
	Unsure bool
	// Overrides means that the key was given before, as it may be by a spread.
	Overrides bool
}

// Exists is false for the zero Field.
func (f Field) Exists() bool { return f.Value.Exists() }

// Get finds the last entry under any of some spellings of a key.
func (f Fields) Get(keys ...string) Field {
	for i := len(f.All) - 1; i >= 0; i-- {
		if slices.Contains(keys, f.All[i].Key) {
			return f.All[i]
		}
	}
	return Field{}
}

// At is the value at the end of a path of keys.
func (f Fields) At(first string, further ...string) View {
	value := f.Get(first).Value
	for _, key := range further {
		value = value.Fields().Get(key).Value
	}
	return value
}

// MayHaveMore reports whether a run may send entries that All lacks.
func (f Fields) MayHaveMore() bool { return f.Open || f.Unsure }

// Fields lists an object's entries, as they are wherever the object is. Anything else is Open.
func (v View) Fields() Fields {
	v = v.Only()
	o := as[object](v.value)
	if o == nil {
		return Fields{Open: true}
	}
	if v.when != always {
		v = v.whereItIs()
	}
	isLoose := v.isLoose(&o.container)
	changedLater := len(o.writes) > 0 && o.writes[len(o.writes)-1].at > v.moment.at
	fields := Fields{
		Object:  v.value.literal,
		All:     make([]Field, 0, len(o.writes)),
		Sources: o.sources,
		IsShown: o.looked,
		Unsure:  isLoose || v.Unsure(),
		Open:    changedLater || o.unfinished || o.gapAfter(v.logic(), none, v.moment.at, v.reached()) != nil,
	}
	if o.tangled || changedLater {
		fields.All = v.appendStanding(fields.All, o, isLoose)
		return fields
	}
	for i := range o.writes {
		w := &o.writes[i]
		fields.All = append(fields.All, w.field(v.inner(w.value, always, isLoose), isLoose))
	}
	return fields
}

// whereItIs takes for granted the condition on which the value is there.
func (v View) whereItIs() View {
	return View{
		value:   v.value,
		doubted: v.Unsure(),
		moment:  &moment{v.moment.trace, v.moment.at, v.reached()},
		when:    always,
	}
}

// appendStanding adds a field for each write that may be in effect.
func (v View) appendStanding(fields []Field, o *object, isLoose bool) []Field {
	at := v.moment.at
	hasLaterGap := len(o.gaps) > 0 && o.writes[o.gaps[len(o.gaps)-1]].at > at
	for key := range o.keys() {
		mayChange := isLoose || hasLaterGap || o.writes[o.lastWrite(key)].at > at
		for _, s := range slices.Backward(o.standingWrites(v.logic(), key, at, v.reached())) {
			isPlaceholder := s.superseded && s.value.isScalar()
			value := v.inner(s.value, s.when, mayChange || s.covered || isPlaceholder)
			if value.isPossible() {
				mayBeGone := mayChange || s.superseded || o.isRemovedOutOfSight(s)
				fields = append(fields, s.field(value, mayBeGone))
			}
		}
	}
	return fields
}

func (w *write) field(value View, unsure bool) Field {
	return Field{Key: w.keyText(), KeyNode: w.keyNode, Entry: w.entry, Value: value, Unsure: unsure, Overrides: w.previous != none}
}

// isRemovedOutOfSight reports whether a later removal of a key that is not known may have hit a write.
func (o *object) isRemovedOutOfSight(s standing) bool {
	return slices.ContainsFunc(o.gaps, func(gap int32) bool { return o.writes[gap].removes && o.writes[gap].at >= s.at })
}

// Unnamed lists what an object has been given under keys that are not known. Nothing is known of those values either, but for Premature.
func (v View) Unnamed() (values []View) {
	if o := as[object](v.value); o != nil && !v.isLoose(&o.container) {
		for _, gap := range o.gaps {
			w := &o.writes[gap]
			if w.at > v.moment.at {
				break
			}
			if !w.initial { // it may take the place of any before it
				values = nil
			}
			if !w.removes {
				values = append(values, v.inner(w.value, w.when, false))
			}
		}
	}
	return values
}

// Items lists the items of a list, and reports whether those are all. Anything else has none.
func (v View) Items() (items []View, whole bool) {
	l := as[list](v.value)
	if l == nil {
		return nil, false
	}
	isLoose := v.isLoose(&l.container)
	state, later := l.states[0], l.states[1:]
	for len(later) > 0 && later[0].at <= v.moment.at {
		state, later = later[0], later[1:]
	}
	mayChange := isLoose || slices.ContainsFunc(later, func(next listState) bool { return !next.grew })
	items = make([]View, 0, len(state.items))
	whole = !isLoose && len(later) == 0 && !v.Unsure()
	for _, it := range state.items {
		if l.unordered {
			it.when = v.logic().and(it.when, v.logic().atom(false))
			whole = false
		}
		switch inner := v.inner(it.value, it.when, mayChange); {
		case !inner.isPossible():
		case it.many:
			whole = false
		default:
			items = append(items, inner)
		}
	}
	return items, whole
}

// maxSearch bounds a quick look through a value.
const maxSearch = 5000

// MayHold reports whether a test holds for some part of a value, at any time. The test is given the part's key, if it
// has one, and its place. A value that is too large to look through may hold anything.
func (v View) MayHold(test func(key string, at *syntax.Node) bool) bool {
	s := search{func(key, _ string, at *syntax.Node) bool { return test(key, at) }, maxSearch}
	return s.finds("", &v.value)
}

// MayHoldText is MayHold for a text, however it is put together, at a place that counts.
func (v View) MayHoldText(wanted string, counts func(at *syntax.Node) bool) bool {
	s := search{func(_, text string, at *syntax.Node) bool { return text == wanted && at != nil && counts(at) }, maxSearch}
	return s.finds("", &v.value)
}

type search struct {
	test   func(key, text string, at *syntax.Node) bool
	budget int
}

func (s *search) finds(key string, v *Value) bool {
	s.budget--
	if s.budget < 0 || s.test(key, v.text, v.at) {
		return true
	}
	switch ref := v.ref.(type) {
	case *object:
		if ref.class != nil {
			break // an instance leads to its parents, and so to everything
		}
		for i := range ref.writes {
			if s.finds(ref.writes[i].key, &ref.writes[i].value) {
				return true
			}
		}
	case *list:
		items := ref.current()
		for i := range items {
			if s.finds("", &items[i].value) {
				return true
			}
		}
	case *choice:
		for i := range ref.arms {
			if s.finds("", &ref.arms[i].value) {
				return true
			}
		}
	case *box:
		return s.finds("", &ref.content)
	case *template:
		arePiecesJudged := v.mayBeDocument()
		for i := 0; arePiecesJudged && i < len(ref.pieces); i++ {
			if s.finds("", &ref.pieces[i]) {
				return true
			}
		}
		if ref.isWhole && s.finds("", &ref.data) {
			return true
		}
		return s.test("", "", ref.host) || ref.premature != nil && s.test("", "", ref.premature)
	}
	return v.literal != v.at && s.test("", "", v.literal)
}

// HasKey reports whether an object was ever given a key.
func (v Value) HasKey(key string) bool {
	o := as[object](v)
	return o != nil && o.lastWrite(key) != none
}
