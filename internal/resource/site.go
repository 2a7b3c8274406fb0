// Package resource says what a program sends to Kubernetes, and where else it names a kind.
//
// It is the evaluator's host, so it knows Pulumi and the SDK. It follows the index's types, and judges nothing.
package resource

import (
	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/syntax"
)

// Site is one place that names a kind: a *Resource, *Reference, *Credential, *Lookup, *Comparison, *Assignment,
// *Token or *Definition. A conditional value makes one site for each arm.
type Site interface{ Named() *Names }

// Names is what every site has.
type Names struct {
	// Node is the call, the object or the string.
	Node             *syntax.Node
	APIVersion, Kind Slot
	// Loose means that nothing shows the site to reach Kubernetes.
	Loose bool
}

// Named makes a Site of whatever holds Names.
func (n *Names) Named() *Names { return n }

// Pair is the apiVersion and the kind as they are written, if both are known.
func (n *Names) Pair() (index.Pair, bool) {
	return index.Pair{APIVersion: n.APIVersion.Text, Kind: n.Kind.Text}, n.APIVersion.Known && n.Kind.Known
}

// NeedsEvidence reports whether the names may be meant for something else, or may change on their way.
func (n *Names) NeedsEvidence() bool { return n.Loose || n.APIVersion.Unsure || n.Kind.Unsure }

// PairOf is the pair that a site stands for, which for a typed class is not what is written.
func PairOf(site Site) (index.Pair, bool) {
	if r, ok := site.(*Resource); ok {
		return r.Pair()
	}
	return site.Named().Pair()
}

// Credential is the exec credential of a kubeconfig.
type Credential struct{ Names }

// Lookup is a string such as "apps/v1/Deployment", which finds a resource in a chart.
type Lookup struct{ Names }

// Comparison is a test on the object that a transformation receives.
type Comparison struct{ Names }

// Assignment is a change to that object.
type Assignment struct{ Names }

// Token is a Pulumi type.
type Token struct {
	Names
	Text string
}

// Definition is the constants of a class in an SDK's own source. Its Token may be empty.
type Definition struct {
	Names
	Token string
}

// Is reports whether a site is of one type.
func Is[T Site](site Site) bool {
	_, ok := site.(T)
	return ok
}
