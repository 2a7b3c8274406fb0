package assist

import (
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/resource"
)

// names lists what can stand in a slot.
func (a Assistant) names(program *resource.Program, site resource.Site, which role) []Item {
	n := namer{Assistant: a, program: program, site: site, Names: site.Named(), group: groupSlot(site), spec: specOf(site)}
	switch site.(type) {
	case *resource.Definition:
		return nil
	case *resource.Credential:
		return n.items(index.Credentials(), GroupItem, func(k *index.Kind) string { return k.APIVersion })
	case *resource.Lookup:
		return n.items(n.ranked(n.Index.All()), KindItem, func(k *index.Kind) string { return k.APIVersion + "/" + k.Kind })
	case *resource.Token:
		return n.tokens()
	}
	switch class := resource.ClassOf(site); {
	case class != nil && which == kindRole:
		return []Item{n.item(class.Sends().Kind, KindItem, class.Kind)}
	case class != nil:
		return []Item{n.item(class.Kind.APIVersion, GroupItem, class.Kind)}
	case n.spec != nil && (n.spec.Closed || n.spec.Purpose == index.PodFields):
		return n.closedSet(which)
	case which == kindRole:
		return n.kinds()
	case which == groupRole:
		return n.items(n.besideKind(), GroupItem, (*index.Kind).Group)
	}
	return n.items(n.besideKind(), GroupItem, func(k *index.Kind) string { return k.APIVersion })
}

// namer lists the apiVersions, kinds and groups for one site.
type namer struct {
	Assistant
	program *resource.Program
	site    resource.Site
	*resource.Names
	// group and spec are those of a reference.
	group resource.Slot
	spec  *index.Reference
}

func (n namer) isCredential() bool { return resource.Is[*resource.Credential](n.site) }

func (n namer) isCustom() bool { return resource.MadeBy[resource.Custom](n.site) }

func (n namer) standsFree() bool { return resource.MadeBy[resource.Nothing](n.site) }

func (n namer) item(label string, itemKind ItemKind, kind *index.Kind) Item {
	item := Item{Label: label, Kind: itemKind}
	status := kind.StatusAt(n.Target.Release)
	if itemKind != KindItem && !n.isAbout(kind) { // it stands for many kinds
		item.Detail = kind.Source
		item.Deprecated = kind.BuiltIn() && status == index.Removed
		return item
	}
	details := []string{remarkOn(kind, status), kind.Source}
	if itemKind == KindItem {
		details = slices.Insert(details, 0, kind.APIVersion)
		item.isCommon = kind.Origin != index.FromCatalog || kind.Life() != nil
	}
	item.Detail = strings.Join(slices.DeleteFunc(details, func(s string) bool { return s == "" }), " · ")
	item.Deprecated = status == index.Deprecated || status == index.Removed
	item.document = func() string { return n.document(kind) }
	return item
}

// isAbout reports whether the site has settled on a kind, so that only its version is still to choose.
func (n namer) isAbout(kind *index.Kind) bool {
	return n.Kind.Text == kind.Kind || resource.ClassOf(n.site) != nil || n.isCredential()
}

func remarkOn(kind *index.Kind, status index.Status) string {
	switch {
	case status == index.Deprecated:
		return "deprecated"
	case status == index.Unavailable:
		return "not yet served"
	case status == index.Removed:
		return "removed"
	case kind.OptIn:
		return "off by default"
	}
	return ""
}

func (n namer) document(kind *index.Kind) string {
	p := &page{Format: n.Format}
	if !n.isCredential() {
		p.add(n.lifecycle(kind))
	}
	if kind.Origin != index.FromCatalog { // it has no descriptions, and its schemas wait until one is needed
		p.describe(summary(kindDescription(n.Index, kind)))
	}
	return p.String()
}

// items makes an item of each label, from the first kind that has it.
func (n namer) items(kinds []*index.Kind, itemKind ItemKind, label func(*index.Kind) string) []Item {
	var items []Item
	seen := map[string]bool{}
	for _, kind := range kinds {
		if name := label(kind); !seen[name] {
			seen[name] = true
			items = append(items, n.item(name, itemKind, kind))
		}
	}
	return items
}

// fits reports whether a kind is worth offering at the site.
func (n namer) fits(kind *index.Kind) bool {
	reference := n.spec
	switch {
	case kind.Auxiliary:
		return false
	case n.isCustom() && kind.APIVersion == "v1":
		return false // the provider cannot send it
	case reference == nil:
		return true
	case reference.Purpose == index.ScaleTarget, slices.Contains([]string{"CrossVersionObjectReference", "scaleTargetRef"}, reference.Name):
		return kind.Scalable
	case reference.Purpose == index.DataSource:
		return !kind.BuiltIn() || kind.Kind == "PersistentVolumeClaim"
	}
	return reference.Purpose != index.Owner || kind.Kind != "Event"
}

// ranked puts first what is served, and within that what the reference usually names. Then come built-in kinds,
// the project's own and the groups that the file uses, ahead of the rest of the catalogue.
func (n namer) ranked(kinds []*index.Kind) []*index.Kind {
	used := n.program.WrittenGroups(n.APIVersion.Node)
	var usual []index.GroupKind
	if n.spec != nil {
		usual = n.spec.Usual
	}
	kinds = slices.DeleteFunc(kinds, func(k *index.Kind) bool { return !n.fits(k) })
	// There is a tier for each usual kind, one for the familiar and one for the rest. All come again for what is not served.
	servedTiers := len(usual) + 2
	tiers := make([][]*index.Kind, 2*servedTiers)
	for _, kind := range index.Ranked(kinds, n.Target.Release) {
		tier := len(usual) + lastIf(!isFamiliar(kind, used))
		if i := slices.Index(usual, index.GroupKind{Group: kind.Group(), Kind: kind.Kind}); i >= 0 {
			tier = i
		}
		if !kind.ServedAt(n.Target.Release) {
			tier += servedTiers
		}
		tiers[tier] = append(tiers[tier], kind)
	}
	return slices.Concat(tiers...)
}

func isFamiliar(kind *index.Kind, usedGroups map[string]bool) bool {
	return kind.Origin != index.FromCatalog || usedGroups[kind.Group()]
}

// besideKind lists the kinds whose apiVersions or groups go with the kind beside the cursor.
func (n namer) besideKind() []*index.Kind {
	if !n.Kind.Known || n.Kind.Text == "" {
		return n.ranked(n.Index.All())
	}
	named := n.Index.Named(n.Kind.Text)
	switch {
	case len(named) == 0 && n.standsFree(): // the object may not be Kubernetes' at all
		return nil
	case len(named) == 0: // a custom kind that nothing knows
		return n.ranked(n.Index.All())
	case !slices.ContainsFunc(named, n.fits) && !n.isCustom():
		return index.Ranked(named, n.Target.Release)
	}
	return n.ranked(named)
}

func (n namer) kinds() []Item {
	label := func(k *index.Kind) string { return k.Kind }
	switch {
	case n.spec != nil && len(n.spec.Kinds) > 0:
		items := make([]Item, len(n.spec.Kinds))
		for i, name := range n.spec.Kinds {
			items[i] = Item{Label: name, Kind: KindItem}
		}
		return items
	case n.APIVersion.Known && n.APIVersion.Text != "":
		return n.items(n.ranked(n.Index.KindsOf(n.APIVersion.Text)), KindItem, label)
	case n.group.Known:
		return n.items(n.ranked(n.Index.Group(n.group.Text)), KindItem, label)
	case n.hasUsualTargets() && n.APIVersion.Node == nil:
		var usual []*index.Kind
		for _, one := range n.spec.Usual {
			usual = append(usual, n.Index.Versions(one.Group, one.Kind)...)
		}
		return n.items(n.ranked(usual), KindItem, label)
	case n.standsFree() && !n.APIVersion.Known:
		return nil
	}
	kinds := n.ranked(n.Index.All())
	items := n.items(kinds, KindItem, label)
	if n.APIVersion.Known && n.APIVersion.Node != nil && !resource.Is[*resource.Comparison](n.site) {
		n.fillAPIVersion(items, kinds)
	}
	return items
}

func (n namer) hasUsualTargets() bool { return n.spec != nil && n.spec.Custom && len(n.spec.Usual) > 0 }

// fillAPIVersion has each item also write the apiVersion of the first kind with its name.
func (n namer) fillAPIVersion(items []Item, kinds []*index.Kind) {
	best := map[string]string{}
	for _, kind := range slices.Backward(kinds) {
		best[kind.Kind] = kind.APIVersion
	}
	for i := range items {
		items[i].Further = n.program.Rewrite(n.APIVersion, best[items[i].Label])
	}
}

// closedSet lists what a reference takes that accepts only some kinds.
func (n namer) closedSet(which role) []Item {
	var items []Item
	switch which {
	case apiVersionRole:
		items = []Item{{Label: "v1", Kind: GroupItem}}
	case kindRole:
		for _, one := range n.spec.Usual {
			items = append(items, n.closedKind(one))
		}
	case groupRole:
		allowed := n.spec.Usual
		if i := slices.IndexFunc(allowed, func(k index.GroupKind) bool { return k.Kind == n.Kind.Text }); i >= 0 {
			allowed = allowed[i : i+1]
		}
		for _, one := range allowed {
			items = append(items, Item{Label: one.Group, Kind: GroupItem})
		}
	}
	return slices.CompactFunc(items, func(a, b Item) bool { return a.Label == b.Label })
}

func (n namer) closedKind(one index.GroupKind) Item {
	if kinds := index.Ranked(n.Index.Versions(one.Group, one.Kind), n.Target.Release); len(kinds) > 0 {
		return n.item(one.Kind, KindItem, kinds[0])
	}
	return Item{Label: one.Kind, Kind: KindItem} // a User or a Group, which is no object
}

func (n namer) tokens() []Item {
	var items []Item
	for _, token := range n.Index.ProviderTokens() {
		if !strings.Contains(token, "CustomResource") && !hasLabel(items, token) {
			items = append(items, Item{Label: token, Kind: KindItem})
		}
	}
	kinds := n.ranked(n.Index.All())
	// Aliases need the types of removed APIs, so those come before the catalogue's.
	slices.SortStableFunc(kinds, func(a, b *index.Kind) int {
		return lastIf(a.Origin == index.FromCatalog) - lastIf(b.Origin == index.FromCatalog)
	})
	ofKinds := n.items(kinds, KindItem, func(k *index.Kind) string { return k.Token() })
	firstUnserved := slices.IndexFunc(kinds, func(k *index.Kind) bool { return !k.ServedAt(n.Target.Release) })
	return slices.Insert(ofKinds, max(firstUnserved, 0), items...)
}
