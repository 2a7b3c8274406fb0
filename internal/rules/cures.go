package rules

import (
	"fmt"
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/migrate"
	"pulumi-k8s-ls/internal/naming"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
)

// This file holds the fixes that correct an apiVersion or a kind.

func (p *pass) offerCures(finding *Finding, site resource.Site, found verdict) {
	const most = 3
	for _, kind := range found.Cures[:min(most, len(found.Cures))] {
		if !cannotSend(site, kind) {
			finding.plan(func() []Fix { return p.correction(finding, site, found, kind) })
		}
	}
}

// correction gives a site the names of a kind. There is none if that would harm another site or a running object.
func (p *pass) correction(finding *Finding, site resource.Site, found verdict, kind *index.Kind) []Fix {
	title, slots := p.renames(site, kind)
	var nodes []*syntax.Node
	var edits []text.Edit
	for _, slot := range slots {
		written := p.Rewrite(slot, slot.Text)
		if written == nil || p.suitsAnother(site, slot.Node) || p.NamesOthers(slot.Node, []*resource.Resource{resourceOf(site)}) {
			return nil
		}
		nodes, edits = append(nodes, slot.Node), append(edits, written...)
	}
	live, possible := p.planner.Retype(site, kind, p.mayRun, nodes...)
	if !possible || slots == nil {
		return nil
	}
	assessed := risk{warnings: live.Warnings}
	switch reference, isReference := site.(*resource.Reference); {
	case isReference:
		assessed = p.changing(reference.Part, keyOf(slots[0]))()
	case live.IsSafe() && live.Edits == nil:
		assessed = p.correcting(resourceOf(site), slots[0].Value, len(slots) == 1 && isSureCure(site, found))()
	}
	if r, isResource := site.(*resource.Resource); isResource && r.IsPatched {
		assessed.warn("a kustomization may look for the object under its old names")
	}
	return []Fix{p.withReaders(assessed, finding, slots[0]).fix(title, append(edits, live.Edits...))}
}

// suitsAnother reports whether some site takes a name from a node, and has no fault in its names.
func (p *pass) suitsAnother(site resource.Site, node *syntax.Node) bool {
	return slices.ContainsFunc(p.planner.SitesNamedBy(site, node), func(user resource.Site) bool {
		return user != site && p.judgeAsSent(user).Fault == naming.None
	})
}

// renames lists the slots that must change for a site to name a kind, with their new texts.
// It lists none if one of them is not the site's own to change.
func (p *pass) renames(site resource.Site, kind *index.Kind) (title string, slots []resource.Slot) {
	apiVersion, name := site.Named().APIVersion, site.Named().Kind
	newVersion, newKind := kind.APIVersion != apiVersion.Text, name.Known && kind.Kind != name.Text
	apiVersion.Text, name.Text = kind.APIVersion, kind.Kind
	changesKind := newKind || !newVersion
	var changed resource.Slot
	switch {
	case newVersion && !p.ownedBy(site.Named(), apiVersion), changesKind && !p.ownedBy(site.Named(), name):
		return "", nil
	case newVersion && newKind && resource.Is[*resource.Lookup](site):
		changed = resource.Slot{Node: name.Node, Value: name.Value, Text: kind.APIVersion + "/" + kind.Kind}
	case newVersion && newKind:
		return "Change to " + kind.String(), []resource.Slot{apiVersion, name}
	case newVersion:
		changed = apiVersion
	default:
		changed = name
	}
	return fmt.Sprintf("Change to %q", changed.Before+changed.Text+changed.After), []resource.Slot{changed}
}

// isSureCure reports whether the first cure is the only one, for an object that a cluster refuses.
func isSureCure(site resource.Site, found verdict) bool {
	names := site.Named()
	other := names.Kind
	if blamed(site, found).Node == other.Node {
		other = names.APIVersion
	}
	return resource.Is[*resource.Resource](site) && found.Exact && !other.Conditional
}

// ownedBy reports whether a slot can change for one site's sake: it is not in a shared object or a helper that
// others complete with names of their own.
func (p *pass) ownedBy(names *resource.Names, slot resource.Slot) bool {
	isInHelper := !slot.Away && (names.APIVersion.Away || names.Kind.Away)
	if isInHelper || slot.Node == nil {
		return false
	}
	if !slot.InPlace() {
		return true
	}
	a, b := names.APIVersion.Entry, names.Kind.Entry
	areSideBySide := a != nil && b != nil && a.Parent == b.Parent
	return areSideBySide || names.Node.Holds(slot.Entry) || !p.Editor.Shared(slot.Entry)
}

// mayRun reports whether a stack may hold an object under the names that a site has now. A CRD drops versions,
// and the catalogue may simply lack a name.
func (p *pass) mayRun(site resource.Site) bool {
	pair, _ := resource.PairOf(site)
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
	return !p.Index.IsBuiltInGroup(group) && !slices.ContainsFunc(p.Index.Resembling(group, pair.Kind), isTwin)
}

// obstacle ends a message with what must be done by hand before a site's names can change.
func (p *pass) obstacle(site resource.Site, found verdict) string {
	pair, known := resource.PairOf(site)
	if !known || len(found.Cures) == 0 || !p.mayRun(site) {
		return ""
	}
	steps := p.planner.Obstacle(migrate.Step{Site: site, From: &index.Kind{Pair: pair}, To: found.Cures[0]})
	if steps == "" {
		return ""
	}
	return " (if it is deployed: " + steps + ")"
}
