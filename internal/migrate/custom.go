package migrate

import (
	"fmt"
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
)

// This file moves a custom resource: by the index's table of changes, and then by comparing the two schemas.

func (p *Planner) customBody(step Step) *rewrite {
	changes, isCompared := index.ChangesBetween(step.From.Pair, step.To.APIVersion)
	fresh := func() *rewrite {
		r := p.newRewrite(step)
		r.doubtIf(!isCompared, isNotCompared)
		return r
	}
	r := fresh()
	site := step.resource()
	if site == nil || site.Read {
		return r
	}
	r.doubtIf(site.Body.Unsure, mayBeChanged)
	m := newTableRewrite(r)
	m.applyAll(changes, object{Fields: site.Body, rewrite: r})
	if !r.isWritable() || step.class() != nil { // half a rewrite is harder to finish than none
		r = fresh()
		r.byHand = slices.Concat(m.due, m.hidden(m.due))
		return r
	}
	m.compare(site.Body, step.From.Schema(), step.To.Schema(), nil)
	r.byHand = append(r.byHand, m.hidden(r.byHand)...)
	return r
}

func wordsFor(change index.Change) string {
	path := strings.Join(change.Path, ".")
	switch change.Action {
	case index.RespellValue:
		return fmt.Sprintf("respell %s (%s)", path, strings.ReplaceAll(strings.Join(change.Arguments, ", "), "=", " as "))
	case index.CutVersion:
		return "cut the version off " + path
	case index.MakeList:
		return "make a list of " + path
	case index.MoveField:
		return fmt.Sprintf("move %s to %s", path, change.Arguments[0])
	case index.RemoveField:
		return "remove " + path
	case index.KeepDefault, index.StateDefault:
		return fmt.Sprintf("set %s, which was %s by default", path, change.Arguments[0])
	}
	return strings.Join(change.Arguments, " ")
}
