package resource

import (
	"slices"

	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/spelling"
)

// This file follows the providers that write YAML files in place of talking to a cluster.

// MayBeRendered reports whether another tool can fill in the resource's placeholders: in the file that it may go to, or in the program itself.
func (r *Resource) MayBeRendered() bool {
	if r == nil || r.send == nil {
		return false
	}
	isInTemplate := r.send.run != nil && r.send.run.isTemplate
	return isInTemplate || r.send.result != nil && r.send.result.renders
}

// asksForRendering reports whether a call of a provider's class, or of the class of its arguments, names a folder to render to.
func asksForRendering(m *eval.Machine, call *eval.Call) bool {
	for _, input := range call.Inputs() {
		for arm := range m.View(input).Arms() {
			if renders(arm) || slices.ContainsFunc(arm.Fields().All, isRenderFolder) {
				return true
			}
		}
	}
	return false
}

func isRenderFolder(field eval.Field) bool {
	return spelling.Fold(field.Key) == "renderyamltodirectory" && field.Value.Kind() != eval.Null
}

// leadsToRendering reports whether some options name such a provider, or a parent that has one.
func leadsToRendering(options []eval.Field) bool {
	for _, field := range options {
		if field.Key != "provider" && field.Key != "providers" && field.Key != "parent" {
			continue
		}
		for _, value := range OneOrMany(field.Value) {
			if renders(value) || slices.ContainsFunc(value.Fields().All, isRenderingEntry) {
				return true
			}
		}
	}
	return false
}

func isRenderingEntry(byPackage eval.Field) bool {
	return byPackage.Key == "kubernetes" && slices.ContainsFunc(OneOrMany(byPackage.Value), renders)
}

func renders(value eval.View) bool {
	label, isMade := labelOf(value).(*made)
	return isMade && label.renders
}
