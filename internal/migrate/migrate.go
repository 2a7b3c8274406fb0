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
	// steps holds every move that is wanted, since sites that share an import or a literal move together.
	steps  []Step
	groups map[groupKey]*Plan
	free   map[string][]sites.Mention
}

// groupKey names the sites that move together: the classes of a module, or the users of a literal.
type groupKey struct {
	from, to string
	literal  *syntax.Node
}

// NewPlanner makes a planner that knows of no move yet.
func NewPlanner(program *sites.Program) *Planner {
	return &Planner{program: program, groups: map[groupKey]*Plan{}}
}

// Want announces a move. All must be announced before the first is planned.
func (p *Planner) Want(step Step) { p.steps = append(p.steps, step) }

// ByHand lists what a move leaves for its author to change.
func (p *Planner) ByHand(step Step) []string {
	changes := p.body(step).byHand
	if needsAlias(step) && !canAlias(step.Site.Node) {
		changes = append(changes, "add an alias with the old type, or Pulumi will delete the resource")
	}
	return changes
}

// Plan works out a move. It has no edits if the move cannot be written.
func (p *Planner) Plan(step Step) Plan {
	key := groupKey{literal: step.Site.APIVersion.Node}
	if step.Site.Role == sites.Typed {
		if p.standsAlone(step) {
			return p.classes([]Step{step}, nil)
		}
		key = groupKey{from: step.From.Module, to: step.To.Module}
	}
	if p.groups[key] == nil {
		group := slices.DeleteFunc(slices.Clone(p.steps), func(other Step) bool {
			if other.Site.Role == sites.Typed {
				return other.From.Module != key.from || other.To.Module != key.to
			}
			return other.Site.APIVersion.Node != key.literal
		})
		var plan Plan
		if key.literal == nil {
			plan = p.classes(group, p.freeMentions(key.from))
		} else {
			plan = p.literal(group)
		}
		p.groups[key] = &plan
	}
	return *p.groups[key]
}

// literal moves the sites that take their apiVersion from one place.
func (p *Planner) literal(group []Step) Plan {
	slot, to := group[0].Site.APIVersion, group[0].To
	users := 0
	for _, site := range p.program.Sites {
		if site.APIVersion.Node == slot.Node && site.Role != sites.Typed {
			users++
		}
	}
	if users != len(group) || slices.ContainsFunc(group, func(step Step) bool { return step.To.APIVersion != to.APIVersion }) {
		return Plan{} // another user of the literal needs it as it is
	}
	plan := Plan{Edits: p.program.File.SetString(slot.Node, slot.Before+to.APIVersion+slot.After), Safe: true}
	if plan.Edits == nil {
		return Plan{}
	}
	for _, step := range group {
		body := p.body(step)
		plan.Edits, plan.Safe = append(plan.Edits, body.edits...), plan.Safe && body.safe() && keepsIdentity(step)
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

// keepsIdentity reports whether Pulumi will see the moved resource as the one that it has.
func keepsIdentity(step Step) bool {
	switch site := step.Site; site.Role {
	case sites.Custom:
		return true // by the alias that the plan adds
	case sites.Typed, sites.Manifest:
		// yaml.v2 registers its objects without aliases, and nobody knows where a free-standing one goes.
		return site.Read || (site.Role == sites.Typed || site.Aliased) && slices.Contains(step.To.Aliases, step.From.APIVersion)
	}
	return false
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
