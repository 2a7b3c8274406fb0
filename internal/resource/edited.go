package resource

import (
	"slices"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/source/kustomization"
	"pulumi-k8s-ls/internal/text"
)

// This file says what happens to a manifest between its file and the cluster.

// applyEdits has a resource in a file go through what its kustomizations, or the program that read it, may do to it.
func (r *Resource) applyEdits(ix *index.Index) {
	if r.load == nil {
		return
	}
	kind, _ := r.Body.Get("kind").Value.Text()
	name, _ := r.Body.At("metadata", "name").Text()
	edited := &transformer{}
	// A custom kind's rules may read any field, and its lists are not merged.
	isBounded := !r.load.mayChange && !r.send.isTransformed() && r.isBuiltIn(ix)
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
		isBounded = isBounded && !one.Renames
		if !one.Fits(kind, name) {
			continue
		}
		isBounded = isBounded && one.Reach != kustomization.Anything
		r.patchedLists = append(slices.Clip(r.patchedLists), one.Lists...)
		r.IsPatched = r.IsPatched || one.Reach != kustomization.OnlySets
		r.IsNamedByPatch = r.IsNamedByPatch || one.NamesVersion
		for _, path := range one.Sets {
			edited.changes = append(edited.changes, change{path: path})
		}
	}
	if r.load.mayChange || r.IsPatched {
		own := *r.send
		own.transformers = append(slices.Clip(own.transformers), edited)
		r.send, r.hasBoundedPatches = &own, isBounded
	}
}

func (r *Resource) isBuiltIn(ix *index.Index) bool {
	apiVersion, isKnown := r.Body.Get("apiVersion").Value.Text()
	group, _ := index.SplitAPIVersion(apiVersion)
	return isKnown && ix.IsBuiltInGroup(group)
}

// mayChangeAnywhere is Transformed, but for the patches of which it is known where they reach.
func (r *Resource) mayChangeAnywhere() bool { return r.Transformed() && !r.hasBoundedPatches }

// applyBoundedPatches makes a part unsure if such a patch sets it or goes into its items, and open if one may add to it.
func (p *Part) applyBoundedPatches() {
	if p.Resource == nil || !p.Resource.hasBoundedPatches {
		return
	}
	keys := p.Keys()
	isPatchedList := slices.ContainsFunc(p.Resource.patchedLists, func(list []string) bool { return slices.Equal(list, keys) })
	p.Unsure = p.Unsure || isPatchedList || p.IsReplaced()
	p.Fields.Open = p.Fields.Open || p.Fields.Object != nil && p.MayGain()
}

// MayGain reports whether a kustomization sets something in the part, or in the field under one of its keys.
func (p *Part) MayGain(key ...string) bool {
	return p.IsEdited() && p.Resource.MayGain(append(p.Keys(), key...)...)
}

// MayGain reports whether a kustomization sets something at a path, or below it.
func (r *Resource) MayGain(keys ...string) bool {
	if r.replaced == nil {
		return false
	}
	isBelow := func(path []string) bool { return text.PathStartsWith(path, keys) }
	return slices.ContainsFunc(r.patchedLists, isBelow) || slices.ContainsFunc(r.replaced.changes, func(c change) bool { return isBelow(c.path) })
}

// IsEdited reports whether a kustomization, or the program that fills in a template, is seen to set any field of the part's resource.
func (p *Part) IsEdited() bool {
	return p.Resource != nil && p.Resource.replaced != nil && len(p.Resource.replaced.changes)+len(p.Resource.patchedLists) > 0
}

// MayHaveUnreadPatches reports whether the program that loads a manifest also builds a kustomization that was not read.
func (r *Resource) MayHaveUnreadPatches() bool {
	return r.load != nil && r.load.computed.ofKustomization
}

// MayReachNewerLoader reports whether the program that loads a manifest also gives yaml.v2 a path that may be the same.
func (r *Resource) MayReachNewerLoader() bool { return r.load != nil && r.load.computed.ofNewerLoader }
