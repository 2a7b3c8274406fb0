package validation

import (
	"iter"
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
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
		if entry.KeyNode != nil && entry.Parent.Schema != nil && entry.Parent.Schema.Values != nil {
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

// MemberOf reports whether a value names a key or a port of another object that is named beside it.
func MemberOf(part *resource.Part) (Member, bool) {
	for subject, constraint := range constraintsOn(part) {
		if constraint.Name == "is-member" {
			holder := holderOf(subject, constraint.Arguments[1])
			return Member{constraint.Arguments[0], part, holder}, holder != nil
		}
	}
	return Member{}, false
}

// RoleOf is the role of a value, or empty.
func RoleOf(part *resource.Part) Role { return roleBy(part, "is") }

// RoleOfKeys is the role of the keys of a map, or empty.
func RoleOfKeys(part *resource.Part) Role { return roleBy(part, "keys-are") }

func roleBy(part *resource.Part, name string) Role {
	for subject, constraint := range constraintsOn(part) {
		if constraint.Name == name && holds(subject, constraint.If) {
			return Role(constraint.Arguments[0])
		}
	}
	return ""
}

// Allowed lists the values that a release takes for a part. It is empty if they cannot be listed.
func Allowed(part *resource.Part, release index.Release) []string {
	allowed := part.Schema.Enum
	for subject, constraint := range constraintsOn(part) {
		isNarrower := allowed == nil || part.Schema.Open || len(constraint.Arguments) < len(allowed)
		if constraint.Name == "enum" && constraint.HoldsAt(release) && isNarrower && holds(subject, constraint.If) {
			allowed = constraint.Arguments
		}
		if paths, isListed := listedFormats[constraint.Name]; isListed {
			allowed = paths
		}
	}
	if allowed == nil && part.Parent != nil {
		return allowedInEntry(part, release)
	}
	return allowed
}

// allowedInEntry is Allowed for the value under one key of a map.
func allowedInEntry(part *resource.Part, release index.Release) []string {
	for _, constraint := range constraintsOn(part.Parent) {
		arguments := constraint.Arguments
		if constraint.Name == "entry" && arguments[0] == part.Key && arguments[1] == "enum" && constraint.HoldsAt(release) {
			return arguments[2:]
		}
	}
	return nil
}

// constraintsOn yields the constraints whose paths end at a part, each with the object that it starts from.
func constraintsOn(part *resource.Part) iter.Seq2[*resource.Part, *index.Constraint] {
	return func(yield func(*resource.Part, *index.Constraint) bool) {
		var path []string
		for at := part; at.Parent != nil; at = at.Parent {
			if at.IsElement {
				continue
			}
			path = slices.Insert(path, 0, at.Key)
			constraints := index.ConstraintsOf(typeNameOf(at.Parent))
			for i := range constraints {
				if slices.Equal(constraints[i].Path, path) && !yield(at.Parent, &constraints[i]) {
					return
				}
			}
		}
	}
}

// Strings lists the strings that a rule is seen to have in one of its lists, and reports whether those are all.
func Strings(rule *resource.Part, key string) (parts []*resource.Part, all bool) {
	list := field(rule, key)
	all = list.isListed()
	if list.only != nil { // a patch replaces such a list whole
		_, all = list.only.Value.Items()
	}
	for item := range list.leaves {
		if _, known := textOf(item); known {
			parts = append(parts, item)
		} else {
			all = false
		}
	}
	return parts, all
}

// NamesAround lists the names that a value with a role can point at within its own pod.
func NamesAround(part *resource.Part, role Role) []string {
	switch owner := namingOwner(part, role); {
	case owner == nil:
		return nil
	case role == Volume:
		return volumesOf(owner).known
	default:
		return portsOf(owner).known
	}
}

// PointedAt lists the volume or the port that a value with a role names: one, or one for each side of a condition.
func PointedAt(part *resource.Part, role Role) (found []*resource.Part) {
	owner := namingOwner(part, role)
	if owner == nil {
		return nil
	}
	for item := range whole(owner).get(map[Role]string{Volume: "volumes", Port: "ports"}[role]).leaves {
		if name, known := whole(item).get("name").text(); known && name == part.Value.Written() {
			found = append(found, item)
		}
	}
	return found
}

// namingOwner is the pod around the name of a volume, or the container around that of a port. It may be nil.
func namingOwner(part *resource.Part, role Role) *resource.Part {
	wanted, hasOwner := map[Role]string{Volume: "PodSpec", Port: "Container"}[role]
	for owner := part.Parent; hasOwner && owner != nil; owner = owner.Parent {
		if owner.Schema != nil && owner.Schema.ShortName() == wanted {
			return owner
		}
	}
	return nil
}
