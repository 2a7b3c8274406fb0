package migrate

import (
	"slices"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/resource"
)

// namesake is what the resources share that a move may give one URN.
type namesake struct{ name, kind string }

// meetsNamesake reports whether a resource of the same name and kind is at another version now.
func (p *Planner) meetsNamesake(body *rewrite) bool {
	if p.versions == nil {
		p.versions = map[namesake][]string{}
		for other := range resource.Of[*resource.Resource](p.program) {
			if key, isKnown := namesakeOf(other); isKnown {
				pair, _ := other.Pair()
				p.versions[key] = withNew(p.versions[key], pair.APIVersion)
			}
		}
	}
	key, isKnown := namesakeOf(body.resource())
	return isKnown && slices.ContainsFunc(p.versions[key], func(other string) bool {
		group, _ := index.SplitAPIVersion(other)
		return other != body.From.APIVersion && (group == body.From.Group() || group == body.To.Group())
	})
}

func namesakeOf(r *resource.Resource) (key namesake, isKnown bool) {
	if r == nil {
		return namesake{}, false
	}
	name, isNamed := r.Name().Text()
	pair, isTyped := r.Pair()
	return namesake{name, pair.Kind}, isNamed && isTyped && !r.Patch
}
