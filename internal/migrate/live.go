package migrate

import (
	"fmt"
	"slices"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/sites"
	"pulumi-k8s-ls/internal/stack"
	"pulumi-k8s-ls/internal/syntax"
)

// This file holds what a move must do, and say, for the object that is running.

const unknownLoader = "if yaml.v2 or a CustomResource sends it, Pulumi then deletes the object, unless it gets an alias"

var selectorPath = stack.Path{"spec", "selector"}

// protect adds to a plan what keeps a step's object alive, and the warnings that are due. It reports false if
// Pulumi would delete the object. With keepSelector, a selector that is added is hidden from Pulumi's comparison.
func (p *Planner) protect(plan *Plan, body *rewrite, keepSelector bool) bool {
	site := body.Site
	if site.Read || site.Role > sites.Manifest {
		plan.Safe = plan.Safe && site.Read // the other side of a reference must move too
		return true
	}
	var added additions
	switch stack.IdentityAfter(site, body.From.Pair, body.To) {
	case stack.Lost:
		return false
	case stack.Unknown:
		plan.warn(unknownLoader)
	case stack.NeedsAlias:
		added.aliasType = stack.OldType(site, body.From.Pair)
	}
	change := p.changeOf(body)
	if keepSelector && p.selectorForcesReplacement(body) {
		added.ignoredPath, change.Restated = selectorPath.String(), nil
	}
	if effect := change.Effect(); effect.Outcome == stack.Replaced || effect.Outcome == stack.Doubtful && !site.Loose {
		plan.warn(effect.Warning)
	}
	if added == (additions{}) {
		return true
	}
	edits := p.addOptions(site, added)
	plan.Edits = append(plan.Edits, edits...)
	return edits != nil
}

func (p *Planner) changeOf(body *rewrite) stack.Change {
	return stack.Change{
		Pair: body.To.Pair, IsPatch: body.Site.Patch, Options: p.program.OptionsOf(body.Site),
		Paths: append([]stack.Path{{"apiVersion"}}, body.paths...), Restated: body.restated,
	}
}

// selectorForcesReplacement reports whether ignoring the new selector is possible, and is all that keeps the object.
func (p *Planner) selectorForcesReplacement(body *rewrite) bool {
	if body.restated == nil || !p.canAddOptions(body.Site) {
		return false
	}
	with := p.changeOf(body)
	without := with
	without.Restated = nil
	return with.Effect().Outcome == stack.Replaced && without.Effect().Outcome != stack.Replaced
}

// Obstacle says how to move an object by hand for which no edit can do it, or is empty.
func (p *Planner) Obstacle(step Step) string {
	for _, site := range p.usersOf(step.Site, step.Site.APIVersion.Node) {
		from, known := site.Pair()
		if !known || from != step.From.Pair {
			continue
		}
		switch identity := stack.IdentityAfter(site, from, step.To); {
		case identity == stack.Lost:
			return fmt.Sprintf("in the same update, give the ConfigGroup a function in its transforms option that adds the alias %s "+
				"to resources of the type %s, or Pulumi will delete the object", stack.OldType(site, from), stack.OldType(site, step.To.Pair))
		case identity == stack.NeedsAlias && !p.canAddOptions(site):
			return fmt.Sprintf("add the alias %s to its options, or Pulumi will delete the object", stack.OldType(site, from))
		}
	}
	return ""
}

// usersOf lists the sites that take a name from a node. A typed class takes its names from nothing.
func (p *Planner) usersOf(site *sites.Site, node *syntax.Node) []*sites.Site {
	if site.Role == sites.Typed {
		return []*sites.Site{site}
	}
	if p.users == nil {
		p.users = map[*syntax.Node][]*sites.Site{}
		for _, other := range p.program.Sites {
			if other.Role == sites.Typed {
				continue
			}
			for _, slot := range slices.Compact([]*syntax.Node{other.APIVersion.Node, other.Kind.Node}) {
				p.users[slot] = append(p.users[slot], other)
			}
		}
	}
	return p.users[node]
}

// Retype plans what must go with a correction of a site's names, for every resource that takes them from the
// same nodes and may be running. It reports false if Pulumi would delete an object.
func (p *Planner) Retype(site *sites.Site, to *index.Kind, mayRun func(*sites.Site) bool, nodes ...*syntax.Node) (Plan, bool) {
	plan, seen := Plan{Safe: true}, map[*sites.Site]bool{}
	for _, node := range nodes {
		for _, user := range p.usersOf(site, node) {
			if seen[user] || user.Role > sites.Manifest || !mayRun(user) {
				continue
			}
			seen[user] = true
			from, _ := user.Pair()
			step := Step{Site: user, From: &index.Kind{Pair: from}, To: to}
			if !p.protect(&plan, &rewrite{Step: step}, false) {
				return Plan{}, false
			}
		}
	}
	return plan, true
}
