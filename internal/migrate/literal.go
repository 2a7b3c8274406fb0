package migrate

import (
	"slices"

	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/syntax"
)

// literal moves the sites that take their apiVersion from one place.
func (p *Planner) literal(bodies []*rewrite) Plan {
	site, to := bodies[0].Site, bodies[0].To
	slot := site.Named().APIVersion
	goesElsewhere := func(body *rewrite) bool { return body.To.APIVersion != to.APIVersion }
	if len(p.SitesNamedBy(site, slot.Node)) != len(bodies) || slices.ContainsFunc(bodies, goesElsewhere) {
		return Plan{} // another user of the literal needs it as it is
	}
	if p.program.NamesOthers(slot.Node, nil) {
		return Plan{} // an alias for the old type would not find it under its new name
	}
	plan := Plan{Edits: p.program.Rewrite(slot, to.APIVersion)}
	if plan.Edits == nil {
		return Plan{}
	}
	for _, body := range bodies {
		if body.renamesKind() && !p.renameKind(&plan, body.Step, len(bodies)) {
			return Plan{}
		}
		plan.Edits = append(plan.Edits, body.edits...)
	}
	if p.program.Editor.Exported(slot.Node) || p.program.Observed(slot.Value, bodies[0].resource()) {
		plan.warn(versionIsShared)
	}
	if p.program.IsReadAtRunTime(slot) {
		plan.warn(resource.HidesOthers)
	}
	if p.isPinnedByType(slot, bodies[0].resource()) {
		plan.warn(hasOwnType)
	}
	return plan
}

// isPinnedByType reports whether a name is written under a type of the program's own, which may take no other.
func (p *Planner) isPinnedByType(slot resource.Slot, in *resource.Resource) bool {
	return in != nil && p.program.HasOwnType(slot.Node, in) && p.program.IsDeclared(slot.Value)
}

// renameKind reports false if the kind is not written where only the sites that move take it from.
func (p *Planner) renameKind(plan *Plan, step Step, moving int) bool {
	slot := step.Site.Named().Kind
	edits := p.program.Rewrite(slot, step.To.Kind)
	plan.Edits = append(plan.Edits, edits...)
	return edits != nil && len(p.SitesNamedBy(step.Site, slot.Node)) <= moving && !p.program.Editor.Exported(slot.Node)
}

// SitesNamedBy lists the sites that take a name from a node. A typed class takes its names from nothing.
func (p *Planner) SitesNamedBy(site resource.Site, node *syntax.Node) []resource.Site {
	if resource.ClassOf(site) != nil {
		return []resource.Site{site}
	}
	if p.users == nil {
		p.users = map[syntax.Place][]resource.Site{}
		for _, other := range p.program.Sites {
			if resource.ClassOf(other) != nil {
				continue
			}
			for _, slot := range slices.Compact([]*syntax.Node{other.Named().APIVersion.Node, other.Named().Kind.Node}) {
				p.users[slot.Place()] = append(p.users[slot.Place()], other)
			}
		}
	}
	return p.users[node.Place()]
}

func (p *Planner) resourcesUsing(site resource.Site, node *syntax.Node) []*resource.Resource {
	var resources []*resource.Resource
	for _, user := range p.SitesNamedBy(site, node) {
		if r, ok := user.(*resource.Resource); ok {
			resources = append(resources, r)
		}
	}
	return resources
}
