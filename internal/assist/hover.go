package assist

import (
	"cmp"
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/sites"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
)

// written is where a value under the cursor stands: at its site, or where its constant is defined.
func written(node *syntax.Node, offset int) *syntax.Node {
	for _, candidate := range []*syntax.Node{node, syntax.Resolve(node)} {
		yieldsOne := slices.Contains([]syntax.Kind{syntax.Name, syntax.Member, syntax.Join, syntax.Bool}, node.Kind)
		isLeaf := candidate.Is(syntax.String) || candidate == node && yieldsOne
		if isLeaf && candidate.Span.Touches(offset) {
			return candidate
		}
	}
	return nil
}

// slotAt finds the apiVersion, kind or group under the cursor.
func slotAt(program *sites.Program, offset int) (*sites.Site, *sites.Slot, *syntax.Node) {
	for _, site := range program.Sites {
		for _, slot := range site.Slots() {
			if node := written(slot.Node, offset); node != nil {
				return site, slot, node
			}
		}
	}
	return nil, nil, nil
}

// kindOf finds the kind that a site names, or nil.
func (a Assistant) kindOf(site *sites.Site) *index.Kind {
	pair, known := site.Pair()
	if known {
		kind := a.Index.Lookup(pair)
		if kind == nil && site.Role == sites.Token {
			kind = a.Index.Lookup(index.Pair{APIVersion: pair.APIVersion, Kind: strings.TrimSuffix(pair.Kind, "Patch")})
		}
		return kind
	}
	if !site.Kind.Known || site.Role != sites.Reference && site.Role != sites.Comparison && site.Role != sites.Assignment {
		return nil
	}
	candidates := a.Index.Named(site.Kind.Text)
	if group, ok := groupOf(site); ok {
		candidates = slices.DeleteFunc(candidates, func(k *index.Kind) bool { return k.Group() != group })
	}
	if ranked := index.Ranked(candidates, a.Target.Release); len(ranked) > 0 {
		return ranked[0]
	}
	return nil
}

// groupOf is the group that a reference names, or that its kind or its schema implies.
func groupOf(site *sites.Site) (string, bool) {
	reference := site.Reference
	if reference == nil {
		return "", false
	}
	usual := slices.IndexFunc(reference.Usual, func(k index.GroupKind) bool { return k.Kind == site.Kind.Text })
	switch {
	case usual >= 0 && (reference.Closed || site.Group.Text == ""):
		return reference.Usual[usual].Group, true
	case site.Group.Known:
		return site.Group.Text, true
	}
	return reference.DefaultGroup, reference.HasDefault && site.Group.Node == nil
}

// Hover describes what is under the cursor. It returns nothing outside a place that names a kind or a field.
func (a Assistant) Hover(program *sites.Program, offset int) (content string, span text.Span) {
	var found *page
	if site, slot, node := slotAt(program, offset); site != nil {
		found, span = a.slotPage(site, slot), node.Span
	}
	if found == nil {
		found, span = a.classPage(program, offset)
	}
	if found == nil {
		found, span = a.bodyPage(program, offset)
	}
	if found == nil {
		return "", span
	}
	return found.String(), span
}

func (a Assistant) slotPage(site *sites.Site, slot *sites.Slot) *page {
	kind := a.kindOf(site)
	switch {
	case site.Role == sites.Credential:
		return a.credentialPage(slot.Text)
	case site.Role == sites.Typed && slot == &site.APIVersion:
		return a.apiVersionPage(kind.APIVersion, kind)
	case slot == &site.Kind && kind != nil:
		return a.kindPage(kind, site.Class.Variant)
	case !slot.Known:
		return nil
	case slot == &site.Group:
		return a.groupPage(slot.Text)
	case slot == &site.APIVersion && (kind != nil || !site.Loose || site.Role != sites.Manifest || slot.Text != "v1"):
		return a.apiVersionPage(slot.Text, kind)
	case slot == &site.Kind && site.Reference != nil && site.Reference.Closed:
		return a.closedSetPage(site.Reference, slot.Text)
	}
	return nil
}

// closedSetPage covers the subjects that are no objects of the API.
func (a Assistant) closedSetPage(reference *index.Reference, name string) *page {
	if !slices.ContainsFunc(reference.Usual, func(k index.GroupKind) bool { return k.Kind == name }) {
		return nil
	}
	p := &page{Format: a.Format}
	p.add(p.strong(p.words(name)))
	p.add("A name that the cluster's authenticator gives. It is no object of the API, so nothing checks that it exists.")
	return p
}

func (a Assistant) groupPage(group string) *page {
	var names []string
	for _, kind := range a.Index.Group(group) {
		if !kind.Auxiliary && kind.ServedAt(a.Target.Release) {
			names = append(names, kind.Kind)
		}
	}
	if names == nil {
		return nil
	}
	slices.Sort(names)
	p := &page{Format: a.Format}
	p.add(p.strong(p.words(cmp.Or(group, "The core group"))) + " · API group")
	p.list([]string{"Kinds: " + p.codes(slices.Compact(names), maxListed)})
	return p
}

func (a Assistant) credentialPage(apiVersion string) *page {
	for _, version := range index.Credentials() {
		if version.APIVersion != apiVersion {
			continue
		}
		p := &page{Format: a.Format}
		p.add(p.strong(version.Kind) + " · " + p.code(apiVersion))
		p.add("The protocol between a client and the command that gives it a credential. No cluster serves it.")
		if version.RemovedIn != 0 {
			p.add(p.strong("Removed") + " from clients in " + version.RemovedIn.String() + ". Use " +
				p.code(version.Replacement.APIVersion) + ".")
		}
		return p
	}
	return nil
}

// classAt finds the typed class whose name is under the cursor.
func classAt(program *sites.Program, offset int) (index.Class, text.Span) {
	for _, mention := range program.Mentions() {
		name := mention.Node
		if name.Is(syntax.Member) && name.Value != nil {
			name = name.Value
		}
		if class, ok := program.Index.Class(mention.Module, mention.Name); ok && name.Span.Touches(offset) {
			return class, name.Span
		}
	}
	return index.Class{}, text.Span{}
}

func (a Assistant) classPage(program *sites.Program, offset int) (*page, text.Span) {
	if class, span := classAt(program, offset); class.Kind != nil {
		return a.kindPage(class.Kind, class.Variant), span
	}
	return nil, text.Span{}
}

func (a Assistant) bodyPage(program *sites.Program, offset int) (*page, text.Span) {
	for _, part := range program.Parts {
		if part.Entry == nil || part.Parent.Schema == nil || part.Parent.Schema.Fields[part.Key] == nil {
			continue
		}
		span := part.Entry.Head.Span
		if value := written(part.Node, offset); value.Is(syntax.String) && len(part.Schema.Enum) > 0 {
			span = value.Span
		}
		if span.Touches(offset) {
			return a.fieldPage(part.Kind, part.Parent.Schema, append(part.Parent.Path(), part.Key)), span
		}
	}
	return nil, text.Span{}
}

// Definition finds the project's CRD of the kind under the cursor. The file is empty if there is none.
func (a Assistant) Definition(program *sites.Program, offset int) (file string, line int) {
	if site, _, _ := slotAt(program, offset); site != nil {
		if kind := a.kindOf(site); kind != nil {
			if own := a.Index.InProject(kind.Group(), kind.Kind); kind.File == "" && own != nil {
				kind = own
			}
			return kind.File, kind.Line
		}
	}
	return "", 0
}
