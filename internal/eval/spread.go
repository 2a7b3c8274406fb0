package eval

import (
	"slices"

	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/syntax"
)

// spread writes all that one value holds into an object.
func (m *Machine) spread(into *object, source Value, initial bool) {
	m.forEach(source, func(from Value) {
		if mod := as[module](from); mod.hasOnlyExportsObject() {
			from = mod.given
		}
		switch from.kind {
		case Object:
			if !m.spreadsItsMembers(as[object](from)) {
				m.putGap(into, write{value: m.suspect(from.at, from), initial: initial})
				return
			}
			m.copyEntries(into, from, initial, same)
		case List:
			m.spreadList(into, from, initial)
		case Unknown, Boxed, moduleKind, classKind:
			if m.isFoundFalse(from) { // as the first part of `...(flag && {})` is
				return
			}
			if from.Symbol() == nil {
				from = m.suspect(from.at, from)
			}
			m.putGap(into, write{value: from, initial: initial})
		}
	})
	into.merged = int32(len(into.writes))
}

// takeKeywords makes entries of a call's keywords, which are merged from others only if the call spreads some.
func (m *Machine) takeKeywords(into *object, call *Call) {
	if keywords := as[object](call.Keywords); keywords != nil {
		merged := into.merged
		m.spread(into, call.Keywords, true)
		if keywords.merged == 0 {
			into.merged = merged
		}
	}
}

// spreadsItsMembers is false for an instance whose class says what its entries are.
func (m *Machine) spreadsItsMembers(o *object) bool {
	return o.class == nil || m.semantics.KeysAreMembers || o.class.nature == lang.Model
}

// spreadList takes a list for pairs, unless its positions are its members.
func (m *Machine) spreadList(into *object, source Value, initial bool) {
	if !m.semantics.KeysAreMembers {
		m.putPairs(into, source, initial)
		if mayLackColon := source.literal.Has(syntax.Unordered); mayLackColon && len(into.sources) < maxSources {
			into.sources = append(into.sources, source.literal)
		}
	} else if len(m.items(source)) > 0 {
		m.putGap(into, write{value: m.suspect(nil, source), initial: initial})
	}
}

// maxSources bounds the literals that an object remembers its entries from.
const maxSources = 24

func (m *Machine) copyEntries(into *object, source Value, initial bool, convert func(Value) Value) {
	from := as[object](source)
	if from == into {
		return
	}
	if len(into.sources) < maxSources {
		into.sources = append(append(into.sources, source.literal), from.sources[:min(len(from.sources), maxSources)]...)
	}
	into.unfinished = into.unfinished || from.unfinished
	into.shuffled = into.shuffled || from.shuffled
	from.used = true
	if m.isOpen(from) {
		m.putGap(into, write{value: m.unseenRest(source), initial: initial})
	}
	for key := range from.keys() {
		if m.spent() {
			m.putGap(into, write{value: m.suspect(nil, source), initial: initial})
			return
		}
		for _, s := range slices.Backward(from.standingWrites(m.logic, key, infinity, m.guard)) {
			copied := write{key: key, typedKey: s.typedKey, keyNode: s.keyNode, entry: s.entry, initial: initial}
			copied.value = inherit(convert(m.valueOf(from, s).markReachable()), source)
			copied.when = m.presence(from, s)
			m.put(into, copied)
		}
	}
}

// presence is the condition on which a standing write's key is there. Code out of sight may have removed it.
func (m *Machine) presence(o *object, s standing) cond {
	if m.isLoose(&o.container) || s.covered && o.isRemovedOutOfSight(s) {
		return m.and(s.when, untouched)
	}
	return s.when
}

// unseenRest stands for the entries of an open object that were not seen.
func (m *Machine) unseenRest(source Value) Value {
	if from := as[object](source); len(from.gaps) == 1 && !from.shuffled && !m.isLoose(&from.container) {
		return from.writes[from.gaps[0]].value
	}
	return m.suspect(nil, source)
}

func (m *Machine) putPairs(into *object, pairs Value, initial bool) {
	for _, one := range m.items(pairs) {
		m.under(one.when, func() {
			key, value := m.index(one.value, 0), m.index(one.value, 1)
			m.putComputed(into, key, write{value: value, initial: initial})
		})
	}
}
