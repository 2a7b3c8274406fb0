package resource

import (
	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/lang"
)

// This file hands transformations down through a provider, or a resource of another cloud.

// otherParent is such a resource. Its transformations are only looked at once it has a child of ours.
type otherParent struct {
	options   eval.View
	inherited []*transformer
}

func (r *recorder) noteMayBeParent(m *eval.Machine, call *eval.Call, result *eval.Symbol) {
	const optionsPosition = 2
	if len(call.Args) > optionsPosition || call.Keywords.HasKey(lang.Options) {
		r.parents[result] = &otherParent{options: m.View(m.Argument(call, optionsPosition, lang.Options))}
		m.Mark(call.Instance, r.parents[result])
	}
}

// inheritedFrom lists the transformations that the children of a resource go through.
func (r *recorder) inheritedFrom(m *eval.Machine, parent eval.View) []*transformer {
	if own, isOwn := labelOf(parent).(*made); isOwn {
		return own.inherited
	}
	other, isOfSubclass := parent.Label().(*otherParent)
	if !isOfSubclass {
		other = r.parents[parent.Symbol()]
	}
	if other == nil {
		return nil
	}
	if other.options.Exists() {
		fields, _ := optionFields(other.options)
		other.options = eval.View{}
		other.inherited = r.transformersIn(m, fields)
	}
	return other.inherited
}
