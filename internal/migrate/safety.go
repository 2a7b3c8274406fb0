package migrate

import (
	"maps"
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/spelling"
	"pulumi-k8s-ls/internal/stack"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
)

// readers is what other code counts on.
type readers struct {
	// fields holds those that it reads from a spec, folded, and names the types and apiVersions that it tests for or looks up.
	fields map[string]bool
	names  []string
}

// The warnings that are due in more than one place.
const (
	versionIsShared = "other code may use the same apiVersion"
	hasOwnType      = "a type of your own may have to change too"
	mayBeChanged    = "code out of sight may change the body, and expect the old one"
	isNotCompared   = "the versions may differ in ways that are not known"
)

func mustFollow(key string) string { return "code that reads " + key + " must change too" }

// noteChangedMeaning says why a step, with its body rewritten, may leave the rest of the program meaning something else.
func (p *Planner) noteChangedMeaning(plan *Plan, body *rewrite) {
	plan.LeavesWork = plan.LeavesWork || len(body.byHand) > 0
	for _, doubt := range body.doubts {
		plan.warn(doubt)
	}
	outside := p.outsideReaders()
	fitsOnlyOld := func(name string) bool {
		return name == body.From.APIVersion || strings.HasPrefix(body.From.Token(), name) && !strings.HasPrefix(body.To.Token(), name)
	}
	if p.program.ReadsVersionOf(body.resource()) {
		plan.warn("code that reads its apiVersion or its URN gets the new one")
	}
	p.noteTransformations(plan, body)
	if body.waitsForStatus() {
		plan.warn("the new version may lack the status that " + waitAnnotation + " waits for")
	}
	if p.meetsNamesake(body) {
		plan.warn("another resource has the same name and kind, and Pulumi refuses two of one type under one parent")
	}
	if slices.ContainsFunc(outside.names, fitsOnlyOld) || p.program.SpellsKeyOf(body.resource(), body.From.Pair) {
		plan.warn("code that looks for the old version must change too")
	}
	if p.mayHaveUnreadUsers(body) {
		plan.warn("a statement with a syntax error may use the same body")
	}
	for _, key := range body.moved {
		if outside.fields[spelling.Fold(key)] {
			plan.warn(mustFollow(key))
		}
	}
	for _, key := range p.program.ReadsWholeOf(body.resource()) {
		isKey := func(step string) bool { return spelling.Fold(step) == spelling.Fold(key) }
		if body.moved != nil && slices.ContainsFunc(body.paths, func(path stack.Path) bool { return slices.ContainsFunc(path, isKey) }) {
			plan.warn(mustFollow(key))
		}
	}
}

const waitAnnotation = "pulumi.com/waitFor"

// waitsForStatus passes over a built-in kind whose body stays as it is, since its status does too.
func (r *rewrite) waitsForStatus() bool {
	if r.resource() == nil || r.From.BuiltIn() && r.changes == "" {
		return false
	}
	isWait := func(key string, _ *syntax.Node) bool { return key == waitAnnotation }
	return slices.ContainsFunc(r.resource().Body.All, func(field eval.Field) bool { return field.Key == "metadata" && field.Value.MayHold(isWait) })
}

// mayHaveUnreadUsers reports whether fields move in a literal that stands apart from its call, while some code could not be read.
func (p *Planner) mayHaveUnreadUsers(body *rewrite) bool {
	file := p.program.File
	if len(body.moved) == 0 || file.Grammar.IsData() {
		return false
	}
	if isAllRead := !file.Broken() && !p.program.HasBrokenImporter(); isAllRead {
		return false
	}
	call := body.resource().Node
	isApart := func(one text.Edit) bool { return !file.Holds(call) || !file.Span(call).Covers(one.Span) }
	return slices.ContainsFunc(slices.Concat(slices.Collect(maps.Values(body.editsIn))...), isApart)
}

func (p *Planner) outsideReaders() *readers {
	if p.readers == nil {
		p.readers = &readers{fields: map[string]bool{}, names: slices.Compact(slices.Sorted(slices.Values(p.program.TestedNames())))}
		for _, key := range p.program.ReadFields() {
			p.readers.fields[spelling.Fold(key)] = true
		}
	}
	return p.readers
}
