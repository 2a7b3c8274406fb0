package validation

import (
	"strings"

	"pulumi-k8s-ls/internal/resource"
)

// Role is what a string stands for. Besides the constants, it may be the name of a kind, for the name of such an object.
type Role string

// The roles.
const (
	Label      Role = "label"
	NodeLabel  Role = "node-label"
	Annotation Role = "annotation"
	Taint      Role = "taint"
	Volume     Role = "volume"
	Port       Role = "port"
	// ComputeResource and VolumeResource are the keys of requests and limits.
	ComputeResource Role = "compute-resource"
	VolumeResource  Role = "volume-resource"
	// PodLabel is the value that a selector wants pods to have under a key.
	PodLabel Role = "pod-label"

	// AccessRule and AdmissionRule are the objects that hold the rest.
	AccessRule    Role = "access-rule"
	AdmissionRule Role = "admission-rule"
	Group         Role = "group"
	Version       Role = "version"
	Resource      Role = "resource"
	Verb          Role = "verb"
)

// IsKind reports whether the role is the name of a kind.
func (r Role) IsKind() bool { return r != "" && 'A' <= r[0] && r[0] <= 'Z' }

// IsKey reports whether the role is that of the key of a label, an annotation or a taint.
func (r Role) IsKey() bool { return r == Label || r == NodeLabel || r == Annotation || r == Taint }

// Use is a value with a role. With IsKey it is an entry of a map, whose key has the role.
type Use struct {
	Role  Role
	Part  *resource.Part
	IsKey bool
}

func recordUse(c *checker, at value, role []string) {
	for part := range at.leaves {
		c.Uses = append(c.Uses, Use{Role: Role(role[0]), Part: part})
	}
}

func recordKeyUses(c *checker, at value, role []string) {
	for entry := range at.elements {
		if entry.KeyNode != nil && entry.Parent.IsMap() {
			c.Uses = append(c.Uses, Use{Role(role[0]), entry, true})
		}
	}
}

func recordSelector(c *checker, at value, _ []string) {
	for entry := range at.entries {
		c.Uses = append(c.Uses, Use{Role: PodLabel, Part: entry})
	}
}

// Member is the name of a key or a port of another object. Holder names that object, or selects it.
type Member struct {
	Kind         string
	Part, Holder *resource.Part
}

// recordMembers takes the holder's kind, and the path to what names it.
func recordMembers(c *checker, at value, arguments []string) {
	if holder := holderOf(c.subject, arguments[1]); holder != nil {
		for part := range at.leaves {
			c.Members = append(c.Members, Member{arguments[0], part, holder})
		}
	}
}

// holderOf is nil unless there is just one value at the path.
func holderOf(subject *resource.Part, path string) *resource.Part {
	if holders := whole(subject).get(strings.Split(path, ".")...).arms; len(holders) == 1 {
		return &holders[0]
	}
	return nil
}
