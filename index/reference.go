package index

import (
	"slices"
	"strings"
)

// Purpose says what a reference is for, and so which kinds can stand in it.
type Purpose int

// The purposes.
const (
	AnyObject   Purpose = iota
	ScaleTarget         // a kind with the scale subresource
	Owner               // anything but an Event
	DataSource          // a claim, or a kind outside the core group
	PodFields           // no kind, and the apiVersion v1
	Informal            // a pointer that the cluster follows by its name, whatever kind it states
	Template            // the one kind that is embedded here, whose names the server ignores
)

// GroupKind is a kind without a version.
type GroupKind struct{ Group, Kind string }

// Reference describes an object that points at another by its kind.
type Reference struct {
	// Name is the field's name, for messages.
	Name    string
	Purpose Purpose
	// HasAPIVersion and GroupKey say how the group is given: within an apiVersion, or under this key.
	HasAPIVersion bool
	GroupKey      string
	// Usual lists the kinds that are offered first. If Closed, no other is accepted.
	Usual  []GroupKind
	Closed bool
	// Kinds is the enum that a custom resource's schema gives the kind, if any.
	Kinds []string
	// DefaultGroup applies when no group is written, if HasDefault.
	DefaultGroup string
	HasDefault   bool
	// Refused means that the API server rejects a wrong value, where elsewhere it stores it.
	Refused bool
	// Custom marks a reference in a custom resource, whose meaning is the operator's own.
	Custom bool
}

const rbac = "rbac.authorization.k8s.io"

func inGroup(group string, kinds ...string) []GroupKind {
	named := make([]GroupKind, len(kinds))
	for i, kind := range kinds {
		named[i] = GroupKind{group, kind}
	}
	return named
}

// ReferenceOf says whether a built-in type is a reference. Key is the field that holds it, or empty if that
// is not known, and holder is the resource's kind. It returns nil for any other type.
func ReferenceOf(schema *Schema, key, holder string) *Reference {
	if schema.Fields["kind"] == nil && schema.Fields["fieldPath"] == nil {
		return nil
	}
	module, name, _ := strings.Cut(schema.Name, ":")
	reference := &Reference{Name: key, HasAPIVersion: schema.Fields["apiVersion"] != nil}
	if key == "" {
		reference.Name = name
	}
	if schema.Fields["apiGroup"] != nil {
		reference.GroupKey = "apiGroup"
		reference.HasDefault = true
	}
	switch name {
	case "RoleRef":
		reference.refuseAllBut(inGroup(rbac, "Role", "ClusterRole"))
		if holder == "ClusterRoleBinding" {
			reference.Usual = inGroup(rbac, "ClusterRole")
		}
	case "Subject":
		if !strings.HasPrefix(module, rbac) {
			return nil
		}
		reference.refuseAllBut(append(inGroup("", "ServiceAccount"), inGroup(rbac, "User", "Group")...))
		reference.HasAPIVersion = false
	case "BoundObjectReference":
		reference.refuseAllBut(inGroup("", "Pod", "Secret", "Node"))
	case "PersistentVolumeClaim":
		if key != "volumeClaimTemplates" {
			return nil
		}
		reference.Purpose = Template
		reference.Usual = inGroup("", name)
		reference.Closed = true
	case "ObjectFieldSelector":
		reference.Purpose = PodFields
		reference.Refused = true
	case "OwnerReference":
		reference.Purpose = Owner
	case "CrossVersionObjectReference":
		reference.Usual = append(inGroup("apps", "Deployment", "StatefulSet", "ReplicaSet"), inGroup("", "ReplicationController")...)
		if key == "scaleTargetRef" {
			reference.Purpose = ScaleTarget
		}
	case "TypedLocalObjectReference", "TypedObjectReference":
		if strings.HasPrefix(key, "dataSource") {
			reference.asDataSource()
			reference.Refused = key == "dataSourceRef"
		}
	case "ObjectReference":
		reference.Purpose = Informal
	case "ParamKind", "IngressClassParametersReference",
		"ResourceClaimParametersReference", "ResourceClassParametersReference":
	default:
		return nil
	}
	return reference
}

func (r *Reference) refuseAllBut(kinds []GroupKind) {
	r.Usual = kinds
	r.Closed = true
	r.Refused = true
}

func (r *Reference) asDataSource() {
	r.Purpose = DataSource
	r.DefaultGroup, r.HasDefault = "", true
	r.Usual = []GroupKind{{"", "PersistentVolumeClaim"}, {"snapshot.storage.k8s.io", "VolumeSnapshot"}}
}

// usualTargets holds what operators' references point at when their schemas do not say. The first is the default.
var usualTargets = map[string][]GroupKind{
	"issuerRef":         inGroup("cert-manager.io", "Issuer", "ClusterIssuer"),
	"parentRefs":        append(inGroup("gateway.networking.k8s.io", "Gateway"), inGroup("", "Service")...),
	"backendRefs":       inGroup("", "Service"),
	"certificateRefs":   inGroup("", "Secret"),
	"secretStoreRef":    inGroup("external-secrets.io", "SecretStore", "ClusterSecretStore"),
	"authenticationRef": inGroup("keda.sh", "TriggerAuthentication", "ClusterTriggerAuthentication"),
	"sourceRef":         inGroup("source.toolkit.fluxcd.io", "GitRepository", "HelmRepository", "OCIRepository", "Bucket"),
	"chartRef":          inGroup("source.toolkit.fluxcd.io", "OCIRepository", "HelmChart"),
	"scaleTargetRef":    inGroup("apps", "Deployment", "StatefulSet"),
	"targetRef":         inGroup("apps", "Deployment", "StatefulSet", "DaemonSet"),
}

// CustomReferenceOf says whether the object under a key of a custom resource is a reference.
// The schema may be nil. Has tells which keys the object is written with.
func CustomReferenceOf(schema *Schema, key string, has func(key string) bool) *Reference {
	isReference := isReferenceKey(key)
	if schema != nil && len(schema.Fields) > 0 {
		has = func(key string) bool { return schema.Fields[key] != nil }
		isReference = isReference || hasReferenceShape(has)
	}
	if !has("kind") || !isReference {
		return nil
	}
	reference := &Reference{Name: key, Custom: true, HasAPIVersion: has("apiVersion"), Usual: usualTargets[key]}
	if kind := schema.Field("kind"); kind != nil {
		reference.Kinds = kind.Enum
	}
	for _, groupKey := range []string{"group", "apiGroup"} {
		if has(groupKey) {
			reference.GroupKey = groupKey
		}
	}
	if group := schema.Field(reference.GroupKey); group != nil && group.Default != "" {
		reference.DefaultGroup, reference.HasDefault = strings.Trim(group.Default, `"`), true
	}
	if isOfClaim := key == "dataSource" || key == "dataSourceRef"; isOfClaim && reference.GroupKey != "group" {
		reference.asDataSource()
	}
	return reference
}

func isReferenceKey(key string) bool {
	endsWith := func(suffix string) bool { return strings.HasSuffix(key, suffix) }
	return key == "ref" || key == "dataSource" || slices.ContainsFunc([]string{"Ref", "Refs", "Reference", "References"}, endsWith)
}

// hasReferenceShape tells a pointer at an object from an object that is embedded, which has metadata.
func hasReferenceShape(has func(key string) bool) bool {
	hasGroup := has("group") || has("apiGroup") || has("apiVersion")
	return has("name") && hasGroup && !has("metadata")
}
