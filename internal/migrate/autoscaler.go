package migrate

import (
	"pulumi-k8s-ls/internal/edit"
	"pulumi-k8s-ls/internal/eval"
)

// oldTargets lists the keys that gave a metric's target, with the type and the key that each has now.
var oldTargets = []struct{ old, targetType, key string }{
	{"targetAverageUtilization", "Utilization", "averageUtilization"},
	{"targetAverageValue", "AverageValue", "averageValue"},
	{"averageValue", "AverageValue", "averageValue"},
	{"targetValue", "Value", "value"},
}

// behaviorAnnotation is how the versions without the field take it. The others ignore it.
const behaviorAnnotation = "autoscaling.alpha.kubernetes.io/behavior"

func rewriteAutoscaler(root object) {
	if root.At("metadata", "annotations", behaviorAnnotation).Exists() {
		root.leave("turn the annotation " + behaviorAnnotation + " into spec.behavior")
	}
	for _, metric := range root.child("spec").each("metrics") {
		for _, key := range []string{"resource", "containerResource", "pods", "object", "external"} {
			source := metric.child(key)
			source.rename("target", "describedObject")
			rewriteMetricName(source)
			rewriteMetricTarget(source)
		}
	}
}

func rewriteMetricName(source object) {
	name := source.consult("metricName")
	if !name.Exists() {
		return
	}
	identifier := []edit.KeyValue{entry("name", source.code(name))}
	for _, key := range []string{"selector", "metricSelector"} {
		if selector := source.consult(key); selector.Exists() {
			source.unwritable = source.unwritable || source.editor.HasHole(selector.Entry)
			identifier = append(identifier, entry("selector", source.codeFor(name, selector)))
			source.remove(selector)
		}
	}
	source.replace(name, "metric", source.nested("MetricIdentifier", identifier...))
}

func rewriteMetricTarget(source object) {
	var first eval.Field
	for _, target := range oldTargets {
		switch field := source.consult(target.old); {
		case !field.Exists():
		case first.Exists(): // it took precedence, but another run or caller may leave it out
			source.unwritable = source.unwritable || !isInPlace(first) || first.Value.MayBeMissing()
			source.remove(field)
		default:
			first = field
			source.replace(field, "target",
				source.nested("MetricTarget", entry("type", edit.Str(target.targetType)), entry(target.key, source.code(field))))
		}
	}
}
