package migrate

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/edit"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
)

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
	ix := p.program.Index
	to := bodies[0].To
	var plan Plan
	keys := newKeyChanges()
	var mentions []resource.Mention
	var wanted []inputClass
	for _, body := range bodies {
		if _, ok := ix.Class(to.Module, body.class().Name()); !ok || !ix.HasClass(body.To) {
			return Plan{}
		}
		plan.Edits = append(plan.Edits, body.edits...)
		wanted = append(wanted, body.classes...)
		p.moveLiteral(&plan, body)
		if body.class().Away {
			plan.warn("the class is handed to other code, which gets the new one")
		}
		mentions = append(mentions, p.within(body.Step)...)
		maps.Copy(keys.gone, body.keys.gone)
		maps.Copy(keys.added, body.keys.added)
	}
	related, settled := p.related(bodies, free)
	moves, allMove := p.movesOf(append(mentions, related...), to.Module, keys)
	if len(moves) == 0 {
		return Plan{}
	}
	if !settled || !allMove {
		plan.warn("other code in the file names the old types, and may have to change too")
	}
	if p.isNamedElsewhere(bodies) {
		plan.warn("another file names the old class or its types, and must change too")
	}
	return p.withMoves(plan, moves, to.Module, wanted)
}

// moveLiteral changes the apiVersion that a class is given, if that is the old one.
func (p *Planner) moveLiteral(plan *Plan, body *rewrite) {
	literal := body.resource().APIVersion
	if !literal.Known || literal.Text != body.From.APIVersion {
		return
	}
	var rewritten []text.Edit
	sendsIt := func(user *resource.User) bool { return resource.ClassOf(user.Resource) == nil }
	if !slices.ContainsFunc(p.program.UsersOf(literal.Node.Place()), sendsIt) {
		rewritten = p.program.Rewrite(literal, body.To.APIVersion)
	}
	plan.Edits = append(plan.Edits, rewritten...)
	if rewritten == nil {
		plan.warn("the apiVersion that it is given must change too")
	} else if p.program.Observed(literal.Value, nil) {
		plan.warn(versionIsShared)
	}
}

// movesOf moves each mention that can to a module, once, and reports whether all could.
func (p *Planner) movesOf(mentions []resource.Mention, module string, keys keyChanges) (moves []edit.Move, all bool) {
	all = true
	moved := map[*syntax.Node]bool{}
	for _, mention := range mentions {
		switch {
		case moved[mention.Node]:
		case p.canMove(mention, module, keys):
			moved[mention.Node] = true
			path := movedPath(mention, module)
			moves = append(moves, edit.Move{Use: mention.Node, From: mention.Path, To: path, Public: mention.PublicPath(path)})
		default:
			all = false
		}
	}
	return moves, all
}

// canMove reports whether a module has a mention's type and, if the mention calls it, takes the arguments.
func (p *Planner) canMove(mention resource.Mention, module string, keys keyChanges) bool {
	if p.isResource(mention) {
		return true
	}
	old, current := p.inputTypes(mention, module)
	call := mention.Node.Parent
	isCalled := call.Is(syntax.Call) && call.Head == mention.Node
	switch {
	case old == nil || current == nil:
		return current != nil
	case !isCalled: // other code may call it with the old keywords
		return !p.program.Editor.IsHandedOn(mention.Node) || keepsFields(old, current, map[string]bool{})
	}
	return keys.fits(p.program.InputAt(call), old, current, strings.HasSuffix(mention.Name, "PatchArgs"))
}

// inputTypes finds a mention's type in its own module and in another. Each may be nil.
func (p *Planner) inputTypes(mention resource.Mention, module string) (old, current *index.Schema) {
	ix := p.program.Index
	return ix.InputType(mention.Module, mention.TypeName()), ix.InputType(module, mention.TypeName())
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

func movedPath(mention resource.Mention, module string) []string {
	path := slices.Clone(mention.Path)
	copy(path[mention.At:], strings.Split(module, "/"))
	return path
}
