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
	if itemKind == KindItem {
		item.Detail, item.isCommon = kind.APIVersion, kind.Origin != index.FromCatalog || kind.Life() != nil
	} else if n.Kind.Text != kind.Kind && resource.ClassOf(n.site) == nil && !n.isCredential() {
		item.Detail, item.Deprecated = kind.Source, kind.BuiltIn() && kind.StatusAt(n.Target.Release) == index.Removed
		return item // it stands for many kinds
	}
	status := kind.StatusAt(n.Target.Release)
	remark := []string{"", "deprecated", "not yet served", "removed"}[status]
	if remark == "" && kind.OptIn {
		remark = "off by default"
	}
	item.Detail = strings.Join(slices.DeleteFunc([]string{item.Detail, remark, kind.Source},
		func(s string) bool { return s == "" }), " · ")
	item.Deprecated = status == index.Deprecated || status == index.Removed
	item.document = func() string {
		p := &page{Format: n.Format}
		if !n.isCredential() {
			p.add(n.lifecycle(kind))
		}
		if kind.Origin != index.FromCatalog { // it has no descriptions, and its schemas wait until one is needed
			p.describe(summary(kindDescription(n.Index, kind)))
		}
		return p.String()
	}
	return item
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

// ranked puts first what the reference usually names, then what is served. Within that come built-in kinds,
// the project's own and the groups that the file uses, ahead of the rest of the catalogue.
func (n namer) ranked(kinds []*index.Kind) []*index.Kind {
	used := n.program.WrittenGroups(n.APIVersion.Node)
	var usual []index.GroupKind
	if n.spec != nil {
		usual = n.spec.Usual
	}
	tiers := make([][]*index.Kind, 2*(len(usual)+2))
	for _, kind := range index.Ranked(slices.DeleteFunc(kinds, func(k *index.Kind) bool { return !n.fits(k) }), n.Target.Release) {
		tier := len(usual) + order(kind.Origin == index.FromCatalog && !used[kind.Group()])
		if i := slices.Index(usual, index.GroupKind{Group: kind.Group(), Kind: kind.Kind}); i >= 0 {
			tier = i
		}
		tier += order(!kind.ServedAt(n.Target.Release)) * (len(usual) + 2)
		tiers[tier] = append(tiers[tier], kind)
	}
	return slices.Concat(tiers...)
}

// besideKind lists the kinds whose apiVersions or groups go with the kind beside the cursor.
func (n namer) besideKind() []*index.Kind {
	if name := n.Kind.Text; n.Kind.Known && name != "" {
		named := n.Index.Named(name)
		// A kind that nothing knows is a custom one, unless the object is not Kubernetes' at all.
		if len(named) > 0 && !slices.ContainsFunc(named, n.fits) && !n.isCustom() {
			return index.Ranked(named, n.Target.Release)
		} else if len(named) > 0 || n.standsFree() {
			return n.ranked(named)
		}
	}
	return n.ranked(n.Index.All())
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
	case n.spec != nil && n.spec.Custom && len(n.spec.Usual) > 0 && n.APIVersion.Node == nil:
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
		best := map[string]string{}
		for _, kind := range slices.Backward(kinds) {
			best[kind.Kind] = kind.APIVersion
		}
		for i := range items {
			items[i].Further = n.program.Rewrite(n.APIVersion, best[items[i].Label])
		}
	}
	return items
}

func (n namer) closedSet(which role) []Item {
	if which == apiVersionRole {
		return []Item{{Label: "v1", Kind: GroupItem}}
	}
	allowed := n.spec.Usual
	if i := slices.IndexFunc(allowed, func(k index.GroupKind) bool { return k.Kind == n.Kind.Text }); i >= 0 && which == groupRole {
		allowed = allowed[i : i+1]
	}
	var items []Item
	for _, one := range allowed {
		item := Item{Label: one.Group, Kind: GroupItem}
		if kinds := index.Ranked(n.Index.Versions(one.Group, one.Kind), n.Target.Release); which == kindRole && len(kinds) > 0 {
			item = n.item(one.Kind, KindItem, kinds[0])
		} else if which == kindRole {
			item = Item{Label: one.Kind, Kind: KindItem}
		}
		if len(items) == 0 || items[len(items)-1].Label != item.Label {
			items = append(items, item)
		}
	}
	return items
}

func (n namer) tokens() []Item {
	var items []Item
	for _, token := range n.Index.ProviderTokens() {
		if !strings.Contains(token, "CustomResource") && !slices.ContainsFunc(items, func(item Item) bool { return item.Label == token }) {
			items = append(items, Item{Label: token, Kind: KindItem})
		}
	}
	kinds := n.ranked(n.Index.All())
	// Aliases need the types of removed APIs, so those come before the catalogue's.
	slices.SortStableFunc(kinds, func(a, b *index.Kind) int {
		return order(a.Origin == index.FromCatalog) - order(b.Origin == index.FromCatalog)
	})
	served := slices.IndexFunc(kinds, func(k *index.Kind) bool { return !k.ServedAt(n.Target.Release) })
	return slices.Insert(n.items(kinds, KindItem, func(k *index.Kind) string { return k.Token() }), max(served, 0), items...)
}

// kindDescription avoids decoding a built-in kind's types when the words are not in them.
func kindDescription(ix *index.Index, kind *index.Kind) string {
	if kind.BuiltIn() && !ix.HasOwnProvider() {
		return description(kind, nil)
	}
	return description(kind, kind.Schema())
}
