package sites

import (
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/syntax"
)

// mayRefer is a quick test for a value that may hold a reference: it has one of their keys, or names something that might.
func mayRefer(node *syntax.Node) bool {
	const constantsToFollow = 8
	budget := constantsToFollow
	return refers(node, &budget)
}

func refers(node *syntax.Node, budget *int) bool {
	switch {
	case node == nil || node.Kind == syntax.String:
		return false
	case node.Kind == syntax.Name || node.Kind == syntax.Member:
		resolved := syntax.Resolve(node)
		if resolved == node || resolved.Kind == syntax.String || resolved.Kind == syntax.Parameter {
			return false
		}
		*budget--
		return *budget < 0 || syntax.Changed(resolved) || refers(resolved, budget)
	case node.Kind == syntax.Entry:
		return node.Text == "kind" || node.Text == "" || strings.HasPrefix(node.Text, "api") || refers(node.Value, budget)
	case node.Kind == syntax.Call && (refers(node.Head, budget) || node.Head.Is(syntax.Member) && refers(node.Head.Head, budget)):
		return true
	}
	for _, item := range node.Items {
		if refers(item, budget) {
			return true
		}
	}
	return refers(node.Value, budget)
}

// reference adds a site if an object points at another.
func (f *finder) reference(part *Part) {
	var reference *index.Reference
	switch builtIn := part.Kind != nil && part.Kind.BuiltIn(); {
	case part.Schema != nil && part.Schema.Name != "":
		holder := ""
		if builtIn {
			holder = part.Kind.Kind
		}
		reference = index.ReferenceOf(part.Schema, part.Key, holder)
	case part.Untyped && !builtIn:
		reference = index.CustomReferenceOf(part.Schema, part.Key, func(key string) bool { return part.Fields.Get(key).Entry != nil })
	}
	if reference == nil {
		return
	}
	f.claim(part.Fields)
	get := func(key string) syntax.Field {
		if part.Translated {
			return part.Fields.Get(key, syntax.SnakeCase(key))
		}
		return part.Fields.Get(key)
	}
	if reference.Purpose == index.DataSource && get("namespace").Entry != nil {
		reference.Refused = false // without the feature gate for that, the whole source is dropped
	}
	site := Site{Role: Reference, Node: part.Fields.Object, Fields: part.Fields, Reference: reference, Part: part, Loose: reference.Custom}
	site.Translated, site.Patch = part.Translated, part.Site != nil && part.Site.Patch
	if apiVersion := get("apiVersion"); reference.HasAPIVersion && (apiVersion.Entry != nil || reference.GroupKey == "") {
		f.addArms(site, apiVersion, get("kind"))
		return
	}
	f.combine(slotsOf(get(reference.GroupKey)), slotsOf(get("kind")), func(group, kind Slot) {
		site.Group, site.Kind = group.unlessPattern(), kind.unlessPattern()
		f.add(site)
	})
}
