package resource

import (
	"cmp"
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/syntax"
)

// Slot is a string that a fix may rewrite, such as the apiVersion, the kind or the group at a site.
type Slot struct {
	// Node is where a user would change the value. It is nil if the value is absent or only implied.
	Node *syntax.Node
	// Entry is the entry through which the value reaches the site, if there is one.
	Entry *syntax.Node
	Value eval.View
	Text  string
	Known bool
	// Conditional marks one of several values, and Unsure one that code out of sight may change.
	Conditional, Unsure bool
	// Away means that the value was chosen by a caller, or in a table, and not where the site is.
	Away bool
	// Before and After are the rest of the string, where it holds more than this value.
	Before, After string
}

// InPlace reports whether the value is written in its entry.
func (s Slot) InPlace() bool { return s.Entry.Is(syntax.Entry) && s.Entry.Holds(s.Node) }

// SlotOf describes one arm of a value.
func SlotOf(value eval.View, entry *syntax.Node) Slot {
	slot := Slot{Node: value.At(), Entry: entry, Value: value, Conditional: value.Conditional(), Unsure: value.Unsure()}
	if slot.Node == nil && entry != nil {
		slot.Node = cmp.Or(entry.Value, entry)
	}
	slot.Text, slot.Known = value.Text()
	slot.Known = slot.Known && slot.Node != nil
	slot.Away = value.Passed() && !slot.Conditional && !entry.Holds(slot.Node)
	return slot
}

var absent = []Slot{{}}

// slotsOf reads the values under any of some spellings of a key, with one slot for each arm. None gives one empty slot.
func slotsOf(fields eval.Fields, keys ...string) []Slot {
	var slots []Slot
	for i := range fields.All {
		if field := &fields.All[i]; slices.Contains(keys, field.Key) {
			for arm := range field.Value.Arms() {
				slots = append(slots, SlotOf(arm, field.Entry))
			}
		}
	}
	if slots == nil {
		return absent
	}
	return slots
}

// combine pairs the arms of two values that go together. An arm that goes with none stands alone.
func combine(first, second []Slot, visit func(a, b Slot)) {
	paired := make([]bool, len(second))
	for _, a := range first {
		alone := true
		for i, b := range second {
			if a.Value.GoesWith(b.Value) {
				alone, paired[i] = false, true
				visit(a, b)
			}
		}
		if alone {
			visit(a, Slot{Conditional: true})
		}
	}
	for i, b := range second {
		if !paired[i] {
			visit(Slot{Conditional: true}, b)
		}
	}
}

// unlessPattern forgets a value that something else fills in or matches against.
func (s Slot) unlessPattern() Slot {
	s.Known = s.Known && !strings.ContainsAny(s.Text, "*?{}$<>%|")
	return s
}
