package stack

import (
	"slices"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/sites"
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

// IdentityAfter says what keeps a site's object when it moves from one pair to a kind.
func IdentityAfter(site *sites.Site, from index.Pair, to *index.Kind) Identity {
	classHasAlias := slices.Contains(to.Aliases, from.APIVersion)
	switch {
	case site.Read || site.Role > sites.Manifest:
		return Kept
	case site.Role == sites.Custom, site.Role == sites.Typed && !classHasAlias:
		return NeedsAlias
	case site.Role == sites.Typed, site.Aliased && classHasAlias:
		return Kept
	case site.Loose, site.Aliased && to.BuiltIn() && to.Module == "":
		return Unknown
	}
	return Lost
}

// OldType is the Pulumi type that a site's resource had as a pair.
func OldType(site *sites.Site, pair index.Pair) string {
	suffix := site.Class.Variant
	if site.Patch {
		suffix = "Patch"
	}
	return index.TokenPrefix + pair.APIVersion + ":" + pair.Kind + suffix
}
