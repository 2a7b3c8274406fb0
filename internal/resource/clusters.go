package resource

import "pulumi-k8s-ls/internal/eval"

// This file tells the clusters of a program's providers apart.

// cluster holds what a provider is given for each of the clusterKeys: a text, or the identity of any other value.
type cluster [len(clusterKeys)]any

var clusterKeys = [...]string{"kubeconfig", "context", "cluster"}

func (r *recorder) provider(m *eval.Machine, call *eval.Call) eval.Value {
	var named cluster
	for _, input := range call.Inputs() {
		fields := m.View(input).Fields()
		for i, key := range clusterKeys {
			value := fields.Get(key).Value
			if written, isKnown := value.Text(); isKnown {
				named[i] = written
			} else if value.Exists() {
				named[i] = value.Identity()
			}
		}
	}
	provider := m.Consult(call)
	r.clusters[provider.Symbol()] = &named
	return provider
}

// clusterOf is nil unless a call's options name a provider that the run has made.
func (r *Recording) clusterOf(s *send) *cluster {
	fields, _ := optionFields(s.options)
	for _, field := range fields {
		if field.Key == "provider" {
			return r.clusters[field.Value.Only().Symbol()]
		}
	}
	return nil
}
