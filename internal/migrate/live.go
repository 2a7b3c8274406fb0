package migrate

import (
	"fmt"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/stack"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
)

// This file holds what a move must do, and say, for the object that is running.

const unknownLoader = "if yaml.v2 or a CustomResource sends it, Pulumi then deletes the object, unless it gets an alias"

// anotherObject takes no alias: with one, Pulumi would create the new object and forget the old one, which goes on running.
const anotherObject = "that is another object, so Pulumi creates it and then deletes the old one"

var selectorPath = stack.Path{"spec", "selector"}

// protect adds to a plan what keeps a step's object alive, and the warnings that are due. It reports false if
// Pulumi would delete the object. With keepSelector, a selector that is added is hidden from Pulumi's comparison.
func (p *Planner) protect(plan *Plan, body *rewrite, keepSelector bool) bool {
	site := body.resource()
	if site == nil {
		plan.warn("what it refers to must move too")
		return true
	}
	if site.Read {
		return true
	}
	if site.IsNamedByPatch {
		return false
	}
	if body.makesAnotherObject() {
		plan.warn(anotherObject)
		plan.warn("whatever names its old group or kind must change too")
		return true
	}
	plan.warnOfLoaders(site)
	plan.warnOfKustomizations(body)
	var added lang.Additions
	switch stack.IdentityAfter(site, body.From.Pair, body.To) {
	case stack.Lost:
		return false
	case stack.Unknown:
		plan.warn(unknownLoader)
	case stack.NeedsAlias:
		added.AliasType = stack.OldType(site, body.From.Pair)
		if body.isCorrection() && !p.canAddOptions(site) && isAway(site) {
			plan.warn("if it is deployed, it needs the alias " + added.AliasType)
			added.AliasType = ""
		}
	}
	change := p.changeOf(body)
	if keepSelector && p.selectorForcesReplacement(body) {
		added.IgnoredPath = selectorPath.String()
		change.Restated = nil
	}
	effect := change.Effect()
	isInDoubt := effect.Outcome == stack.Doubtful && !site.Loose
	if effect.Outcome == stack.Replaced || isInDoubt {
		plan.warn(effect.Warning)
	}
	if added == (lang.Additions{}) {
		return true
	}
	edits := p.addOptions(site, added)
	plan.Edits = append(plan.Edits, edits...)
	return edits != nil
}

func (p *Plan) warnOfLoaders(site *resource.Resource) {
	if site.MayHaveUnreadPatches() {
		p.warn("a kustomization that is not read may have patches for the old version")
	}
	if site.MayReachNewerLoader() {
		p.warn("if a computed path hands its file to yaml.v2 too, Pulumi deletes the object")
	}
}

func (p *Plan) warnOfKustomizations(body *rewrite) {
	site := body.resource()
	customChanges, _ := index.ChangesBetween(body.From.Pair, body.To.APIVersion)
	changesMoreThanVersion := body.changes != "" || len(customChanges) > 0 || body.From.Group() != body.To.Group()
	if site.IsPatched && changesMoreThanVersion {
		p.warn("a patch or a replacement that names its old group or fields must change too")
	}
	if body.restated != nil && site.MayGain(selectorPath...) {
		p.warn("the selector that kustomize makes of its labels then gains those of the template")
	}
}

func (p *Planner) changeOf(body *rewrite) stack.Change {
	return stack.Change{
		Pair: body.To.Pair, IsPatch: body.resource().Patch, Options: body.resource().Options(),
		Paths: append([]stack.Path{{"apiVersion"}}, body.paths...), Restated: body.restated,
	}
}

// selectorForcesReplacement reports whether ignoring the new selector is possible, and is all that keeps the object.
func (p *Planner) selectorForcesReplacement(body *rewrite) bool {
	if body.restated == nil || !p.canAddOptions(body.resource()) {
		return false
	}
	with := p.changeOf(body)
	without := with
	without.Restated = nil
	return with.Effect().Outcome == stack.Replaced && without.Effect().Outcome != stack.Replaced
}

// Obstacle says how to move an object by hand for which no edit can do it, or is empty.
func (p *Planner) Obstacle(step Step) string {
	if step.makesAnotherObject() {
		return ""
	}
	for _, site := range p.resourcesUsing(step.Site, step.Site.Named().APIVersion.Node) {
		from, known := site.Pair()
		if !known || from != step.From.Pair {
			continue
		}
		switch identity := stack.IdentityAfter(site, from, step.To); {
		case site.IsNamedByPatch && identity != stack.Lost:
			return "change the object together with its patches and whatever else selects it, since kustomize matches them by their apiVersion"
		case identity == stack.Lost && site.HasCustomLoader():
			return fmt.Sprintf("in the same update, give the %s that sends it the alias %s, or Pulumi will delete the object",
				site.Loader(), stack.OldType(site, from))
		case identity == stack.Lost:
			return fmt.Sprintf("in the same update, give the %s a function in its transforms option that adds the alias %s "+
				"to resources of the type %s, or Pulumi will delete the object",
				site.Loader(), stack.OldType(site, from), stack.OldType(site, step.To.Pair))
		case identity == stack.NeedsAlias && !p.canAddOptions(site):
			return p.aliasAdvice(step)
		}
	}
	return ""
}

// NeedsAlias reports whether Pulumi deletes the object of a step that is made by hand, unless its options name the old type.
func (s Step) NeedsAlias() bool {
	site := s.resource()
	return site != nil && !s.makesAnotherObject() && stack.IdentityAfter(site, s.From.Pair, s.To) == stack.NeedsAlias
}

// aliasAdvice names every kind that takes its apiVersion from the same place, since all of them move.
func (p *Planner) aliasAdvice(step Step) string {
	var aliases []string
	for _, site := range p.resourcesUsing(step.Site, step.Site.Named().APIVersion.Node) {
		if from, known := site.Pair(); known && from.APIVersion == step.From.APIVersion {
			aliases = withNew(aliases, stack.OldType(site, from))
		}
	}
	if len(aliases) > 1 {
		return fmt.Sprintf("add the alias of its own kind, %s, to the options of each, or Pulumi will delete the objects", text.Either(aliases))
	}
	return fmt.Sprintf("add the alias %s to its options, or Pulumi will delete the object", aliases[0])
}

// Retype plans what must go with a correction of a site's names, for every resource that takes them from the
// same nodes and may be running. It reports false if Pulumi would delete an object.
func (p *Planner) Retype(site resource.Site, to *index.Kind, mayRun func(resource.Site) bool, nodes ...*syntax.Node) (Plan, bool) {
	var plan Plan
	seen := map[resource.Site]bool{}
	for _, node := range nodes {
		for _, user := range p.resourcesUsing(site, node) {
			if seen[user] || !mayRun(user) {
				continue
			}
			seen[user] = true
			from, _ := user.Pair()
			step := Step{Site: user, From: &index.Kind{Pair: from}, To: to}
			if !p.protect(&plan, p.newRewrite(step), false) {
				return Plan{}, false
			}
		}
	}
	return plan, true
}
