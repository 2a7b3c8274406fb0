package migrate

import (
	"slices"

	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/syntax"
)

// This file keeps a move from changing the other objects that are built from the same source.

// harmsOthers reports whether the edits for some bodies reach an object that does not move with them, or that wants other edits.
func (p *Planner) harmsOthers(bodies []*rewrite) bool {
	moving := map[*resource.Resource]*rewrite{}
	for _, body := range bodies {
		moving[body.resource()] = body
	}
	isChecked := map[*syntax.Node]bool{}
	for _, body := range bodies {
		if class := body.class(); class != nil && !isChecked[class.Callee] {
			isChecked[class.Callee] = true
			if p.leavesCallerBehind(body, moving) {
				return true
			}
		}
		for literal := range body.editsIn {
			if !isChecked[literal] && slices.ContainsFunc(p.program.UsersOf(literal), func(user resource.User) bool {
				return !p.wantsSameEdits(user, moving[user.Resource], body, literal)
			}) {
				return true
			}
			isChecked[literal] = true
		}
	}
	return false
}

// leavesCallerBehind reports whether the call of a class also makes a resource that does not move.
func (p *Planner) leavesCallerBehind(body *rewrite, moving map[*resource.Resource]*rewrite) bool {
	return slices.ContainsFunc(p.madeAt(body.resource().Node), func(other *resource.Resource) bool {
		class := resource.ClassOf(other)
		return class != nil && class.Callee == body.class().Callee && moving[other] == nil
	})
}

// wantsSameEdits takes the user's own rewrite, or nil if it is not in the group. One that has a move of its own to the same version follows later.
func (p *Planner) wantsSameEdits(user resource.User, own, body *rewrite, literal *syntax.Node) bool {
	if own == nil {
		at := slices.IndexFunc(p.stepsAt[user.Node], func(step Step) bool { return step.Site == resource.Site(user.Resource) })
		if at < 0 {
			return user.Loose
		}
		own = p.body(p.stepsAt[user.Node][at])
	}
	return slices.Equal(own.editsIn[literal], body.editsIn[literal])
}
