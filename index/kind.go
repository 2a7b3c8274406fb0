package index

// Origin is the layer that a definition came from. It decides how much a rule may say.
type Origin int

// The origins. The first five are layers, and run from the most authority to the least.
const (
	FromProvider  Origin = iota // the provider schema and the lifecycle table
	FromSDK                     // a built-in kind that only the installed SDK names
	FromProject                 // a CRD in the project
	FromCluster                 // the cluster snapshot
	FromCatalog                 // the built-in catalogue of operators, which ages
	FromPull                    // a chart, a manifest or an operator's CRDs, as they were pulled; its place is before the catalogue
	FromChart                   // no kind, but the values of a chart
	FromKustomize               // no kind, but the keys of a kustomization
)

// Scope says whether objects of a kind live in a namespace.
type Scope string

// The scopes, as a CRD spells them. The empty scope is unknown.
const (
	Namespaced    Scope = "Namespaced"
	ClusterScoped Scope = "Cluster"
)

// Status is what a release does with a kind.
type Status int

// The statuses, from the best to the worst.
const (
	Served Status = iota
	Deprecated
	Unavailable
	Removed
)

// Kind is all that is known of one pair.
type Kind struct {
	Pair
	Origin Origin
	Scope  Scope
	// Plural is the name of its resource, where a CRD states it.
	Plural string
	// ShortNames are those that a CRD gives it for kubectl, with blanks between.
	ShortNames string
	// Source names the operator or the file that the definition came from.
	Source string
	Home   string
	// File and Line locate a definition in the project. Lines start at 1.
	File string
	Line int

	Introduced, DeprecatedIn, RemovedIn Release
	// Replacement is the most stable successor in the Newest release.
	Replacement Pair
	// OptIn marks an API that a cluster serves only when told to.
	OptIn bool
	// Declared is the status that a CRD or its operator's release gives this version, and Warning the CRD's own words on it.
	Declared Status
	Warning  string
	// Installed is the release of its operator. It is nil if that is not known, or has no say.
	Installed *Installed

	// Auxiliary marks a known name that is no resource of its own: a list, a subresource or a client's file.
	Auxiliary bool
	// Scalable marks a kind with the scale subresource.
	Scalable bool
	// Partial marks a definition that may lack versions or fields, so that only near misses can be told.
	Partial bool

	// Module is the SDK module, such as "batch/v1". It is empty if no SDK has a class for the pair.
	Module string
	// Aliases are the apiVersions from which the SDK class takes a resource over in place.
	Aliases []string

	isGenerated bool
	variants    []string
	schema      func() *Schema
	// lives and history are those of the catalogue.
	lives   string
	history *storedHistory
}

// Schema describes the kind's objects. It is nil if only the name is known.
func (k *Kind) Schema() *Schema {
	if k.schema == nil {
		return nil
	}
	return k.schema()
}

// BuiltIn reports whether Kubernetes itself defines the kind.
func (k *Kind) BuiltIn() bool { return k.Origin <= FromSDK }

// Certain reports whether what the definition lacks does not exist.
func (k *Kind) Certain() bool { return k.Origin != FromCatalog && !k.Partial }

// Standing orders kinds by how likely they are to be meant: by layer, and a catalogue's bare names last.
func (k *Kind) Standing() int {
	if k.Origin == FromPull {
		return int(FromCluster)
	}
	if k.Origin == FromCatalog && k.Source == "" {
		return int(k.Origin) + 1
	}
	return int(k.Origin)
}

// StatusAt says what a release does with the kind.
func (k *Kind) StatusAt(release Release) Status {
	switch {
	case k.RemovedIn != 0 && release >= k.RemovedIn:
		return Removed
	case release < k.Introduced:
		return Unavailable
	case k.DeprecatedIn != 0 && release >= k.DeprecatedIn:
		return Deprecated
	}
	return k.Declared
}

// ServedAt reports whether a release serves the kind, deprecated or not.
func (k *Kind) ServedAt(release Release) bool { return k.StatusAt(release) <= Deprecated }
