package resource

import (
	"slices"

	"pulumi-k8s-ls/internal/text"
)

// This file says what happens to a manifest between its file and the cluster.

// applyEdits has a resource in a file go through what its kustomizations, or the program that read it, may do to it.
func (r *Resource) applyEdits() {
	if r.load == nil {
		return
	}
	kind, _ := r.Body.Get("kind").Value.Text()
	name, _ := r.Body.At("metadata", "name").Text()
	edited := &transformer{}
	mayChange := r.load.mayChange
	_, r.IsNamedByPatch = r.load.holds.(patches)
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
		r.IsPatched = r.IsPatched || !one.IsExact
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
	return p.IsEdited() && p.Resource.MayGain(append(p.Keys(), key...)...)
}

// MayGain reports whether a kustomization sets something at a path, or below it.
func (r *Resource) MayGain(keys ...string) bool {
	return r.replaced != nil && slices.ContainsFunc(r.replaced.changes, func(c change) bool { return text.PathStartsWith(c.path, keys) })
}

// IsEdited reports whether a kustomization, or the program that fills in a template, is seen to set any field of the part's resource.
func (p *Part) IsEdited() bool {
	return p.Resource != nil && p.Resource.replaced != nil && len(p.Resource.replaced.changes) > 0
}

// MayHaveUnreadPatches reports whether the program that loads a manifest also builds a kustomization that was not read.
func (r *Resource) MayHaveUnreadPatches() bool {
	return r.load != nil && r.load.computed.ofKustomization
}

// MayReachNewerLoader reports whether the program that loads a manifest also gives yaml.v2 a path that may be the same.
func (r *Resource) MayReachNewerLoader() bool { return r.load != nil && r.load.computed.ofNewerLoader }
