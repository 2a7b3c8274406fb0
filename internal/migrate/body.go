package migrate

import (
	"slices"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/edit"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/stack"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
)

// rewriters holds, by kind, what changes a body between versions. Kinds that are not here are left to their authors.
var rewriters = map[string]func(root object){
	"Ingress":                          rewriteIngress,
	"Deployment":                       rewriteWorkload,
	"DaemonSet":                        rewriteWorkload,
	"ReplicaSet":                       rewriteWorkload,
	"StatefulSet":                      rewriteWorkload,
	"HorizontalPodAutoscaler":          rewriteAutoscaler,
	"MutatingWebhookConfiguration":     rewriteWebhooks,
	"ValidatingWebhookConfiguration":   rewriteWebhooks,
	"ValidatingAdmissionPolicyBinding": rewritePolicyBinding,
	"PodDisruptionBudget":              checkBudget,
	"PriorityLevelConfiguration":       rewritePriorityLevel,
	"PodSecurityPolicy":                func(object) {}, // its caveat is about a later release
}

// rewrite collects the changes to one body.
type rewrite struct {
	Step
	program *resource.Program
	editor  *edit.Editor
	// strictObjects is that of the language.
	strictObjects bool
	// changes is the migration table's account of what differs.
	changes string
	edits   []text.Edit
	// editsIn has those of the entries again, by the literal that holds each.
	editsIn map[syntax.Place][]text.Edit
	// classes lists the input classes that the edits call.
	classes []inputClass
	// moved lists the keys that the new body no longer has.
	moved []string
	// paths lead to the fields that change, and restated to those that only spell out what the object has.
	paths, restated []stack.Path
	keys            keyChanges
	// opened holds the objects and the calls of input classes that were looked at.
	opened []object
	// inserted holds the keys that each literal gains, which are also in the objects that it is spread into.
	inserted map[*syntax.Node][]string
	byHand   []string
	// due words every change that a custom resource's body needs.
	due []string
	// unseen notes that part of the body is out of sight, so that the changes at hand may be due there.
	unseen func()
	// doubts say why the effect of the edits may reach further.
	doubts []string
	// unwritable means that an edit could not be written.
	unwritable bool
}

// inputClass is a class that is called inside the call of another, at whose name it can be imported.
type inputClass struct {
	name string
	at   *syntax.Node
}

// newRewrite starts on a step's body, with no change yet.
func (p *Planner) newRewrite(step Step) *rewrite {
	r := &rewrite{
		Step:          step,
		program:       p.program,
		editor:        p.program.Editor,
		strictObjects: p.program.File.Language.SDK.StrictObjects,
		keys:          newKeyChanges(),
		inserted:      map[*syntax.Node][]string{},
		editsIn:       map[syntax.Place][]text.Edit{},
	}
	r.unseen = func() { r.leave(outOfReach(r.changes)) }
	return r
}

// body works out the changes to a step's body.
func (p *Planner) body(step Step) *rewrite {
	if step.isOfOperator() {
		return p.customBody(step)
	}
	migration := index.MigrationBetween(step.From.Pair, step.To.Pair)
	r := p.newRewrite(step)
	r.changes = migration.Changes
	r.doubtIf(migration.Effort == "", isNotCompared)
	site, class := step.resource(), step.class()
	isList := class != nil && class.Variant == "List"
	switch rewriter := rewriters[step.From.Kind]; {
	case resource.Is[*resource.Assignment](step.Site) && migration.Changes != "":
		r.leave("the bodies of the objects that get it (" + r.changes + ")")
	case site == nil || site.Read:
	case migration.Changes == "":
		if back := index.MigrationBetween(step.To.Pair, step.From.Pair); back.Changes != "" {
			r.leave("undo what the later version changed (" + back.Changes + ")")
		}
	case rewriter == nil || migration.Effort == "" || isList:
		r.leave(r.changes)
	default:
		r.doubtIf(site.Body.Unsure, mayBeChanged)
		rewriter(object{Fields: site.Body, rewrite: r, typed: class != nil})
	}
	if !r.isWritable() { // half a rewrite is harder to finish than none
		r = p.newRewrite(step)
		r.leave(migration.Changes)
	}
	return r
}

// isWritable reports whether all the edits could be made, and agree. They may not where a loop gives one literal several values.
func (r *rewrite) isWritable() bool {
	_, consistent := text.MergeDeletions(r.edits)
	return consistent && !r.unwritable && !r.insertsOverOwnValue() && !r.editsAnotherField()
}

func (r *rewrite) doubtIf(holds bool, doubt string) {
	if holds {
		r.doubts = withNew(r.doubts, doubt)
	}
}

// leave notes a change that cannot be written.
func (r *rewrite) leave(change string) {
	r.byHand = withNew(r.byHand, change)
}

func outOfReach(changes string) string { return "what is out of the fix's reach (" + changes + ")" }

func withNew(list []string, item string) []string {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}
