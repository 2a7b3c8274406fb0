// Package index knows what exists in Kubernetes: kinds, their fields and their lifecycle.
//
// An Index is immutable and made of layers. It knows nothing of programs, and reads no file.
package index

import (
	"slices"
	"strings"
	"sync"
)

// Sources are a project's own layers. Each may be left out.
// The functions are called at most once, and only when a question goes beyond the provider schema.
type Sources struct {
	// Provider replaces the pinned provider schema.
	Provider *Provider
	SDK      func() *SDK
	CRDs     func() *Layer
	Cluster  *Cluster
	// Pending means that the project's CRDs are still being looked for.
	Pending bool
}

// Index answers from the first layer that knows.
type Index struct {
	provider *Provider
	sdk      func() *SDK
	crds     func() *Layer
	cluster  *Cluster
	pending  bool
	dating   *dating
	pulled   []*Layer
}

// New stacks a project's layers between the provider schema and the catalogue.
func New(sources Sources) *Index {
	ix := &Index{
		provider: sources.Provider, cluster: sources.Cluster, pending: sources.Pending,
		sdk: once(sources.SDK), crds: once(sources.CRDs),
	}
	if ix.provider == nil {
		ix.provider = pinned()
	}
	return ix
}

func once[T any](load func() *T) func() *T {
	if load == nil {
		return func() *T { return nil }
	}
	return sync.OnceValue(load)
}

// Pending reports whether a layer is still missing, so that nothing can be said against a custom kind.
func (ix *Index) Pending() bool { return ix.pending }

// Cluster is the snapshot, or nil.
func (ix *Index) Cluster() *Cluster { return ix.cluster }

// HasOwnProvider reports whether a project's own schema lies over the pinned one.
func (ix *Index) HasOwnProvider() bool { return ix.provider != pinned() }

// ProviderSource names the provider schema in use.
func (ix *Index) ProviderSource() string { return ix.provider.Source }

// layers lists every layer, the most authoritative first. Calling it loads them all.
func (ix *Index) layers() []*Layer {
	layers := append([]*Layer{ix.provider.Layer, ix.sdk().layer(), ix.crds(), ix.cluster.layer()}, ix.pulled...)
	return append(layers, catalogLayer())
}

// WithPulled is the index with further layers just above the catalogue. Those that are nil are left out.
func (ix *Index) WithPulled(layers ...*Layer) *Index {
	layers = slices.DeleteFunc(slices.Clone(layers), func(l *Layer) bool { return len(l.Kinds()) == 0 })
	if len(layers) == 0 {
		return ix
	}
	wider := *ix
	wider.pulled = slices.Concat(ix.pulled, layers)
	return &wider
}

// Lookup finds a pair, or the list of one. It returns nil for an unknown pair.
func (ix *Index) Lookup(pair Pair) *Kind {
	if kind := ix.provider.lookup(pair); kind != nil {
		return kind
	}
	found := ix.collect(func(l *Layer) []*Kind {
		if kind := l.lookup(pair); kind != nil {
			return []*Kind{kind}
		}
		return nil
	})
	if len(found) > 0 {
		return found[0]
	}
	if item, ok := strings.CutSuffix(pair.Kind, "List"); ok && !strings.HasSuffix(item, "List") {
		if kind := ix.Lookup(Pair{pair.APIVersion, item}); kind != nil && !kind.Auxiliary {
			return listOf(kind)
		}
	}
	return nil
}

func listOf(item *Kind) *Kind {
	list := *item
	list.Kind += "List"
	list.Auxiliary = true
	list.Scalable = false
	list.schema = nil
	if list.Replacement.Kind != "" {
		list.Replacement.Kind += "List"
	}
	return &list
}

// Group lists every version of every kind in an API group.
func (ix *Index) Group(name string) []*Kind {
	return ix.collect(func(l *Layer) []*Kind { return l.group(name) })
}

// Named lists the pairs whose kind has this name.
func (ix *Index) Named(kind string) []*Kind {
	return ix.collect(func(l *Layer) []*Kind { return l.named(kind) })
}

// KindsOf lists the kinds of an apiVersion.
func (ix *Index) KindsOf(apiVersion string) []*Kind {
	group, _ := SplitAPIVersion(apiVersion)
	return slices.DeleteFunc(ix.Group(group), func(k *Kind) bool { return k.APIVersion != apiVersion })
}

// HasAPIVersion reports whether KindsOf would list any.
func (ix *Index) HasAPIVersion(apiVersion string) bool {
	group, _ := SplitAPIVersion(apiVersion)
	isListed := func(k *Kind) bool { return k.APIVersion == apiVersion && ix.Lookup(k.Pair) != nil }
	for _, layer := range ix.layers() {
		for ; layer != nil; layer = layer.base {
			if slices.ContainsFunc(layer.byGroup[group], isListed) {
				return true
			}
		}
	}
	return false
}

// Resembling lists the kinds of a group that a careful reader might take a name for, among others, and some of them twice.
// Unlike Group, it costs no more for a large group.
func (ix *Index) Resembling(group, name string) []*Kind {
	if strings.Contains(name, "_") {
		return ix.Group(group)
	}
	return ix.collect(func(l *Layer) []*Kind { return l.resembling(group, name) })
}

// Versions lists the versions of one kind in one group.
func (ix *Index) Versions(group, kind string) []*Kind {
	return slices.DeleteFunc(ix.Named(kind), func(k *Kind) bool { return k.Group() != group })
}

// InProject finds the project's own definition of any version of a kind, or returns nil.
func (ix *Index) InProject(group, kind string) *Kind {
	for _, own := range ix.crds().named(kind) {
		if own.Group() == group {
			return own
		}
	}
	return nil
}

// IsServedByProject reports whether one of the project's own definitions serves a pair.
func (ix *Index) IsServedByProject(pair Pair) bool { return ix.crds().serves(pair) }

// BuiltIn lists the pairs of the provider schema and the lifecycle table. The caller must not change them.
func (ix *Index) BuiltIn() []*Kind { return ix.provider.kinds }

// All lists every known pair.
func (ix *Index) All() []*Kind { return ix.collect((*Layer).Kinds) }

// collect joins the layers' answers, less what a higher layer overrides.
func (ix *Index) collect(ask func(*Layer) []*Kind) []*Kind {
	var kinds []*Kind
	layers := ix.layers()
	for i, layer := range layers {
		for _, kind := range ask(layer) {
			if !ix.hiddenAbove(kind, layers[:i]) && !hiddenBelow(kind, layers[i+1:]) {
				kinds = append(kinds, ix.dated(kind))
			}
		}
	}
	return kinds
}

// hiddenAbove reports whether a higher layer has the pair, or takes its whole kind from the catalogue.
func (ix *Index) hiddenAbove(kind *Kind, above []*Layer) bool {
	for _, layer := range above {
		if hides(layer.lookup(kind.Pair), kind) {
			return true
		}
		if kind.Origin == FromCatalog && layer.defines(kind) && !ix.isStated(kind) {
			return true
		}
	}
	return false
}

// hides reports whether a higher layer's kind wins over a lower one's. A bare name yields to a schema.
func hides(higher, lower *Kind) bool {
	return higher != nil && (!higher.bareName() || lower.schema == nil)
}

func hiddenBelow(kind *Kind, below []*Layer) bool {
	return kind.bareName() && slices.ContainsFunc(below, func(l *Layer) bool {
		lower := l.lookup(kind.Pair)
		return lower != nil && lower.schema != nil
	})
}

func (k *Kind) bareName() bool { return k.schema == nil && !k.BuiltIn() && k.Partial }

// IsBuiltInGroup reports whether Kubernetes itself defines, or once defined, an API group.
func (ix *Index) IsBuiltInGroup(group string) bool {
	return ix.provider.group(group) != nil || ix.sdk().layer().group(group) != nil
}
