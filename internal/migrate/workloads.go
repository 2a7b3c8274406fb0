package migrate

import "pulumi-k8s-ls/internal/syntax"

// unlimited is what extensions/v1beta1 stored for a history or a deadline that was left out.
const unlimited = syntax.Code("2147483647")

func rewriteWorkload(r *rewrite, root object) {
	spec := root.child("spec")
	template := spec.get("template")
	if spec.lacks("selector") {
		if labels := spec.child("template", "metadata").get("labels"); labels.Value != nil &&
			syntax.Portable(labels.Value, template.Entry) {
			// LabelSelectorArgs lives in another module, and the SDK takes a dict as well.
			spec.restate(template, "selector", spec.nested("", entry("matchLabels", spec.code(labels))))
		} else {
			r.leave("give spec.selector, matching the template's labels")
		}
	}
	spec.remove(spec.get("templateGeneration"))
	if spec.has("rollbackTo") {
		r.leave("drop spec.rollbackTo")
	}
	switch r.From.String() {
	case "apps/v1beta1 Deployment":
		spec.keep(template, "revisionHistoryLimit", syntax.Code("2"))
	case "extensions/v1beta1 Deployment":
		spec.keep(template, "revisionHistoryLimit", unlimited)
		spec.keep(template, "progressDeadlineSeconds", unlimited)
		keepRollingUpdate(spec, template)
	case "apps/v1beta1 StatefulSet", "extensions/v1beta1 DaemonSet":
		onDelete := entry("type", syntax.Str("OnDelete"))
		spec.child("updateStrategy").keep(syntax.Field{}, onDelete.Key, onDelete.Value)
		if spec.lacks("updateStrategy") {
			spec.add(template, "updateStrategy", spec.nested(r.From.Kind+"UpdateStrategy", onDelete))
		}
	}
}

// keepRollingUpdate writes out the old pace of one pod at a time, which became a quarter of them.
func keepRollingUpdate(spec object, anchor syntax.Field) {
	const one = syntax.Code("1")
	pace := func(owner object) syntax.Expr {
		return owner.nested("RollingUpdateDeployment", entry("maxSurge", one), entry("maxUnavailable", one))
	}
	if spec.lacks("strategy") {
		spec.add(anchor, "strategy", spec.nested("DeploymentStrategy", entry("rollingUpdate", pace(spec))))
		return
	}
	strategy := spec.child("strategy")
	switch name, known := syntax.Text(strategy.get("type").Value); {
	case name == "Recreate":
	case strategy.has("type") && !known:
		spec.unseen()
	case strategy.lacks("rollingUpdate"):
		strategy.add(syntax.Field{}, "rollingUpdate", pace(strategy))
	default:
		strategy.child("rollingUpdate").keep(syntax.Field{}, "maxSurge", one)
		strategy.child("rollingUpdate").keep(syntax.Field{}, "maxUnavailable", one)
	}
}
