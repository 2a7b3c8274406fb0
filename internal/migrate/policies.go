package migrate

import (
	"slices"

	"pulumi-k8s-ls/internal/edit"
	"pulumi-k8s-ls/internal/eval"
)

func rewriteWebhooks(root object) {
	names := map[string]bool{}
	for _, webhook := range root.each("webhooks") {
		anchor := webhook.consult("clientConfig")
		webhook.keep(anchor, "admissionReviewVersions", edit.Exprs{edit.Str("v1beta1")})
		webhook.keep(anchor, "failurePolicy", edit.Str("Ignore"))
		webhook.keep(anchor, "matchPolicy", edit.Str("Exact"))
		webhook.keep(anchor, "timeoutSeconds", edit.Code("30"))
		// The old default, Unknown, is no longer allowed, and only the webhook's author knows what is true.
		effects, _ := webhook.consult("sideEffects").Value.Only().Text()
		isAllowed := effects == "None" || effects == "NoneOnDryRun"
		if !isAllowed && !root.resource().Patch {
			webhook.keep(anchor, "sideEffects", edit.Str("None"))
			root.leave("check each webhook's sideEffects, which must be None or NoneOnDryRun")
		}
		name, known := webhook.consult("name").Value.Only().Text()
		if known && names[name] {
			root.leave("give each webhook a name of its own")
		}
		names[name] = known
	}
}

func rewritePolicyBinding(root object) {
	spec := root.child("spec")
	// Before there was such a field, every binding denied.
	spec.keep(spec.consult("policyName"), "validationActions", edit.Exprs{edit.Str("Deny")})
	parameters := spec.child("paramRef")
	parameters.keep(parameters.consult("name"), "parameterNotFoundAction", edit.Str("Deny"))
}

// checkBudget looks for the empty selector, which used to match no pod and now matches all.
func checkBudget(root object) {
	selector, isInSight := root.Fields, true
	for _, key := range []string{"spec", "selector"} {
		field := root.fieldOf(selector, key)
		isInSight = isInSight && !selector.Unsure && !field.Value.Conditional()
		if isInSight && !selector.Open && !isSet(field) {
			return // no selector still matches no pod
		}
		selector = field.Value.Fields()
	}
	labels := root.fieldOf(selector, "matchLabels").Value
	expressions, _ := root.fieldOf(selector, "matchExpressions").Value.Only().Items()
	hasLabel := isAlwaysSent(labels) && slices.ContainsFunc(labels.Fields().All, isSureLabel)
	if !isInSight || !hasLabel && !slices.ContainsFunc(expressions, isAlwaysSent) {
		root.leave("check that this is not an empty selector, which now matches every pod instead of none")
	}
}

func isAlwaysSent(value eval.View) bool {
	return value.Exists() && !value.Conditional() && !value.Unsure() && !value.MayBeMissing()
}

// isSureLabel takes what a resource puts out for given.
func isSureLabel(label eval.Field) bool {
	mayBeLeftOut := func(arm eval.View) bool {
		if arm.Symbol() == nil {
			return arm.Kind() == eval.Null
		}
		root, _ := arm.Symbol().Root()
		return root.Label == nil && arm.MayBeMissing()
	}
	return !label.Unsure && !label.Value.Conditional() && !label.Value.AnyArm(mayBeLeftOut)
}

func rewritePriorityLevel(root object) {
	limited := root.child("spec", "limited")
	limited.rename("assuredConcurrencyShares", "nominalConcurrencyShares")
	for _, key := range []string{"assuredConcurrencyShares", "nominalConcurrencyShares"} {
		shares := limited.consult(key).Value.Only()
		mayBeZero := shares.Exists() && (shares.Kind() != eval.Number || shares.Written() == "0")
		if mayBeZero && root.To.Version() == "v1" {
			root.leave("a share of 0 now stays 0 instead of becoming 30")
		}
	}
}
