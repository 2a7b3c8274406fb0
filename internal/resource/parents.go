package resource

import (
	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/lang"
)

// This file hands transformations and providers down through a resource's parents, those of other clouds too.

// legacy is what a resource's children get from it.
type legacy struct {
	// inherited holds the transformations that they go through.
	inherited []*transformer
	cluster   cluster
}

func (r *recorder) legacyIn(m *eval.Machine, options []eval.Field) legacy {
	return legacy{r.transformersIn(m, options), r.clusterIn(m, options)}
}

// otherParent is a resource that is not Kubernetes'. Its options are only looked at once it has a child of ours.
type otherParent struct {
	options eval.View
	legacy
}

func (r *recorder) noteMayBeParent(m *eval.Machine, call *eval.Call, result *eval.Symbol) {
	const optionsPosition = 2
	if len(call.Args) > optionsPosition || call.Keywords.HasKey(lang.Options) {
		r.parents[result] = &otherParent{options: m.View(m.Argument(call, optionsPosition, lang.Options))}
		m.Mark(call.Instance, r.parents[result])
	}
}

func (r *recorder) legacyOf(m *eval.Machine, parent eval.View) legacy {
	if own, isOwn := labelOf(parent).(*made); isOwn {
		return own.legacy
	}
	other, isOfSubclass := parent.Label().(*otherParent)
	if !isOfSubclass {
		other = r.parents[parent.Symbol()]
	}
	if other == nil {
		return legacy{}
	}
	if other.options.Exists() {
		fields, _ := optionFields(other.options)
		other.options = eval.View{}
		other.legacy = r.legacyIn(m, fields)
	}
	return other.legacy
}
