// Package migrate moves a resource to another version of its kind: its class, imports, literals, alias and body.
package migrate

import (
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/sites"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
)

// Step is the move of one site.
type Step struct {
	Site     *sites.Site
	From, To *index.Kind
}

// Plan is the edits of a move.
type Plan struct {
	Edits []text.Edit
	// Safe means that the program then means the same object, under the same Pulumi identity.
	Safe bool
}

// Planner plans the moves in one program. It is not safe for concurrent use.
type Planner struct {
	program *sites.Program
	// groups holds every move that is wanted, since sites that share an import or a literal move together.
	groups map[groupKey]*group
	// These are worked out when a plan first needs them.
	free    map[string][]sites.Mention
	users   map[*syntax.Node]int
	readers map[string]bool
}

type group struct {
	steps []Step
	plan  *Plan
}

// groupKey names the sites that move together: the classes of a module, or the users of a literal.
type groupKey struct {
	from, to string
	literal  *syntax.Node
}

// NewPlanner makes a planner that knows of no move yet.
func NewPlanner(program *sites.Program) *Planner {
	return &Planner{program: program, groups: map[groupKey]*group{}}
}

// Want announces a move. All must be announced before the first is planned.
func (p *Planner) Want(step Step) {
	key := keyOf(step)
	if p.groups[key] == nil {
		p.groups[key] = &group{}
	}
	p.groups[key].steps = append(p.groups[key].steps, step)
}

func keyOf(step Step) groupKey {
	if step.Site.Role == sites.Typed {
		return groupKey{from: step.From.Module, to: step.To.Module}
	}
	return groupKey{literal: step.Site.APIVersion.Node}
}

// ByHand lists what a move leaves for its author to change.
func (p *Planner) ByHand(step Step) []string {
	changes := p.body(step).byHand
	if needsAlias(step) && !canAlias(step.Site.Node) {
		changes = append(changes, "add an alias with the old type, or Pulumi will delete the resource")
	}
	return changes
}

// maxRepeated is the largest group whose every member carries the group's plan. In a larger one only the first does,
// or a report would grow with the square of its size.
const maxRepeated = 200

// Plan works out a move that was announced. It has no edits if the move cannot be written.
func (p *Planner) Plan(step Step) Plan {
	isTyped, together := step.Site.Role == sites.Typed, p.groups[keyOf(step)]
	switch {
	case isTyped && p.standsAlone(step):
		return p.classes([]Step{step}, nil)
	case len(together.steps) > maxRepeated && together.steps[0] != step:
		return Plan{}
	case together.plan != nil:
	case isTyped:
		together.plan = new(p.classes(together.steps, p.freeMentions(step.From.Module)))
	default:
		together.plan = new(p.literal(together.steps))
	}
	return *together.plan
}

// literal moves the sites that take their apiVersion from one place.
func (p *Planner) literal(group []Step) Plan {
	if p.users == nil {
		p.users = map[*syntax.Node]int{}
		for _, site := range p.program.Sites {
			if site.Role != sites.Typed {
				p.users[site.APIVersion.Node]++
			}
		}
	}
	slot, to := group[0].Site.APIVersion, group[0].To
	if p.users[slot.Node] != len(group) || slices.ContainsFunc(group, func(step Step) bool { return step.To.APIVersion != to.APIVersion }) {
		return Plan{} // another user of the literal needs it as it is
	}
	plan := Plan{Edits: p.program.File.SetString(slot.Node, slot.Before+to.APIVersion+slot.After), Safe: true}
	if plan.Edits == nil {
		return Plan{}
	}
	for _, step := range group {
		body := p.body(step)
		plan.Edits, plan.Safe = append(plan.Edits, body.edits...), plan.Safe && p.isSafe(body)
		if needsAlias(step) {
			alias := p.alias(step)
			if alias == nil {
				return Plan{} // worse than unsafe: Pulumi would delete the object
			}
			plan.Edits = append(plan.Edits, alias...)
		}
	}
	plan.Safe = plan.Safe && !syntax.Exported(slot.Node)
	return plan.normalized()
}

func (p Plan) normalized() Plan {
	edits, ok := syntax.MergeDeletions(p.Edits)
	if !ok {
		return Plan{}
	}
	return Plan{edits, p.Safe}
}

// Advice says what took the place of an API that has no later version.
func Advice(kind *index.Kind) string {
	switch name := strings.TrimSuffix(kind.Kind, "List"); {
	case name == "PodSecurityPolicy":
		return "Pod Security Admission, set by labels on a namespace, took its place"
	case name == "PodPreset", name == "InitializerConfiguration":
		return "mutating admission webhooks took its place"
	case name == "AuditSink":
		return "the API server's audit webhook took its place"
	case kind.Group() == "resource.k8s.io" && kind.Replacement.Kind == "":
		return "DeviceClass and ResourceSlice took the place of that model"
	case kind.Replacement.Kind != "" && kind.Replacement.Kind != kind.Kind:
		return kind.Replacement.String() + " took its place"
	}
	return ""
}
