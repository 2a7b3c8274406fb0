package migrate

import (
	"slices"
	"sort"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/sites"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
)

// within lists the mentions of a step's old module that are written in its call.
func (p *Planner) within(step Step) []sites.Mention {
	all, site := p.program.Mentions(), step.Site
	var found []sites.Mention
	for _, span := range []text.Span{site.Callee.Span, site.Node.Span} { // a subclass names its base outside the call
		first := sort.Search(len(all), func(i int) bool { return all[i].Node.Span.Start >= span.Start })
		for _, mention := range all[first:] {
			if mention.Node.Span.Start >= span.End {
				break
			}
			isOwn := mention.Node == site.Callee || mention.Module == step.From.Module && !p.isResource(mention)
			if isOwn && !slices.ContainsFunc(found, func(m sites.Mention) bool { return m.Node == mention.Node }) {
				found = append(found, mention)
			}
		}
	}
	return found
}

func (p *Planner) isResource(mention sites.Mention) bool {
	_, ok := p.program.Index.Class(mention.Module, mention.Name)
	return ok && mention.At == 1
}

// freeMentions lists the mentions of a module outside every constructor: annotations, and bodies built beforehand.
func (p *Planner) freeMentions(module string) []sites.Mention {
	if p.free == nil {
		taken := map[*syntax.Node]bool{}
		for _, site := range p.program.Sites {
			if site.Role == sites.Typed {
				for _, mention := range p.within(Step{Site: site, From: site.Class.Kind}) {
					taken[mention.Node] = true
				}
			}
		}
		p.free = map[string][]sites.Mention{}
		for _, mention := range p.program.Mentions() {
			if !taken[mention.Node] && !syntax.DefinesAlias(mention.Node) {
				p.free[mention.Module] = append(p.free[mention.Module], mention)
			}
		}
	}
	return p.free[module]
}

// standsAlone reports whether a class can move without touching an import or a type that others use.
func (p *Planner) standsAlone(step Step) bool {
	return len(p.freeMentions(step.From.Module)) == 0 && step.Site.Node.Span.Covers(step.Site.Callee.Span) &&
		!slices.ContainsFunc(p.within(step), func(mention sites.Mention) bool {
			written := strings.Count(mention.Node.Span.In(p.program.File.Source), ".")
			return written < len(mention.Path)-mention.At
		})
}

// classes moves typed classes of one module to another, with the free mentions of their types.
func (p *Planner) classes(group []Step, free []sites.Mention) Plan {
	ix, file, to := p.program.Index, p.program.File, group[0].To
	plan := Plan{Safe: true}
	var mentions []sites.Mention
	var wanted []string
	reachable, opened := map[string]bool{}, map[*syntax.Node]bool{}
	for _, step := range group {
		if _, ok := ix.Class(to.Module, step.Site.Class.Name()); !ok || !ix.HasClass(step.To) {
			return Plan{}
		}
		body := p.body(step)
		plan.Edits, wanted = append(plan.Edits, body.edits...), append(wanted, body.classes...)
		plan.Safe = plan.Safe && p.isSafe(body)
		if literal := step.Site.APIVersion; literal.Known && literal.Text == step.From.APIVersion {
			plan.Edits = append(plan.Edits, file.SetString(literal.Node, step.To.APIVersion)...)
		}
		mentions = append(mentions, p.within(step)...)
		if len(free) > 0 {
			collectTypes(step.From.Schema(), reachable)
			for _, node := range body.opened {
				opened[node] = true
			}
		}
	}
	stay := len(free) > 0 && p.someStay(group)
	for _, mention := range free {
		schema := ix.InputType(mention.Module, strings.TrimSuffix(mention.TypeName(), "List"))
		if schema != nil && reachable[schema.Name] {
			mentions, plan.Safe = append(mentions, mention), plan.Safe && !stay && p.isSettled(mention, to.Module, opened)
		}
	}
	var moves []syntax.Move
	moved := map[*syntax.Node]bool{}
	for _, mention := range mentions {
		switch {
		case moved[mention.Node]:
		case p.isResource(mention) || ix.InputType(to.Module, mention.TypeName()) != nil:
			moved[mention.Node] = true
			moves = append(moves, syntax.Move{Use: mention.Node, From: mention.Path, To: movedPath(mention, to.Module)})
		default:
			plan.Safe = false // the new version has no such type
		}
	}
	if len(moves) == 0 {
		return Plan{}
	}
	return p.withMoves(plan, moves, to.Module, wanted)
}

// withMoves adds the moves of names, and spells the input classes that the rewritten bodies call.
func (p *Planner) withMoves(plan Plan, moves []syntax.Move, module string, classes []string) Plan {
	slices.Sort(classes)
	classes = slices.Compact(classes)
	paths := make([][]string, len(classes))
	for i, class := range classes {
		paths[i] = slices.Concat(moves[0].To[:1], strings.Split(module, "/"), []string{class})
	}
	edits, names := p.program.File.Move(moves, paths...)
	if edits == nil {
		return Plan{}
	}
	for i := range plan.Edits {
		for j, class := range classes {
			plan.Edits[i].Text = strings.ReplaceAll(plan.Edits[i].Text, unspelt(class), names[j])
		}
	}
	plan.Edits = append(plan.Edits, edits...)
	return plan.normalized()
}

// unspelt stands for an input class until it is known how the file will import it.
func unspelt(class string) string { return "\x00" + class + "\x00" }

// someStay reports whether a class of the group's kinds is not moving, and may need the types as they are.
func (p *Planner) someStay(group []Step) bool {
	moving, kinds := map[*sites.Site]bool{}, map[*index.Kind]bool{}
	for _, step := range group {
		moving[step.Site], kinds[step.From] = true, true
	}
	return slices.ContainsFunc(p.program.Sites, func(site *sites.Site) bool { return kinds[site.Class.Kind] && !moving[site] })
}

func movedPath(mention sites.Mention, module string) []string {
	path := slices.Clone(mention.Path)
	copy(path[mention.At:], strings.Split(module, "/"))
	return path
}

func collectTypes(schema *index.Schema, names map[string]bool) {
	if schema = schema.Element(); schema == nil || names[schema.Name] && schema.Name != "" {
		return
	}
	names[schema.Name] = true
	collectTypes(schema.Values, names)
	for _, field := range schema.Fields {
		collectTypes(field, names)
	}
}
