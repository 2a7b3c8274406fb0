package migrate

import (
	"slices"

	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
)

// canAddOptions reports whether a resource's options can be reached, and are its alone.
func (p *Planner) canAddOptions(r *resource.Resource) bool {
	written, reachable := r.OptionsArgument()
	isOwnCall := !resource.MadeBy[resource.Group](r) && p.program.File.Holds(r.Call()) && !isAway(r)
	if !reachable || !isOwnCall || r.Options().HasTuple {
		return false
	}
	own, _ := r.Pair()
	differs := func(other *resource.Resource) bool {
		pair, _ := other.Pair()
		return pair != own
	}
	return p.program.File.Language.SDK.Options.CanAdd(r.Call(), written) && !slices.ContainsFunc(p.madeAt(r.Node), differs)
}

// isAway reports whether a resource takes a name from its caller, so that the same call may make other kinds.
func isAway(r *resource.Resource) bool {
	if class := resource.ClassOf(r); class != nil {
		return class.Away
	}
	return r.APIVersion.Away || r.Kind.Away
}

// madeAt lists the resources that one call makes, as it does in a loop or a helper.
func (p *Planner) madeAt(call *syntax.Node) []*resource.Resource {
	if p.atCall == nil {
		p.atCall = map[*syntax.Node][]*resource.Resource{}
		for r := range resource.Of[*resource.Resource](p.program) {
			p.atCall[r.Node] = append(p.atCall[r.Node], r)
		}
	}
	return p.atCall[call]
}

// addOptions gives nothing if the options cannot be reached.
func (p *Planner) addOptions(r *resource.Resource, added lang.Additions) []text.Edit {
	if !p.canAddOptions(r) {
		return nil
	}
	written, _ := r.OptionsArgument()
	return p.program.File.Language.SDK.Options.Add(p.program.Editor, r.Call(), written, added)
}
