package rules

import (
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/validation"
)

var deprecatedField = &Rule{
	Name: "deprecated-field", Severity: Hint,
	Summary: "A field, a label or an annotation has a successor in the target release.",
	Details: "Nothing is reported where the resource has the successor too, as one does that runs on old and new clusters.",
	Wrong:   `new k8s.core.v1.Pod("app", { spec: { containers, nodeSelector: { "beta.kubernetes.io/os": "linux" } } });`,
	Right:   `new k8s.core.v1.Pod("app", { spec: { containers, nodeSelector: { "kubernetes.io/os": "linux" } } });`,
	check: func(p *pass) {
		p.reportProblems(validation.Superseded)
		for key := range p.keyUses {
			p.checkRetired(key)
		}
	},
}

func (p *pass) checkRetired(key keyUse) {
	known := index.WellKnownKey(key.name)
	if known == nil || known.Successor == "" || known.Since > p.Target.Release {
		return
	}
	p.noted[key.Part.Resource] = true // whether it is in a selector bears on the fixes of others
	if hasBoth := p.keys().inResource[placedKey{known.Successor, key.Role, key.Part.Resource}]; hasBoth || isStillNeeded(key) {
		return
	}
	finding := p.report(key.place(), "%s is deprecated (%s); use %s", key.name, p.Target, known.Successor)
	if isKey := strings.Contains(known.Successor, "/"); isKey {
		p.offerOtherKey(finding, key, known.Successor)
	}
}

// isStillNeeded tells the classes of Ingress whose controller reads only the annotation, and kinds that have no such field.
func isStillNeeded(key keyUse) bool {
	if key.name != "kubernetes.io/ingress.class" {
		return false
	}
	class, known := key.Part.Value.Text()
	hasField := key.Part.Kind.Kind == "Ingress" && key.Part.Kind.BuiltIn()
	return !hasField || !known || strings.HasPrefix(class, "gce")
}
