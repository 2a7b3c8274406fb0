package assist

import (
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/syntax"
)

var singleValues = []syntax.Kind{syntax.String, syntax.Name, syntax.Member, syntax.Join, syntax.Bool}

// writtenAt is where a value under the cursor stands: at its place, or where its literal is.
func writtenAt(file *syntax.File, at, literal *syntax.Node, offset int) *syntax.Node {
	yieldsOne := at != nil && slices.Contains(singleValues, at.Kind)
	switch {
	case yieldsOne && at.Local.Span.Touches(offset-file.Offset(at.Statement)) && file.Holds(at):
		return at
	case literal != at && literal.Is(syntax.String) && file.Touches(literal, offset):
		return literal
	}
	return nil
}

// role says which of a site's names a slot is.
type role int

const (
	kindRole role = iota
	apiVersionRole
	groupRole
)

// groupSlot is empty for any site but a reference.
func groupSlot(site resource.Site) resource.Slot {
	if reference, ok := site.(*resource.Reference); ok {
		return reference.Group
	}
	return resource.Slot{}
}

// specOf is nil for any site but a reference.
func specOf(site resource.Site) *index.Reference {
	if reference, ok := site.(*resource.Reference); ok {
		return reference.Spec
	}
	return nil
}

func slotOf(site resource.Site, which role) resource.Slot {
	switch which {
	case kindRole:
		return site.Named().Kind
	case apiVersionRole:
		return site.Named().APIVersion
	}
	return groupSlot(site)
}

// slotAt finds the apiVersion, kind or group under the cursor.
func slotAt(program *resource.Program, offset int) (resource.Site, role, *syntax.Node) {
	for _, site := range program.Sites {
		for _, which := range []role{kindRole, apiVersionRole, groupRole} {
			slot := slotOf(site, which)
			if slot.Node == nil || slot.Value.Derived() && slot.Value.Passed() {
				continue
			}
			if node := writtenAt(program.File.File, slot.Node, slot.Value.Literal(), offset); node != nil {
				return site, which, node
			}
		}
	}
	return nil, 0, nil
}

// kindOf finds the kind that a site names, or nil.
func (a Assistant) kindOf(site resource.Site) *index.Kind {
	if class := resource.ClassOf(site); class != nil {
		return class.Kind
	}
	pair, known := site.Named().Pair()
	if known {
		kind := a.Index.Lookup(pair)
		if kind == nil && resource.Is[*resource.Token](site) {
			kind = a.Index.Lookup(index.Pair{APIVersion: pair.APIVersion, Kind: strings.TrimSuffix(pair.Kind, "Patch")})
		}
		return kind
	}
	switch site.(type) {
	case *resource.Reference, *resource.Comparison, *resource.Assignment:
		return a.kindByName(site)
	}
	return nil
}

func (a Assistant) kindByName(site resource.Site) *index.Kind {
	if !site.Named().Kind.Known {
		return nil
	}
	candidates := a.Index.Named(site.Named().Kind.Text)
	if group, ok := groupOf(site); ok {
		candidates = slices.DeleteFunc(candidates, func(k *index.Kind) bool { return k.Group() != group })
	}
	if ranked := index.Ranked(candidates, a.Target.Release); len(ranked) > 0 {
		return ranked[0]
	}
	return nil
}

// groupOf is the group that a reference names, or that its kind or its schema implies.
func groupOf(site resource.Site) (string, bool) {
	reference, ok := site.(*resource.Reference)
	if !ok {
		return "", false
	}
	spec := reference.Spec
	usual := slices.IndexFunc(spec.Usual, func(k index.GroupKind) bool { return k.Kind == reference.Kind.Text })
	switch {
	case usual >= 0 && (spec.Closed || reference.Group.Text == ""):
		return spec.Usual[usual].Group, true
	case reference.Group.Known:
		return reference.Group.Text, true
	}
	return spec.DefaultGroup, spec.HasDefault && reference.Group.Node == nil
}
