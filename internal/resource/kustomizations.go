package resource

import (
	"slices"

	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/source/kustomization"
	"pulumi-k8s-ls/internal/syntax"
)

// This file finds the sites of a kustomization, and applies its edits to the resources in its files.

// StrayKey is a key at the top of a kustomization that kustomize is not known to have.
type StrayKey struct {
	Node *syntax.Node
	// Free lists the known keys that the kustomization does not use.
	Free     []string
	Resource *Resource
}

func (f *finder) strayKeys(one *load, fields eval.Fields) {
	isUsed := func(key string) bool { return fields.Get(key).Exists() }
	for _, field := range fields.All {
		if field.KeyNode != nil && !kustomization.IsKey(field.Key) {
			free := slices.DeleteFunc(slices.Clone(kustomization.Keys), isUsed)
			f.StrayKeys = append(f.StrayKeys, StrayKey{field.KeyNode, free, &Resource{Maker: Nothing{}, send: one.send}})
		}
	}
}

// links finds where a kustomization writes each of its paths.
func (f *finder) links(one *load, document *syntax.Node) {
	caller := &Resource{Maker: Nothing{}, send: one.send}
	document.Walk(func(node *syntax.Node) {
		isValue := node.Is(syntax.String) && node.Parent.Head != node
		if !isValue {
			return
		}
		i := slices.IndexFunc(one.links, func(link Path) bool { return link.Written == node.Text })
		standsForPath := !node.Parent.Is(syntax.Entry) || node.Parent.Text == "path"
		switch {
		case isChartName(node):
			f.Unread = append(f.Unread, Unread{Node: node, What: node.Text, Reason: "a kustomization's charts are not read"})
		case i < 0 || !standsForPath:
		case one.links[i].Target == "":
			f.Unread = append(f.Unread, Unread{Node: node, What: node.Text, Reason: "a kustomization's remote parts are not read"})
		default:
			link := one.links[i]
			link.Node, link.Last, link.Resource = node, one.value.Data(node), caller
			f.Paths = append(f.Paths, link)
		}
	})
}

func isChartName(value *syntax.Node) bool {
	list := value.Enclosing(syntax.List)
	return value.Parent.Text == "name" && list != nil && list.Parent.Text == "helmCharts"
}

// applyEdits has a resource in a file go through what its kustomizations, or the program that read it, may do to it.
func (r *Resource) applyEdits() {
	if r.load == nil {
		return
	}
	kind, _ := r.Body.Get("kind").Value.Text()
	name, _ := r.Body.Get("metadata").Value.Fields().Get("name").Value.Text()
	edited := &transformer{}
	mayChange := r.load.mayChange
	r.IsNamedByPatch = r.load.role == patchRole
	r.replaced = edited
	for _, key := range r.load.overwritten {
		edited.changes = append(edited.changes, change{path: []string{key}})
	}
	for _, field := range r.Body.All {
		if mayHoldPlaceholders := field.Key != "apiVersion" && field.Key != "kind"; mayHoldPlaceholders && r.load.isTemplate {
			edited.changes = append(edited.changes, change{path: []string{field.Key}})
		}
	}
	for _, one := range r.load.edits {
		if !one.Fits(kind, name) {
			continue
		}
		mayChange = mayChange || !one.IsExact
		r.IsNamedByPatch = r.IsNamedByPatch || one.NamesVersion
		for _, path := range one.Sets {
			edited.changes = append(edited.changes, change{path: path})
		}
	}
	if mayChange {
		own := *r.send
		own.transformers = append(slices.Clip(own.transformers), edited)
		r.send = &own
	}
}

// MayGain reports whether a kustomization sets something in the part, or in the field under one of its keys.
func (p *Part) MayGain(key ...string) bool {
	if !p.IsEdited() {
		return false
	}
	keys := append(p.Keys(), key...)
	return slices.ContainsFunc(p.Resource.replaced.changes, func(c change) bool {
		return len(c.path) >= len(keys) && slices.Equal(c.path[:len(keys)], keys)
	})
}

// IsEdited reports whether a kustomization is seen to set any field of the part's resource.
func (p *Part) IsEdited() bool {
	return p.Resource != nil && p.Resource.replaced != nil && len(p.Resource.replaced.changes) > 0
}

// MayHaveUnreadPatches reports whether the program that loads a manifest also builds a kustomization that was not read.
func (r *Resource) MayHaveUnreadPatches() bool { return r.load != nil && r.load.mayHaveUnreadPatches }

// isLocalConfig reports whether kustomize leaves a document out of what it builds.
func isLocalConfig(document eval.View) bool {
	annotations := document.Fields().Get("metadata").Value.Fields().Get("annotations").Value
	mark := annotations.Fields().Get("config.kubernetes.io/local-config").Value
	return mark.Exists() && mark.Written() != "false"
}
