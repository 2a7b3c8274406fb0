package eval

import (
	"fmt"
	"math"
	"strconv"

	"pulumi-k8s-ls/internal/syntax"
)

// entryKey is what an object keeps a key's entry under. Where a number, a member of an enumeration and a text
// are different keys although they are written alike, the first two get a mark that no text has.
func (m *Machine) entryKey(key Value) (name string, known bool) {
	const mark = "\x00"
	name, known = key.key()
	switch {
	case !known || m.semantics.KeysAreMembers:
		return name, known
	case key.isPlainMember():
		return fmt.Sprintf("%s%p %s", mark, as[enumMember](key).class, name), true
	case key.kind == Bool && key.text == "true":
		return mark + "1", true
	case key.kind == Bool:
		return mark + "0", true
	case key.kind == Number:
		return mark + name, true
	}
	return name, true
}

// key is the value as the name of a member.
func (v Value) key() (string, bool) {
	if v.kind != Number {
		return v.text, v.isKnownText() || v.kind == Bool
	}
	number, known := v.number()
	const exact = 1 << 53
	return strconv.FormatFloat(number, 'f', -1, 64), known && math.Abs(number) < exact
}

// positionOf reads a key as a place in a list. Where keys are members, the text of a number is one too.
func (m *Machine) positionOf(key Value) (position int, isPosition bool) {
	if key.isKnownText() && m.semantics.KeysAreMembers {
		position, err := strconv.Atoi(key.text)
		return position, err == nil && strconv.Itoa(position) == key.text
	}
	return key.integer()
}

// putComputed writes under a key that is a value.
func (m *Machine) putComputed(o *object, key Value, w write) {
	m.forEach(key, func(key Value) {
		name, known := m.entryKey(key)
		if !known {
			hidden := m.suspect(nil, w.value)
			hidden.Symbol().premature = prematureIn(w.value)
			m.putGap(o, write{value: hidden, initial: w.initial, removes: w.removes})
			return
		}
		named := w
		named.key = name
		if w.keyNode == nil || key.pinned {
			named.keyNode = key.at
		}
		if key.derived {
			named.keyNode = nil
		}
		if isText := key.kind == Text && as[enumMember](key) == nil; !isText && !m.semantics.KeysAreMembers {
			given := key
			named.typedKey = &given
		}
		m.put(o, named)
	})
}

// keyValue is the key as the program gets it back.
func (w *write) keyValue() Value {
	key := scalar(Text, w.key, w.keyNode).pin()
	if w.typedKey != nil {
		key.kind, key.text, key.ref = w.typedKey.kind, w.typedKey.text, w.typedKey.ref
	}
	key.derived = !w.keyNode.IsOneOf(syntax.String, syntax.Word)
	return key
}

// keyText is the key as it is sent.
func (w *write) keyText() string {
	if w.typedKey != nil {
		return w.typedKey.text
	}
	return w.key
}
