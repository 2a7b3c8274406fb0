package stack

import (
	"slices"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/resource"
)

// Identity says what ties an object to its record in the stack once its type changes. With nothing to do so,
// Pulumi creates the new resource and then deletes the old one, which is the same object.
type Identity int

// The ways.
const (
	Kept       Identity = iota // the SDK's class has the old type as an alias, or Pulumi manages no object
	NeedsAlias                 // the resource's options must give the alias
	Lost                       // its loader gives no alias
	Unknown                    // nothing shows who loads it, or what that SDK's class has
)

// IdentityAfter says what keeps a resource's object when it moves from one pair to a kind.
func IdentityAfter(r *resource.Resource, from index.Pair, to *index.Kind) Identity {
	if r.Read {
		return Kept
	}
	classHasAlias := slices.Contains(to.Aliases, from.APIVersion)
	switch maker := r.Maker.(type) {
	case *resource.Class:
		if classHasAlias {
			return Kept
		}
		return NeedsAlias
	case resource.Custom:
		return NeedsAlias
	case resource.Group:
		switch {
		case maker.Aliased && classHasAlias:
			return Kept
		case !maker.Aliased || !to.BuiltIn() || to.Module != "":
			return Lost
		}
	}
	return Unknown
}

// OldType is the Pulumi type that a resource had as a pair.
func OldType(r *resource.Resource, pair index.Pair) string {
	suffix := ""
	if class := resource.ClassOf(r); class != nil {
		suffix = class.Variant
	} else if r.Patch {
		suffix = "Patch"
	}
	return index.TokenPrefix + pair.APIVersion + ":" + pair.Kind + suffix
}
