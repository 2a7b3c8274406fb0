package resource

import (
	"slices"

	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
)

// This file says where the source is changed to give a slot another text.

// Rewrite is the edit that gives a slot another value. There is none if that is not written in the file as it is sent.
func (p *Program) Rewrite(slot Slot, value string) []text.Edit {
	isNamedMember := slot.Value.IsEnumMember() && slot.Node != slot.Value.Literal()
	varies := slices.ContainsFunc(p.recordings, func(r *Recording) bool { return r.Varies(slot.Value) })
	if varies || slot.Value.Passed() && (slot.Value.Derived() || isNamedMember) {
		return nil
	}
	seen, _ := slot.Value.Text()
	wanted := slot.Before + value + slot.After
	if edits := p.Editor.SetEnd(slot.Node, seen, wanted); edits != nil || p.Editor.IsComputed(slot.Value.Literal()) {
		return edits
	}
	if p.isReadAtRunTime(slot) {
		return p.rewriteOrigin(slot.Value, wanted)
	}
	return p.Editor.SetString(slot.Node, wanted)
}

// isReadAtRunTime reports whether a text comes to its place through an instance, a call or a computed key, which a literal cannot stand for.
func (p *Program) isReadAtRunTime(slot Slot) bool {
	route := slot.Value.Route()
	own := slices.Index(route, slot.Node)
	return own >= 0 && slices.ContainsFunc(route[own:], func(read *syntax.Node) bool { return !p.Editor.IsFixedRead(read) })
}

// rewriteOrigin changes the literal that a text comes from, unless other code reads that too.
func (p *Program) rewriteOrigin(value eval.View, wanted string) []text.Edit {
	literal := value.Literal()
	isShared := slices.ContainsFunc(p.recordings, func(r *Recording) bool { return r.IsReadElsewhere(value) })
	if !literal.Is(syntax.String) || literal.Text != value.Written() || isShared || p.runs.HasOtherImporters {
		return nil
	}
	return p.Editor.SetString(literal, wanted)
}
