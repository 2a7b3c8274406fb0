// Package migrate moves a resource to another version of its kind: its class, imports, literals, alias and body.
package migrate

import (
	"slices"

	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
)

// Plan is the edits of a move.
type Plan struct {
	Edits []text.Edit
	// Warnings say what else Pulumi will do, or may, and what other code may see.
	Warnings []string
	// KeepsSelector means that the plan has Pulumi ignore the selector that it adds, and so its later changes too.
	KeepsSelector bool
	// LeavesWork means that some body needs changes by hand.
	LeavesWork bool
}

// IsSafe reports whether Pulumi then updates the same objects in place, and no other code sees a change.
func (p Plan) IsSafe() bool { return len(p.Warnings) == 0 && !p.KeepsSelector && !p.LeavesWork }

func (p *Plan) warn(warning string) { p.Warnings = withNew(p.Warnings, warning) }

// Planner plans the moves in one program. It is not safe for concurrent use.
type Planner struct {
	program *resource.Program
	// groups holds every move that is wanted, since sites that share an import or a literal move together.
	groups  map[groupKey]*group
	stepsAt map[*syntax.Node][]Step
	stepOf  map[resource.Site]Step
	// These are worked out when a plan first needs them.
	free      map[string][]resource.Mention
	elsewhere map[string][]resource.Mention
	users     map[syntax.Place][]resource.Site
	atCall    map[*syntax.Node][]*resource.Resource
	readers   *readers
	versions  map[namesake][]string
	disputed  map[syntax.Place]bool
	edits     map[Step]map[syntax.Place][]text.Edit
}

type group struct {
	steps []Step
	// plans and their size are set once isPlanned.
	plans     []Plan
	isPlanned bool
	size      int
}

// groupKey names the sites that move together: the classes of a module, or the users of a literal.
type groupKey struct {
	from, to string
	literal  syntax.Place
}

// NewPlanner makes a planner that knows of no move yet.
func NewPlanner(program *resource.Program) *Planner {
	return &Planner{
		program: program, groups: map[groupKey]*group{}, stepsAt: map[*syntax.Node][]Step{}, elsewhere: map[string][]resource.Mention{},
		stepOf: map[resource.Site]Step{}, disputed: map[syntax.Place]bool{}, edits: map[Step]map[syntax.Place][]text.Edit{},
	}
}

// Want announces a move. All must be announced before the first is planned.
func (p *Planner) Want(step Step) {
	key := keyOf(step)
	if p.groups[key] == nil {
		p.groups[key] = &group{}
	}
	p.groups[key].steps = append(p.groups[key].steps, step)
	p.stepOf[step.Site] = step
	call := step.Site.Named().Node
	p.stepsAt[call] = append(p.stepsAt[call], step)
}

func keyOf(step Step) groupKey {
	if step.class() != nil {
		return groupKey{from: step.From.Module, to: step.To.Module}
	}
	return groupKey{literal: step.Site.Named().APIVersion.Node.Place()}
}

// ByHand lists what a move leaves for its author to change.
func (p *Planner) ByHand(step Step) []string {
	body := p.body(step)
	if body.due != nil && p.Obstacle(step) != "" { // there is no fix to make the others
		for _, change := range body.due {
			body.leave(change)
		}
	}
	return body.byHand
}

// ByHandAtCall is ByHand for every object that a step's call makes, as it does in a helper. All moves must have been announced.
func (p *Planner) ByHandAtCall(step Step) (changes []string) {
	for _, one := range p.stepsAt[step.Site.Named().Node] {
		if keyOf(one) != keyOf(step) {
			continue
		}
		for _, change := range p.ByHand(one) {
			changes = withNew(changes, change)
		}
	}
	return changes
}

// maxRepeated bounds, in bytes, the copies of a group's plan that its members carry. Past it only the first has the plan,
// or a report would grow with the square of the group's size.
const maxRepeated = 1 << 20

func sizeOf(plans []Plan) (size int) {
	const placeOfEdit = 100
	for _, plan := range plans {
		for _, edit := range plan.Edits {
			size += placeOfEdit + len(edit.Text)
		}
	}
	return size
}

// Plans works out the ways to make a move that was announced, the gentlest first. A plan has no edits if
// it cannot be written.
func (p *Planner) Plans(step Step) []Plan {
	together := p.groups[keyOf(step)]
	if step.class() != nil && p.standsAlone(step) {
		return p.ways([]Step{step}, nil)
	}
	if !together.isPlanned {
		together.plans = p.ways(together.steps, p.freeMentions(step.From.Module))
		together.isPlanned = true
		together.size = sizeOf(together.plans)
	}
	if together.size*(len(together.steps)-1) > maxRepeated && together.steps[0] != step {
		return nil
	}
	return together.plans
}

func (p *Planner) ways(group []Step, free []resource.Mention) []Plan {
	bodies := make([]*rewrite, len(group))
	for i, step := range group {
		bodies[i] = p.body(step)
	}
	var edited Plan
	switch {
	case p.harmsOthers(bodies):
		return nil
	case group[0].class() == nil:
		edited = p.literal(bodies)
	case group[0].From.BuiltIn():
		edited = p.classes(bodies, free)
	default:
		return nil // a generated SDK has the new class only once it is generated again
	}
	plain := p.completePlan(edited, bodies, false)
	if !slices.ContainsFunc(bodies, p.selectorForcesReplacement) {
		return []Plan{plain}
	}
	gentle := p.completePlan(edited, bodies, true)
	gentle.KeepsSelector = true
	return []Plan{gentle, plain}
}

// completePlan completes the edits of names and bodies with those that the running objects need.
func (p *Planner) completePlan(plan Plan, bodies []*rewrite, keepSelector bool) Plan {
	if plan.Edits == nil {
		return Plan{}
	}
	plan.Edits, plan.Warnings = slices.Clone(plan.Edits), slices.Clone(plan.Warnings)
	for _, body := range bodies {
		if body.stopsProgram() {
			return Plan{}
		}
		if survives := p.protect(&plan, body, keepSelector); !survives {
			return Plan{}
		}
		p.noteChangedMeaning(&plan, body)
	}
	merged, consistent := text.MergeDeletions(plan.Edits)
	if !consistent {
		return Plan{}
	}
	plan.Edits = merged
	return plan
}
