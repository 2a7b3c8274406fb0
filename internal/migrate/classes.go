package migrate

import (
	"fmt"
	"maps"
	"slices"
	"sort"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/edit"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/syntax"
)

// within lists the mentions of a step's old module that are written in its call, and that of its class.
func (p *Planner) within(step Step) []resource.Mention {
	all, file, class := p.program.Mentions(), p.program.File, step.class()
	var found []resource.Mention
	if file.Holds(class.Callee) && class.Mention.Path != nil {
		found = append(found, class.Mention)
	}
	call := step.resource().Call()
	if !file.Holds(call) {
		return found
	}
	first := sort.Search(len(all), func(i int) bool { return file.Span(all[i].Node).Start >= file.Span(call).Start })
	for _, mention := range all[first:] {
		if !call.Holds(mention.Node) {
			break
		}
		if mention.Node != class.Callee && mention.Module == step.From.Module && !p.isResource(mention) {
			found = append(found, mention)
		}
	}
	return found
}

func (p *Planner) isResource(mention resource.Mention) bool {
	_, ok := p.program.Index.Class(mention.Module, mention.Name)
	return ok && mention.At == 1
}

// freeMentions lists the mentions of a module outside every constructor: annotations, and bodies built beforehand.
func (p *Planner) freeMentions(module string) []resource.Mention {
	if p.free == nil {
		taken := map[*syntax.Node]bool{}
		for _, site := range p.program.Sites {
			if class := resource.ClassOf(site); class != nil {
				for _, mention := range p.within(Step{Site: site, From: class.Kind}) {
					taken[mention.Node] = true
				}
			}
		}
		p.free = map[string][]resource.Mention{}
		for _, mention := range p.program.Mentions() {
			if !taken[mention.Node] && !p.program.Editor.DefinesAlias(mention.Node) {
				p.free[mention.Module] = append(p.free[mention.Module], mention)
			}
		}
	}
	return p.free[module]
}

// standsAlone reports whether a class can move without touching an import or a type that others use.
func (p *Planner) standsAlone(step Step) bool {
	call := step.resource().Node
	if len(p.freeMentions(step.From.Module)) > 0 || !call.Holds(step.class().Callee) || len(p.madeAt(call)) > 1 {
		return false
	}
	return !slices.ContainsFunc(p.within(step), func(mention resource.Mention) bool {
		return strings.Count(mention.Node.Written(), ".") < len(mention.Path)-mention.At
	})
}

// classes moves typed classes of one module to another, with the free mentions of their types.
func (p *Planner) classes(bodies []*rewrite, free []resource.Mention) Plan {
	ix, to := p.program.Index, bodies[0].To
	plan, keys := Plan{Safe: true}, newKeyChanges()
	var mentions []resource.Mention
	var wanted []inputClass
	for _, body := range bodies {
		if _, ok := ix.Class(to.Module, body.class().Name()); !ok || !ix.HasClass(body.To) {
			return Plan{}
		}
		plan.Edits, wanted = append(plan.Edits, body.edits...), append(wanted, body.classes...)
		if literal := body.resource().APIVersion; literal.Known && literal.Text == body.From.APIVersion {
			rewritten := p.program.Rewrite(literal, body.To.APIVersion)
			plan.Edits = append(plan.Edits, rewritten...)
			plan.Safe = plan.Safe && rewritten != nil && !p.program.Observed(literal.Value, nil)
		}
		plan.Safe = plan.Safe && !body.class().Away
		mentions = append(mentions, p.within(body.Step)...)
		maps.Copy(keys.gone, body.keys.gone)
		maps.Copy(keys.added, body.keys.added)
	}
	related, settled := p.related(bodies, free)
	plan.Safe = plan.Safe && settled
	var moves []edit.Move
	moved := map[*syntax.Node]bool{}
	for _, mention := range append(mentions, related...) {
		switch path := movedPath(mention, to.Module); {
		case moved[mention.Node]:
		case p.canMove(mention, to.Module, keys):
			moved[mention.Node] = true
			moves = append(moves, edit.Move{Use: mention.Node, From: mention.Path, To: path, Public: mention.PublicPath(path)})
		default:
			plan.Safe = false
		}
	}
	if len(moves) == 0 {
		return Plan{}
	}
	return p.withMoves(plan, moves, to.Module, wanted)
}

// related picks the free mentions of the types that the bodies are made of, and reports whether all can simply follow.
func (p *Planner) related(bodies []*rewrite, free []resource.Mention) (mentions []resource.Mention, settled bool) {
	if len(free) == 0 {
		return nil, true
	}
	reachable, opened := map[string]bool{}, map[*syntax.Node]bool{}
	for _, body := range bodies {
		collectTypes(body.From.Schema(), reachable)
		for _, node := range body.opened {
			opened[node] = true
		}
	}
	someStay := p.someStay(bodies)
	settled = true
	for _, mention := range free {
		schema := p.program.Index.InputType(mention.Module, strings.TrimSuffix(mention.TypeName(), "List"))
		if schema != nil && reachable[schema.Name] {
			mentions = append(mentions, mention)
			settled = settled && !someStay && p.isSettled(mention, bodies[0].To.Module, opened)
		}
	}
	return mentions, settled
}

// canMove reports whether a module has a mention's type and, if the mention calls it, takes the arguments.
func (p *Planner) canMove(mention resource.Mention, module string, keys keyChanges) bool {
	if p.isResource(mention) {
		return true
	}
	ix, call := p.program.Index, mention.Node.Parent
	old, current := ix.InputType(mention.Module, mention.TypeName()), ix.InputType(module, mention.TypeName())
	if old == nil || current == nil || !call.Is(syntax.Call) || call.Head != mention.Node {
		return current != nil
	}
	return keys.fits(p.program.InputAt(call), old, current, strings.HasSuffix(mention.Name, "PatchArgs"))
}

// withMoves adds the moves of names, and spells the input classes that the rewritten bodies call.
func (p *Planner) withMoves(plan Plan, moves []edit.Move, module string, classes []inputClass) Plan {
	slices.SortStableFunc(classes, func(a, b inputClass) int { return strings.Compare(a.name, b.name) })
	wanted := make([]edit.Want, len(classes))
	for i, class := range classes {
		wanted[i] = edit.Want{At: class.at, Path: slices.Concat(moves[0].To[:1], strings.Split(module, "/"), []string{class.name})}
	}
	edits, names := p.program.Editor.Move(moves, wanted...)
	if edits == nil {
		return Plan{}
	}
	spelt := make([]string, 0, 2*len(classes))
	for i, class := range classes {
		spelt = append(spelt, unspelt(class), names[i])
	}
	replacer := strings.NewReplacer(spelt...)
	for i := range plan.Edits {
		plan.Edits[i].Text = replacer.Replace(plan.Edits[i].Text)
	}
	plan.Edits = append(plan.Edits, edits...)
	return plan
}

// unspelt stands for an input class until it is known how the file will import it.
func unspelt(class inputClass) string {
	return fmt.Sprintf("\x00%s %p\x00", class.name, class.at)
}

// someStay reports whether a class of the bodies' kinds is not moving, and may need the types as they are.
func (p *Planner) someStay(bodies []*rewrite) bool {
	moving, kinds := map[resource.Site]bool{}, map[*index.Kind]bool{}
	for _, body := range bodies {
		moving[body.Site], kinds[body.From] = true, true
	}
	return slices.ContainsFunc(p.program.Sites, func(site resource.Site) bool {
		class := resource.ClassOf(site)
		return class != nil && kinds[class.Kind] && !moving[site]
	})
}

func movedPath(mention resource.Mention, module string) []string {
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
