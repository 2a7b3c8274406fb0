package migrate

import (
	"pulumi-k8s-ls/internal/edit"
	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/syntax"
)

// unlimited is what extensions/v1beta1 stored for a history or a deadline that was left out.
const unlimited = edit.Code("2147483647")

func rewriteWorkload(root object) {
	spec := root.child("spec")
	template := spec.consult("template")
	if spec.lacks("selector") {
		stateSelector(spec, template)
	}
	spec.remove(spec.consult("templateGeneration"))
	if spec.has("rollbackTo") {
		root.leave("drop spec.rollbackTo")
	}
	switch root.From.String() {
	case "apps/v1beta1 Deployment":
		spec.keep(template, "revisionHistoryLimit", edit.Code("2"))
	case "extensions/v1beta1 Deployment":
		spec.keep(template, "revisionHistoryLimit", unlimited)
		spec.keep(template, "progressDeadlineSeconds", unlimited)
		keepRollingUpdate(spec, template)
	case "apps/v1beta1 StatefulSet", "extensions/v1beta1 DaemonSet":
		onDelete := entry("type", edit.Str("OnDelete"))
		spec.child("updateStrategy").keep(eval.Field{}, onDelete.Key, onDelete.Value)
		if spec.lacks("updateStrategy") {
			spec.add(template, "updateStrategy", spec.nested(root.From.Kind+"UpdateStrategy", onDelete))
		}
	}
}

// stateSelector writes out the selector that the old versions took from the template's labels.
func stateSelector(spec object, template eval.Field) {
	labels := spec.child("template", "metadata").consult("labels")
	if !labels.Entry.Is(syntax.Entry) || !spec.editor.Portable(labels.Entry.Value, template.Entry) || outgrowsItsCode(labels, template) {
		spec.leave("give spec.selector, matching the template's labels")
		return
	}
	// LabelSelectorArgs lives in another module, and the SDK takes a dict as well.
	spec.restate(template, "selector", edit.Entries{entry("matchLabels", spec.code(labels))})
}

// outgrowsItsCode reports whether the labels are changed in a way that a copy of their code would miss.
func outgrowsItsCode(labels, template eval.Field) bool {
	code := labels.Entry.Value
	namesTheSameObject := code.IsOneOf(syntax.Name, syntax.Member) && edit.WrittenTogether(code, template.Entry)
	return !namesTheSameObject && labels.Value.AnyArm(eval.View.IsChangedObject)
}

// keepRollingUpdate writes out the old pace of one pod at a time, which became a quarter of them.
func keepRollingUpdate(spec object, anchor eval.Field) {
	const one = edit.Code("1")
	pace := func(owner object) edit.Expr {
		return owner.nested("RollingUpdateDeployment", entry("maxSurge", one), entry("maxUnavailable", one))
	}
	if spec.lacks("strategy") {
		spec.add(anchor, "strategy", spec.nested("DeploymentStrategy", entry("rollingUpdate", pace(spec))))
		return
	}
	strategy := spec.child("strategy")
	given := strategy.consult("type")
	switch name, known := given.Value.Only().Text(); {
	case isUpToCaller(given.Entry, given.Value), given.Exists() && !known:
		spec.unseen()
	case name == "Recreate":
	case strategy.lacks("rollingUpdate"):
		strategy.add(eval.Field{}, "rollingUpdate", pace(strategy))
	default:
		strategy.child("rollingUpdate").keep(eval.Field{}, "maxSurge", one)
		strategy.child("rollingUpdate").keep(eval.Field{}, "maxUnavailable", one)
	}
}
