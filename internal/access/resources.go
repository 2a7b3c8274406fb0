// Package access knows the names by which RBAC and admission rules refer to kinds, and judges such rules.
package access

import (
	"cmp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"pulumi-k8s-ls/index"
)

// Resource is a name in an API group.
type Resource struct {
	Group, Name string
	// Versions is empty for a name that only authorization knows.
	Versions []*index.Kind
}

// virtual lists the names that are asked about although no class stands for them.
var virtual = map[string][]string{
	"":                      {"users", "groups", "bindings", "componentstatuses"},
	"authentication.k8s.io": {"userextras", "uids", "users", "groups", "serviceaccounts", "nodes", "tokenreviews", "selfsubjectreviews"},
	"authorization.k8s.io":  {"subjectaccessreviews", "localsubjectaccessreviews", "selfsubjectaccessreviews", "selfsubjectrulesreviews"},
	"certificates.k8s.io":   {"signers"},
}

// subresources lists those of built-in resources, beyond status and scale. OpenShift asks about the restricted ones.
var subresources = map[string][]string{
	"pods":                       {"log", "exec", "attach", "portforward", "proxy", "binding", "eviction", "ephemeralcontainers", "resize"},
	"nodes":                      {"proxy", "metrics", "stats", "log", "spec", "configz", "healthz", "pods", "checkpoint", "statusz", "flagz"},
	"services":                   {"proxy"},
	"serviceaccounts":            {"token"},
	"namespaces":                 {"finalize"},
	"endpoints":                  {"restricted"},
	"endpointslices":             {"restricted"},
	"certificatesigningrequests": {"approval", "nodeclient", "selfnodeclient", "selfnodeserver"},
	"resourceclaims":             {"binding", "driver"},
}

func pluralOf(kind *index.Kind) string {
	if kind.Plural != "" {
		return kind.Plural
	}
	name := strings.ToLower(kind.Kind)
	if endsInAny(name, "ay", "ey", "iy", "oy", "uy") {
		return name + "s"
	}
	if endsInAny(name, "x", "ch", "sh") {
		return name + "es"
	}
	guess, _ := meta.UnsafeGuessKindToResource(schema.GroupVersionKind{Kind: kind.Kind})
	return guess.Resource
}

func endsInAny(name string, endings ...string) bool {
	return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(name, ending) })
}

// InGroup lists the resources of a group in any release, by name.
func InGroup(ix *index.Index, group string) []Resource {
	var resources []Resource
	add := func(name string) *Resource {
		if i := slices.IndexFunc(resources, func(r Resource) bool { return r.Name == name }); i >= 0 {
			return &resources[i]
		}
		resources = append(resources, Resource{Group: group, Name: name})
		return &resources[len(resources)-1]
	}
	for _, kind := range ix.Group(group) {
		if !kind.Auxiliary {
			resource := add(pluralOf(kind))
			resource.Versions = append(resource.Versions, kind)
		}
	}
	for _, name := range virtual[group] {
		add(name)
	}
	slices.SortFunc(resources, func(a, b Resource) int { return cmp.Compare(a.Name, b.Name) })
	return resources
}

// BuiltInGroups lists the groups in which a release serves something.
func BuiltInGroups(ix *index.Index, release index.Release) []string {
	var groups []string
	for _, kind := range ix.BuiltIn() {
		if !kind.Auxiliary && kind.ServedAt(release) {
			groups = append(groups, kind.Group())
		}
	}
	for group := range virtual {
		groups = append(groups, group)
	}
	slices.Sort(groups)
	return slices.Compact(groups)
}

// Kind is the version that a release serves best, or nil.
func (r Resource) Kind(release index.Release) *index.Kind {
	if ranked := index.Ranked(r.Versions, release); len(ranked) > 0 {
		return ranked[0]
	}
	return nil
}

// ServedAt reports whether a release has the resource.
func (r Resource) ServedAt(release index.Release) bool {
	return r.Versions == nil || slices.ContainsFunc(r.Versions, func(kind *index.Kind) bool { return kind.ServedAt(release) })
}

// isNamedBy reports whether a rule's name is that of the resource, or of one of its subresources.
func (r Resource) isNamedBy(name string) bool { return strings.HasPrefix(name+"/", r.Name+"/") }

// versionsLeftAt lists the versions that a release has not removed.
func (r Resource) versionsLeftAt(release index.Release) []string {
	if r.Versions == nil {
		return []string{"v1"}
	}
	var versions []string
	for _, kind := range r.Versions {
		if kind.StatusAt(release) != index.Removed {
			versions = append(versions, kind.Version())
		}
	}
	return versions
}

// removedIn is the release that dropped a resource's last version, if that is no later than a given one.
func (r Resource) removedIn(release index.Release) (last index.Release) {
	for _, kind := range r.Versions {
		if !kind.BuiltIn() || kind.StatusAt(release) != index.Removed {
			return 0
		}
		last = max(last, kind.RemovedIn)
	}
	return last
}

// isBuiltIn reports whether all is known of the resource.
func (r Resource) isBuiltIn() bool { return r.Versions == nil || r.Versions[0].BuiltIn() }

// Subresources lists what may follow the name and a slash.
func (r Resource) Subresources() []string {
	var names []string
	if r.isBuiltIn() {
		names = slices.Clone(subresources[r.Name])
	}
	if slices.ContainsFunc(r.Versions, func(kind *index.Kind) bool { return kind.Scalable }) {
		names = append(names, "scale")
	}
	mayHaveStatus := func(kind *index.Kind) bool { return !kind.BuiltIn() || kind.Schema().Field("status") != nil }
	if slices.ContainsFunc(r.Versions, mayHaveStatus) {
		names = append(names, "status")
	}
	if r.Versions != nil {
		names = append(names, "finalizers")
	}
	return names
}
