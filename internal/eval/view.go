package eval

import (
	"iter"
	"slices"
	"sort"

	"pulumi-k8s-ls/internal/syntax"
)

// View shows a value as it was at some point of a run, in the light of all that came after.
// The zero View shows one that is absent.
type View struct {
	value  Value
	moment *moment
	// when is the condition on which the value is there, beyond that on which the point is reached.
	when cond
	// doubted means that something may have changed the value.
	doubted bool
}

type moment struct {
	trace *Trace
	at    clock
	guard cond
}

// View shows a value as it is now.
func (m *Machine) View(v Value) View {
	m.now++
	return View{value: v, moment: &moment{m.trace, m.now, m.guard}}.plain()
}

// Finally shows a value as the run leaves it.
func (m *Machine) Finally(v Value) View {
	return View{value: v, moment: &moment{m.trace, infinity, m.guard}}.plain()
}

// plain shows the content of a box, and nothing of an instance whose class is known only in part.
func (v View) plain() View {
	if boxed := as[box](v.value); boxed != nil {
		v.value = inherit(boxed.content, v.value)
	}
	// A base out of sight, such as the class of dictionaries, may hold what the instance is sent as.
	if o := as[object](v.value); o != nil && o.label == nil && o.class.external() != nil {
		v.value = Value{at: v.value.at, literal: v.value.literal}
	}
	return v
}

func (v View) inner(value Value, when cond, doubted bool) View {
	return View{
		value:   inherit(value, v.value),
		moment:  v.moment,
		when:    v.logic().and(v.when, when),
		doubted: v.doubted || doubted,
	}.plain()
}

func (v View) logic() *logic { return v.moment.trace.logic }

// reached is the condition on which the value is there.
func (v View) reached() cond { return v.logic().and(v.moment.guard, v.when) }

// assumed is the view's point, with nothing changed by code out of sight, unless it is only reached otherwise.
func (v View) assumed() cond {
	if both := v.logic().and(v.moment.guard, untouched); both != never {
		return both
	}
	return v.moment.guard
}

func (v View) isPossible() bool {
	return v.when == always || !v.logic().excludes(v.moment.guard, v.when)
}

// isStandIn reports whether the value only stands for what code out of sight may have made of another.
func (v View) isStandIn() bool {
	return v.Kind() == Unknown && v.logic().excludes(v.assumed(), v.when)
}

// Exists is false for the zero View.
func (v View) Exists() bool { return v.moment != nil }

// Kind says what the value is.
func (v View) Kind() Kind { return v.value.kind }

// Symbol is what stands for a value that is not known, or nil.
func (v View) Symbol() *Symbol { return v.value.Symbol() }

// Label is what the host marked an object with, or nil.
func (v View) Label() any {
	if o := as[object](v.value); o != nil {
		return o.label
	}
	return nil
}

// Identity is the same for the views that show one object, list, function or symbol in one state.
func (v View) Identity() any {
	type state struct {
		ref     any
		changes int
	}
	var changes int
	switch ref := v.value.ref.(type) {
	case *object:
		changes = sort.Search(len(ref.writes), func(i int) bool { return ref.writes[i].at > v.moment.at })
	case *list:
		changes = sort.Search(len(ref.states), func(i int) bool { return ref.states[i].at > v.moment.at })
	}
	return state{v.value.ref, changes}
}

// At is where a user would change the value. It is nil for one that is written nowhere.
func (v View) At() *syntax.Node { return v.value.at }

// Literal is the expression that made the value.
func (v View) Literal() *syntax.Node { return v.value.literal }

// Passed reports whether the value was chosen away from the code that uses it: as an argument, a result or an element.
func (v View) Passed() bool { return v.value.pinned }

// Derived reports whether the value was made from what stands at its place, and is not that itself.
func (v View) Derived() bool { return v.value.derived }

// Route lists the places through which a text came, the last first.
func (v View) Route() []*syntax.Node {
	var places []*syntax.Node
	for s := v.value.trail; s != nil; s = s.earlier {
		places = append(places, s.reader)
	}
	return places
}

// Text is the value, if it is a text that is known.
func (v View) Text() (string, bool) {
	if !v.value.isKnownText() {
		return "", false
	}
	return v.value.text, true
}

// Written is a number or a boolean as it is written, or a text that is known.
func (v View) Written() string { return v.value.text }

// Arms yields each value that the view may have.
func (v View) Arms() iter.Seq[View] {
	return func(yield func(View) bool) {
		if v.Exists() {
			v.arms(yield)
		}
	}
}

// AnyArm reports whether a test holds for some value that the view may have.
func (v View) AnyArm(test func(View) bool) bool {
	for arm := range v.Arms() {
		if test(arm) {
			return true
		}
	}
	return false
}

func (v View) arms(yield func(View) bool) bool {
	if v.value.kind != OneOf {
		return yield(v)
	}
	var possible []View
	for _, one := range as[choice](v.value).arms {
		if inner := v.inner(one.value, one.when, false); inner.isPossible() {
			possible = append(possible, inner)
		}
	}
	if slices.ContainsFunc(possible, func(inner View) bool { return !inner.isStandIn() && inner.Unsure() }) {
		possible = slices.DeleteFunc(possible, View.isStandIn) // that one says all there is to say
	}
	return !slices.ContainsFunc(possible, func(inner View) bool { return !inner.arms(yield) })
}

// Only is the one value that the view has. It is unknown if there are several.
func (v View) Only() View {
	if v.value.kind != OneOf {
		return v
	}
	arms := slices.Collect(v.Arms())
	if len(arms) == 1 {
		return arms[0]
	}
	v.value = Value{}
	return v
}

func (v View) isLoose(c *container) bool { return v.moment.trace.isLoose(c) }

// Escaped reports whether an object or a list was handed to code out of sight.
func (v View) Escaped() bool {
	if l := as[list](v.value); l != nil {
		return l.escaped
	}
	o := as[object](v.value)
	return o != nil && o.escaped
}

// IsChangedList reports whether a list is changed at any time after it is made.
func (v View) IsChangedList() bool {
	l := as[list](v.value)
	return l != nil && len(l.states) > 1
}

// IsChangedObject reports whether an object is written to at any time after it is made.
func (v View) IsChangedObject() bool {
	o := as[object](v.value)
	return o != nil && slices.ContainsFunc(o.writes, func(w write) bool { return !w.initial })
}

// IsEnumMember reports whether the value is a member of one of the program's enumerations, which a plain text is not.
func (v View) IsEnumMember() bool {
	return as[enumMember](v.value) != nil || v.value.literal != nil && v.value.literal.Enclosing(syntax.Object).Has(syntax.Namespace)
}

// Used reports whether any code has read from an object.
func (v View) Used() bool {
	o := as[object](v.value)
	return o != nil && (o.used || o.looked)
}

// IsData reports whether a value is a list, or an object that is no instance of a class.
func (v View) IsData() bool { return v.Kind() == List || v.Kind() == Object && !v.value.isInstance() }

// IsTuple reports whether a value is a list that cannot be added to.
func (v View) IsTuple() bool { return v.value.isTuple() }

// IsUndefined tells the null that stands for no value at all.
func (v View) IsUndefined() bool { return v.value.isUndefined() }
