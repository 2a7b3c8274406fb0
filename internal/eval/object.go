package eval

import (
	"iter"
	"math"
	"slices"

	"pulumi-k8s-ls/internal/syntax"
)

// clock orders the changes of a run.
type clock int32

// container is what objects and lists share.
type container struct {
	born      clock
	bornUnder cond
	// escaped means that code out of sight may change it, and looked that such code may read it.
	escaped, looked bool
	// used means that the program has read from it, and named that it can get at it.
	used, named bool
	// isLazy means that its items are made as it is gone through. They are known only if that is done on the spot.
	isLazy bool
}

func (m *Machine) newContainer() container {
	m.now++
	return container{born: m.now, bornUnder: m.guard}
}

// object is an object, a dictionary or an instance, as the list of all that was written to it.
type object struct {
	container
	writes []write
	// latest finds the last write of each key, once there are many.
	latest map[string]int32
	// gaps lists the writes whose keys are not known.
	gaps []int32
	// tangled means that some write may undo another.
	tangled bool
	// unfinished marks a literal with a syntax error, which may be meant to hold more.
	unfinished bool
	// shuffled means that the order of the keys is not known, since one was removed or left out and then written again.
	shuffled bool
	// merged counts the first writes, which come from other objects or may give way to those, as defaults do to overrides.
	merged int32
	// mayReplaceMethods means that the program has a way to set any member of the instance.
	mayReplaceMethods bool
	// mayHideMembers means that a spread may pass over some of them.
	mayHideMembers bool
	// sources are the literals that entries were copied from.
	sources []*syntax.Node
	class   *class
	// label marks an object that the host made. Its keys are members in any language.
	label any
}

type write struct {
	key   string
	value Value
	// typedKey is the key as it was given, if the language tells that from a text.
	typedKey *Value
	// keyNode is where the key is written, and entry the Entry or the assignment.
	keyNode, entry *syntax.Node
	when           cond
	at             clock
	// previous is the position of the key's write before this one, or none.
	previous int32
	removes  bool
	// initial marks a write that is part of making the object.
	initial bool
}

const (
	none     = -1
	fewKeys  = 12
	infinity = clock(math.MaxInt32)
)

func (m *Machine) newObject(node *syntax.Node, room int) (Value, *object) {
	o := &object{container: m.newContainer(), writes: make([]write, 0, room)}
	return reference(Object, o, node), o
}

func (o *object) lastWrite(key string) int32 {
	if o.latest != nil {
		if position, known := o.latest[key]; known {
			return position
		}
		return none
	}
	for i := int32(len(o.writes)) - 1; i >= 0; i-- {
		if o.writes[i].key == key && !o.isGap(i) {
			return i
		}
	}
	return none
}

// isGap reports whether a write's key is not known. Such a write is its own previous one.
func (o *object) isGap(position int32) bool { return o.writes[position].previous == position }

// since is the guard, as far as it says more than that something exists.
func (m *Machine) since(bornUnder cond) cond {
	when := m.or(m.guard, m.raised)
	if m.implies(bornUnder, when) {
		return always
	}
	when, atoms := m.simplify(when, bornUnder)
	if atoms > maxAtoms {
		return m.atom(true)
	}
	return when
}

func (m *Machine) stamp(o *object, w *write) {
	c := &o.container
	m.noteChange(c, o)
	m.steps++
	w.when = m.and(w.when, m.since(c.bornUnder))
	w.at = c.born
	if !w.initial {
		m.now++
		w.at = m.now
		m.oldestChanged = min(m.oldestChanged, c.born)
	}
	m.enclose(c, w.value)
}

// enclose gives a value the fate of the container that it is put in.
func (m *Machine) enclose(c *container, v Value) {
	if c.escaped {
		m.escape(v)
	} else if c.looked {
		m.Look(v)
	}
}

func (m *Machine) put(o *object, w write) {
	m.stamp(o, &w)
	w.previous = o.lastWrite(w.key)
	if w.takesAway() {
		m.noteKeysBefore(o, &w)
	}
	if w.previous != none && !w.removes && int(w.previous) < len(o.writes)-1 {
		before := &o.writes[w.previous]
		mayBeLeftOut := before.when != always && before.previous == none
		o.shuffled = o.shuffled || before.removes || mayBeLeftOut
	}
	o.tangled = o.tangled || w.previous != none || w.removes || w.when != always
	o.writes = append(o.writes, w)
	switch {
	case o.latest != nil:
		o.latest[w.key] = int32(len(o.writes) - 1)
	case len(o.writes) > fewKeys:
		o.latest = make(map[string]int32, cap(o.writes))
		for i := range int32(len(o.writes)) {
			if !o.isGap(i) {
				o.latest[o.writes[i].key] = i
			}
		}
	}
}

func (w *write) takesAway() bool { return w.removes || w.value.kind == Null }

// noteKeysBefore counts each spelling of the key that a write takes away as looked up, back to the last such write.
func (m *Machine) noteKeysBefore(o *object, w *write) {
	for at := w.previous; at != none && !o.writes[at].takesAway(); at = o.writes[at].previous {
		m.trace.keys = append(m.trace.keys, o.writes[at].keyNode)
	}
}

// putGap notes that any key may have been given a part of a value that is not known.
func (m *Machine) putGap(o *object, w write) {
	position := int32(len(o.writes))
	w.previous = position
	m.stamp(o, &w)
	o.writes = append(o.writes, w)
	o.gaps = append(o.gaps, position)
	o.tangled = true
}

// standing is a write that may be in effect.
type standing struct {
	*write
	// when it is in effect, if no code out of sight has changed it.
	when cond
	// superseded means that a later statement may have replaced it, and covered that a write to an unknown key may have.
	superseded, covered bool
}

// maxRivalAtoms bounds what the conditional writes of one key may ask about. Before those, its value is not known.
const maxRivalAtoms = 12

// standingWrites lists the writes of a key that may be in effect at a time and under a guard, the latest first.
func (o *object) standingWrites(l *logic, key string, at clock, guard cond) (found []standing) {
	rest := always // where no later write is in effect
	superseded := false
	var atoms int32
	for i := o.lastWrite(key); i != none && !l.excludes(rest, guard); i = o.writes[i].previous {
		w := &o.writes[i]
		if w.at > at {
			continue
		}
		own, size := l.simplify(w.when, guard)
		if own == never {
			continue
		}
		atoms += size
		if atoms > maxRivalAtoms {
			return append(found, standing{write: &write{key: key, typedKey: w.typedKey, at: w.at}, when: l.and(rest, l.atom(true))})
		}
		when := l.and(rest, own)
		if l.excludes(when, guard) {
			continue
		}
		if !w.removes {
			covered := o.gapAfter(l, i, at, l.and(when, guard)) != nil
			found = append(found, standing{write: w, when: when, superseded: superseded, covered: covered})
		}
		rest = l.and(rest, own.not())
		superseded = superseded || !w.initial
	}
	return found
}

// gapAfter finds the last write to an unknown key that follows a position.
func (o *object) gapAfter(l *logic, position int32, at clock, guard cond) *write {
	for _, gap := range slices.Backward(o.gaps) {
		if w := &o.writes[gap]; gap > position && w.at <= at && !l.excludes(w.when, guard) {
			return w
		}
	}
	return nil
}

// keys yields each key that was ever written, in the order of their first writes.
func (o *object) keys() iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, w := range o.writes {
			if w.previous == none && !yield(w.key) {
				return
			}
		}
	}
}

func (m *Machine) isLoose(c *container) bool { return m.trace.isLoose(c) }

// valueOf is what a standing write gives now.
func (m *Machine) valueOf(o *object, s standing) Value {
	switch {
	case s.covered || m.isLoose(&o.container):
		return m.doubt(s.value)
	case s.superseded:
		return m.supersede(s.value)
	}
	return m.narrow(s.value)
}

// lookup is the value under a key, and the condition on which there is one.
func (m *Machine) lookup(o *object, key string) (Value, cond) {
	value, present := m.standingValue(o, key)
	// Another run may find another entry there, so the value is changed where it is written, and not where it is read.
	mayDiffer := o.merged > 0 && (m.frame.depth > 0 || o.gaps != nil) && o.lastWrite(key) < o.merged
	if mayDiffer && value.kind != Object && value.kind != List {
		value = value.pin()
	}
	return value, present
}

func (m *Machine) standingValue(o *object, key string) (Value, cond) {
	o.used = true
	if !o.tangled && !m.isLoose(&o.container) {
		if position := o.lastWrite(key); position != none {
			m.trace.keys = append(m.trace.keys, o.writes[position].keyNode)
			return m.narrow(o.writes[position].value), always
		}
		return Value{}, never
	}
	var arms []arm
	known, present := never, never
	for _, s := range o.standingWrites(m.logic, key, infinity, m.guard) {
		m.trace.keys = append(m.trace.keys, s.keyNode)
		arms = append(arms, arm{s.when, m.valueOf(o, s)})
		present = m.or(present, m.presence(o, s))
		known = m.or(known, s.when)
	}
	if unseen, mayBeThere := m.unseenMember(o, key); mayBeThere {
		arms = append(arms, arm{known.not(), unseen})
		isGiven := m.isMissing(unseen).not()
		hasEffect := m.or(known.not(), untouched.not())
		present = m.or(present, m.and(isGiven, hasEffect))
	}
	if arms == nil {
		return Value{}, never
	}
	return m.merge(arms...), present
}

// unseenMember is what code out of sight may have put under a key.
func (m *Machine) unseenMember(o *object, key string) (Value, bool) {
	if gap := o.gapAfter(m.logic, none, infinity, m.guard); gap != nil {
		return m.symbolMember(gap.value, key), true
	}
	if m.isLoose(&o.container) {
		return m.suspect(nil), true
	}
	return Value{}, false
}

func (m *Machine) isOpen(o *object) bool {
	return m.isLoose(&o.container) || o.class.external() != nil || o.gapAfter(m.logic, none, infinity, m.guard) != nil
}
