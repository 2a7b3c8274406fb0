package rules

import (
	"fmt"
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/spelling"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
)

// This file adds fixes to a finding.

// plan adds fixes that wait until somebody asks. It does nothing for a finding that was not reported.
func (f *Finding) plan(fixes func() []Fix) {
	if f != nil {
		f.fixes = append(f.fixes, fixes)
	}
}

// offer adds one fix.
func (f *Finding) offer(title string, assess func() risk, edits func() []text.Edit) {
	f.plan(func() []Fix { return []Fix{assess().fix(title, edits())} })
}

// offerValue adds the fix that gives a slot another value.
func (p *pass) offerValue(finding *Finding, slot resource.Slot, value string, assess func() risk) {
	finding.plan(func() []Fix { return []Fix{p.valueFix(finding, slot, value, assess)} })
}

func (p *pass) valueFix(finding *Finding, slot resource.Slot, value string, assess func() risk) Fix {
	title := fmt.Sprintf("Change to %q", slot.Before+value+slot.After)
	return p.withReaders(assess(), finding, slot).fix(title, p.rewriteFor(finding.rule, slot, value))
}

// offerRemoval adds the fix that drops a slot's entry, unless others use the object that holds it.
func (p *pass) offerRemoval(finding *Finding, slot resource.Slot, assess func() risk) {
	entry := slot.Entry
	isRemovable := slot.InPlace() && !slot.Conditional && p.Editor.Editable(entry)
	if isRemovable && !p.AreOwnKeywords(entry.Parent) {
		finding.offer("Remove "+entry.Text, assess, func() []text.Edit { return p.unlessShared(entry, p.Editor.Remove(entry)) })
	}
}

// unlessShared drops the edits to an entry of an object that others use too.
func (p *pass) unlessShared(entry *syntax.Node, edits []text.Edit) []text.Edit {
	if entry != nil && p.Editor.Shared(entry) {
		return nil
	}
	return edits
}

// offerRename adds the fix that gives an entry of an object another key.
func (p *pass) offerRename(finding *Finding, owner *resource.Part, written, entry *syntax.Node, key string) {
	isField := owner.Schema != nil && owner.Schema.Fields[key] != nil
	finding.offer(renameTitle(key), p.rekeying(owner, entry, key), func() []text.Edit {
		isNoKeyword := written.Parent.Has(syntax.Keywords) && strings.ContainsAny(key, "./-")
		isAskedFor := owner.Value.Escaped() && p.HasAsArgument(written.Text)
		if isNoKeyword || isAskedFor || hasEarlierRival(owner, written, key) || !p.mayReplaceKey(finding.rule, written, key) {
			return nil
		}
		return p.Editor.Rename(written, key, p.Editor.MannerAt(written, isField && owner.Translated))
	})
}

// hasEarlierRival reports whether another key before one may be renamed to the same name, which would then be there twice.
func hasEarlierRival(owner *resource.Part, written *syntax.Node, name string) bool {
	all := owner.Fields.All
	own := slices.IndexFunc(all, func(field eval.Field) bool { return field.KeyNode == written })
	return own > 0 && slices.ContainsFunc(all[:own], func(other eval.Field) bool {
		return other.Key != all[own].Key && mayBeRenamed(owner, other.Key, name)
	})
}

func mayBeRenamed(owner *resource.Part, key, name string) bool {
	if owner.Schema == nil || owner.IsMap() {
		return meantKey(key) == name || strings.TrimSpace(key) == name
	}
	isNear := spelling.IsNear(text.Shorten(key), name, spelling.Loose) || spelling.IsSlip(key, name)
	return isNear && owner.Schema.Fields[owner.FieldName(key)] == nil && !strings.Contains(key, ".")
}

func renameTitle(key string) string { return fmt.Sprintf("Rename to %q", key) }
