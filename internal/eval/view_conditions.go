package eval

// This file says on what conditions a view has its value.

// Unsure reports whether code that was not followed may change the value, or keep it from being used.
func (v View) Unsure() bool {
	if v.doubted || !v.Exists() {
		return v.doubted
	}
	trace, l := v.moment.trace, v.logic()
	switch {
	case trace.isChecked(&v.value):
		return true
	case v.when != always && trace.standIns[v.value.literal] && !v.isThereWheneverReached():
		return true
	case l.isSuspect(v.moment.guard):
		return v.value.pinned || !v.isThereWheneverReached()
	}
	return v.when != always && l.isSuspect(v.reached())
}

func (v View) isThereWheneverReached() bool {
	return v.when == always || v.logic().implies(v.moment.guard, v.when)
}

// Conditional reports whether the value is only one of several. That code out of sight may change it does not count.
func (v View) Conditional() bool {
	if v.when == always {
		return false
	}
	if isThereIfUntouched := v.logic().implies(v.assumed(), v.when); !isThereIfUntouched {
		return true
	}
	return !v.Unsure() && !v.isThereWheneverReached()
}

// GoesWith reports whether two values of one point are surely there together in some run. If each hangs on
// a condition of its own, nothing says that they ever are.
func (v View) GoesWith(other View) bool {
	if !v.Exists() || !other.Exists() || other.when == always || v.when == always {
		return true
	}
	l := v.logic()
	mine, theirs := l.and(v.assumed(), v.when), l.and(v.assumed(), other.when)
	related := l.implies(mine, theirs) || l.implies(theirs, mine)
	return related && !l.excludes(mine, theirs)
}

// Implies reports whether another value of the same point is there whenever this one is, at whatever depth each lies.
func (v View) Implies(other View) bool {
	l := v.logic()
	return l.implies(l.and(v.assumed(), v.when), other.reached())
}

// Accompanies is GoesWith for two values at any depth.
func (v View) Accompanies(other View) bool {
	return v.Implies(other) || other.Implies(v)
}

// Excludes reports whether two values are never there together.
func (v View) Excludes(other View) bool {
	if !v.Exists() || !other.Exists() || v.moment.trace != other.moment.trace {
		return false
	}
	return v.logic().excludes(v.reached(), other.reached())
}

// Needs reports whether a value is only there in runs that have another, at whatever points the two are.
func (v View) Needs(other View) bool {
	isSameRun := v.Exists() && other.Exists() && v.moment.trace == other.moment.trace
	return isSameRun && v.logic().implies(v.reached(), other.reached())
}

// StandsIfGiven reports whether a value that is not known is the one in effect whenever it is neither missing nor empty,
// as the first part of `a ?? b` is.
func (v View) StandsIfGiven() bool {
	l, given := v.logic(), v.assumed()
	for symbol := v.Symbol(); symbol != nil; symbol = symbol.Owner {
		if isTrue, isAsked := symbol.tests.get(isTruthy); isAsked {
			given = l.and(given, isTrue)
		}
		if isMissing, isAsked := symbol.tests.get(isNull); isAsked {
			given = l.and(given, isMissing.not())
		}
	}
	return l.implies(given, v.when)
}

// MayBeMissing reports whether some arm is null, or is not known and has passed no test for that.
func (v View) MayBeMissing() bool {
	return v.AnyArm(func(arm View) bool { return arm.Kind() == Null || arm.Kind() == Unknown && !arm.isGiven() })
}

func (v View) isGiven() bool {
	symbol := v.Symbol()
	if symbol == nil {
		return false
	}
	isTrue, isAsked := symbol.tests.get(isTruthy)
	isMissing, isCompared := symbol.tests.get(isNull)
	wasFoundTrue := isAsked && v.logic().implies(v.reached(), isTrue)
	wasFoundThere := isCompared && v.logic().excludes(v.reached(), isMissing)
	return symbol.IsGiven || wasFoundTrue || wasFoundThere
}

// MayNeverBeReached reports whether the view's point hangs on something that the program decides by means that are not followed.
func (v View) MayNeverBeReached() bool { return v.logic().isSuspect(v.moment.guard) }

// IsLost reports whether code that was cut short has left all that was made at the view's point unsure.
func (v View) IsLost() bool { return v.moment.trace.isLost(v.moment.at) }

// IsAlwaysThere reports whether every run has the value.
func (v View) IsAlwaysThere() bool { return !v.Exists() || v.reached() == always }

// FollowsOneTest reports whether a single test of the program's decides that the value is there, and no other that its point is reached.
// Two tests may be related in ways that are not seen, so that no run passes both.
func (v View) FollowsOneTest() bool {
	trace, l := v.moment.trace, v.logic()
	return trace.forks[min(v.when, v.when.not())] && l.implies(l.and(v.when, l.and(trace.turns, untouched)), v.moment.guard)
}

// Given shows an object's entries in just those runs that have a value, which lies somewhere in it.
func (f Fields) Given(value View) Fields {
	all := make([]Field, 0, len(f.All))
	for _, field := range f.All {
		if point := field.Value.moment; point != nil {
			field.Value.moment = &moment{point.trace, point.at, value.logic().and(point.guard, value.reached())}
		}
		if !field.Exists() || field.Value.isPossible() {
			all = append(all, field)
		}
	}
	f.All = all
	return f
}
