package resource

import (
	"slices"

	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
)

// This file says where the source is changed to give a slot another text.

// Rewrite is the edit that gives a slot another value. There is none if that is not written in the file as it is sent.
func (p *Program) Rewrite(slot Slot, value string) []text.Edit {
	isNamedMember := slot.Value.IsEnumMember() && slot.Node != slot.Value.Literal()
	varies := slices.ContainsFunc(p.recordings, func(r *Recording) bool { return r.Varies(slot.Value) })
	isMadeFromArgument := slot.Value.Passed() && (slot.Value.Derived() || isNamedMember)
	seen, _ := slot.Value.Text()
	wanted := slot.Before + value + slot.After
	if varies || isMadeFromArgument || slot.Node.IsKey() && !p.mayBecomeKey(slot.Node, wanted) {
		return nil
	}
	if edits := p.Editor.SetEnd(slot.Node, seen, wanted); edits != nil || p.Editor.IsComputed(slot.Value.Literal()) {
		return edits
	}
	isLookup := slot.Node.Is(syntax.Member) || slot.Node.Is(syntax.Call) && slot.Node != slot.Value.Literal()
	if isLookup && slot.Node.MayHaveEffect() {
		return nil
	}
	return p.Editor.SetString(slot.Node, wanted)
}

// mayBecomeKey reports whether a key that is sent as a value can be given another text.
func (p *Program) mayBecomeKey(key *syntax.Node, wanted string) bool {
	object := key.Parent.Parent
	return !p.LooksUp(key) && !object.Has(syntax.Keywords) && object.Keyword(wanted) == nil
}

// HidesOthers is the warning that is due where a rewrite puts a literal in the place of what is read at run time.
const HidesOthers = "a subclass or another key may give another value, which then no longer gets here"

// IsReadAtRunTime reports whether a text comes to its place through an instance, a call's result or a computed key.
func (p *Program) IsReadAtRunTime(slot Slot) bool {
	route := slot.Value.Route()
	own := slices.Index(route, slot.Node)
	return own >= 0 && slices.ContainsFunc(route[own:], func(read *syntax.Node) bool { return !p.Editor.IsFixedRead(read) })
}
