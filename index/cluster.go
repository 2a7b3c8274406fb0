package index

import "slices"

// Cluster is what one real cluster serves.
type Cluster struct {
	Release Release
	kinds   *Layer
	unseen  []string
}

// NewCluster makes the snapshot's layer. Unseen lists the apiVersions that could not be asked for their kinds.
func NewCluster(release Release, served []Definition, unseen []string) *Cluster {
	kinds := make([]*Kind, len(served))
	for i := range served {
		kinds[i] = served[i].kind(FromCluster)
		kinds[i].Partial = served[i].Schema == nil
	}
	return &Cluster{Release: release, kinds: newLayer(kinds), unseen: unseen}
}

// Serves reports whether the cluster served a pair.
func (c *Cluster) Serves(pair Pair) bool { return c.layer().lookup(pair) != nil }

// Lacks reports whether the cluster is known not to serve a pair.
func (c *Cluster) Lacks(pair Pair) bool {
	return c != nil && !c.Serves(pair) && !slices.Contains(c.unseen, pair.APIVersion)
}

func (c *Cluster) layer() *Layer {
	if c == nil {
		return nil
	}
	return c.kinds
}
