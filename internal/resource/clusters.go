package resource

import "pulumi-k8s-ls/internal/eval"

// This file tells the clusters of a program's providers apart.

// cluster is where a provider sends its resources.
type cluster interface {
	// isApartFrom is false unless the two are seen to differ. The other may be nil.
	isApartFrom(other cluster) bool
}

// namedCluster holds what a provider is given for each of the clusterKeys: a text, or the identity of any other value.
type namedCluster [len(clusterKeys)]any

var clusterKeys = [...]string{"kubeconfig", "context", "cluster"}

func (c namedCluster) isApartFrom(other cluster) bool {
	named, isAlike := other.(namedCluster)
	return isAlike && named != c
}

// madeCluster is a resource that comes with a provider of its own, as a cluster of EKS does.
type madeCluster struct{ *eval.Symbol }

func (c madeCluster) isApartFrom(other cluster) bool {
	made, isAlike := other.(madeCluster)
	return isAlike && made != c && made.Maker == c.Maker
}

func (r *recorder) provider(m *eval.Machine, call *eval.Call) eval.Value {
	var named namedCluster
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
	r.clusters[provider.Symbol()] = named
	return provider
}

// clusterIn is that of the provider which some options name, or else of their parent's. It is nil if that is not known.
func (r *recorder) clusterIn(m *eval.Machine, options []eval.Field) cluster {
	given := eval.Fields{All: options}
	if own := given.Get("provider"); own.Exists() {
		return r.clusterOf(own.Value)
	}
	if several := given.Get("providers").Value; several.Exists() {
		for _, provider := range append(OneOrMany(several), several.Fields().Get("kubernetes").Value) {
			if found := r.clusterOf(provider); found != nil {
				return found
			}
		}
		return nil
	}
	return r.legacyOf(m, given.Get("parent").Value.Only()).cluster
}

func (r *recorder) clusterOf(provider eval.View) cluster {
	symbol := provider.Only().Symbol()
	if symbol != nil && symbol.Key == "provider" && symbol.Owner.Maker != nil {
		return madeCluster{symbol.Owner}
	}
	return r.clusters[symbol]
}
