package eval

import "pulumi-k8s-ls/internal/syntax"

// escape hands a value to code out of sight, which may then change all that it holds.
func (m *Machine) escape(v Value) { m.expose(v, true, 0) }

// Look hands a value to code that may read all that it holds, and changes nothing.
func (m *Machine) Look(v Value) { m.expose(v, false, 0) }

// maxNesting bounds the walks through a value. Only a loop builds one that is deeper than a file can write it.
const maxNesting = 4000

func (m *Machine) expose(v Value, mayChange bool, depth int) {
	if depth > maxNesting {
		m.loseTrack()
		return
	}
	inner := func(part Value) { m.expose(part, mayChange, depth+1) }
	switch ref := v.ref.(type) {
	case *object:
		// An instance of a library's class, such as a component, is handed around as a parent, and not to be changed.
		if ref.class.external() == nil && ref.mark(mayChange) {
			for i := range ref.writes {
				inner(ref.writes[i].value)
			}
		}
	case *list:
		if ref.mark(mayChange) {
			for _, it := range ref.current() {
				inner(it.value)
			}
		}
	case *choice:
		for _, one := range ref.arms {
			inner(one.value)
		}
	case *module:
		m.lookAtVariablesOf(ref)
	case *box:
		m.expose(ref.content, false, depth+1)
	case *Symbol:
		if depth == 0 {
			m.noteTouched(ref, m.guard)
		} else { // what holds it is gone through only the first time
			m.noteTouched(ref, always)
		}
		if mayChange && ref.isItemOfFile() { // another loop's item is another symbol
			ref.Owner.exposed.mark(true)
		}
		if ref.exposed.mark(mayChange) {
			for _, alias := range ref.aliases {
				inner(alias)
				if mod := as[module](alias); mod != nil && mayChange {
					m.escapeVariablesOf(mod)
				}
			}
		}
	case *function:
		if mayChange {
			m.mayBeCalled(v)
			m.unsettle(ref.scope, ref.node)
		}
		if isKept := depth > 0; mayChange && isKept { // one that is handed over by itself is run on the spot
			m.escapeVariables(ref.scope, m.filledNames(ref.node))
		}
		if ref.isBound {
			inner(*ref.receiver)
		}
		if ref.isBound && mayChange {
			m.loosenComponent(*ref.receiver)
		}
	case *partial:
		inner(ref.callee)
		for _, input := range ref.given.Inputs() {
			inner(input)
		}
	default:
		if v.kind == Text {
			m.trace.readings = append(m.trace.readings, reading{from: v.at})
		}
	}
}

func (m *Machine) lookAtVariablesOf(mod *module) {
	if mod.isLookedAt || mod.scope == nil {
		return
	}
	mod.isLookedAt = true
	for _, value := range mod.scope.data() {
		m.Look(value)
	}
}

// escapeVariablesOf is for a module of which some member is changed, and it is not known which.
func (m *Machine) escapeVariablesOf(mod *module) {
	if mod.isEscaped || mod.scope == nil {
		return
	}
	mod.isEscaped = true
	for _, value := range mod.scope.data() {
		m.escape(value)
	}
}

// loosenComponent is for an instance that never escapes to a library, where its own code reaches its members by their names.
func (m *Machine) loosenComponent(v Value) {
	if o := as[object](v); o != nil && o.class.external() != nil && o.mark(true) {
		for i := range o.writes {
			m.escape(o.writes[i].value)
		}
	}
}

// loosenIfWritten takes the expression that gives all of an instance's members, through which they may then be set.
func (m *Machine) loosenIfWritten(instance Value, members *syntax.Node) {
	if members == nil || !members.Parent.IsOneOf(syntax.Member, syntax.Assign) {
		return
	}
	m.loosenComponent(instance)
	if o := as[object](instance); o != nil {
		o.mayReplaceMethods = true
	}
}

// mark reports whether the container was not yet exposed that far.
func (c *container) mark(mayChange bool) bool {
	isNew := !c.looked || mayChange && !c.escaped
	c.looked = true
	c.escaped = c.escaped || mayChange
	return isNew
}

// isLoose reports whether code that was not followed may change a container.
func (t *Trace) isLoose(c *container) bool {
	if c.escaped || !c.named {
		return c.escaped
	}
	return c.isLazy || len(t.lost) > 0 && t.isLost(c.born)
}

// markReachable notes that the program can get at a value, which it cannot at one that is only written into a call.
func (v Value) markReachable() Value {
	switch ref := v.ref.(type) {
	case *object:
		ref.named = true
	case *list:
		ref.named = true
	case *choice:
		for _, one := range ref.arms {
			one.value.markReachable()
		}
	}
	return v
}
