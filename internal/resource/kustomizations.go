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
	for _, one := range r.load.edits {
		if !one.Fits(kind, name) {
			continue
		}
		mayChange = mayChange || !one.IsExact
		r.IsNamedByPatch = r.IsNamedByPatch || one.NamesVersion
		r.upsert = r.upsert || addsFields(one)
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

// addsFields reports whether an exact edit may supply what a body lacks.
func addsFields(edit kustomization.Edit) bool {
	return slices.ContainsFunc(edit.Sets, func(path []string) bool { return len(path) > 1 && path[1] == "selector" })
}
