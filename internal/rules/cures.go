package rules

import (
	"fmt"
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/migrate"
	"pulumi-k8s-ls/internal/sites"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
)

// This file holds the fixes that correct an apiVersion or a kind.

func (p *pass) offerCures(finding *Finding, site *sites.Site, found verdict) {
	const most = 3
	for _, kind := range found.Cures[:min(most, len(found.Cures))] {
		if !cannotSend(site, kind) {
			finding.plan(func() []Fix { return p.correction(site, found, kind) })
		}
	}
}

// correction gives a site the names of a kind. There is none if that would harm another site or a running object.
func (p *pass) correction(site *sites.Site, found verdict, kind *index.Kind) []Fix {
	title, slots := renames(site, kind)
	var nodes []*syntax.Node
	var edits []text.Edit
	for _, slot := range slots {
		written := p.File.SetString(slot.Node, slot.Before+slot.Text+slot.After)
		if written == nil {
			return nil
		}
		nodes, edits = append(nodes, slot.Node), append(edits, written...)
	}
	live, possible := p.planner.Retype(site, kind, p.mayRun, nodes...)
	if !possible || slots == nil {
		return nil
	}
	assessed := risk{warnings: live.Warnings}
	switch {
	case site.Role == sites.Reference:
		assessed = p.changing(site.Part, keyOf(slots[0]))()
	case live.Safe && live.Edits == nil:
		assessed = p.correctingIn(site, nodes[0], len(slots) == 1 && isSureCure(site, found))()
	}
	return []Fix{assessed.fix(title, append(edits, live.Edits...))}
}

// renames lists the slots that must change for a site to name a kind, with their new texts.
// It lists none if one of them is not the site's own to change.
func renames(site *sites.Site, kind *index.Kind) (title string, slots []sites.Slot) {
	apiVersion, name := site.APIVersion, site.Kind
	newVersion, newKind := kind.APIVersion != apiVersion.Text, name.Known && kind.Kind != name.Text
	apiVersion.Text, name.Text = kind.APIVersion, kind.Kind
	var changed sites.Slot
	switch {
	case newVersion && !ownedBy(site, apiVersion), (newKind || !newVersion) && !ownedBy(site, name):
		return "", nil
	case newVersion && newKind && site.Role == sites.Lookup:
		changed = sites.Slot{Node: site.Node, Text: kind.APIVersion + "/" + kind.Kind}
	case newVersion && newKind:
		return "Change to " + kind.String(), []sites.Slot{apiVersion, name}
	case newVersion:
		changed = apiVersion
	default:
		changed = name
	}
	return fmt.Sprintf("Change to %q", changed.Before+changed.Text+changed.After), []sites.Slot{changed}
}

// isSureCure reports whether the first cure is the only one, for an object that a cluster refuses.
func isSureCure(site *sites.Site, found verdict) bool {
	isSent := site.Role == sites.Manifest || site.Role == sites.Custom
	other := site.Kind
	if blamed(site, found).Node == other.Node {
		other = site.APIVersion
	}
	return isSent && found.Exact && !other.Conditional
}

// ownedBy reports whether a slot can change for one site's sake: it is not in a shared object that
// others complete with names of their own.
func ownedBy(site *sites.Site, slot sites.Slot) bool {
	if slot.Entry == nil {
		return slot.Node != nil
	}
	a, b := site.APIVersion.Entry, site.Kind.Entry
	return a != nil && b != nil && a.Parent == b.Parent || slot.Entry.Parent == site.Fields.Object || !syntax.Shared(slot.Entry)
}

// mayRun reports whether a stack may hold an object under the names that a site has now. A CRD drops versions,
// and the catalogue may simply lack a name.
func (p *pass) mayRun(site *sites.Site) bool {
	pair, _ := site.Pair()
	if !p.mayExistElsewhere(pair) {
		return false
	}
	return len(p.Index.Versions(pair.Group(), pair.Kind)) > 0 || p.judge(site).Guess
}

// mayExistElsewhere reports whether some CRD can have defined a pair. None can beside a kind that differs only in case.
func (p *pass) mayExistElsewhere(pair index.Pair) bool {
	group := pair.Group()
	if !index.WellFormed(pair.APIVersion) || !index.IsVersion(pair.Version()) || !strings.Contains(group, ".") {
		return false
	}
	isTwin := func(kind *index.Kind) bool { return kind.Kind != pair.Kind && strings.EqualFold(kind.Kind, pair.Kind) }
	return !p.Index.IsBuiltInGroup(group) && !slices.ContainsFunc(p.Index.Group(group), isTwin)
}

// obstacle ends a message with what must be done by hand before a site's names can change.
func (p *pass) obstacle(site *sites.Site, found verdict) string {
	pair, known := site.Pair()
	if !known || len(found.Cures) == 0 || !p.mayRun(site) {
		return ""
	}
	steps := p.planner.Obstacle(migrate.Step{Site: site, From: &index.Kind{Pair: pair}, To: found.Cures[0]})
	if steps == "" {
		return ""
	}
	return " (if it is deployed: " + steps + ")"
}
