package migrate

import (
	"pulumi-k8s-ls/internal/edit"
	"pulumi-k8s-ls/internal/eval"
)

func rewriteWebhooks(r *rewrite, root object) {
	names := map[string]bool{}
	for _, webhook := range root.each("webhooks") {
		anchor := webhook.get("clientConfig")
		webhook.keep(anchor, "admissionReviewVersions", edit.Exprs{edit.Str("v1beta1")})
		webhook.keep(anchor, "failurePolicy", edit.Str("Ignore"))
		webhook.keep(anchor, "matchPolicy", edit.Str("Exact"))
		webhook.keep(anchor, "timeoutSeconds", edit.Code("30"))
		// The old default, Unknown, is no longer allowed, and only the webhook's author knows what is true.
		if effects, _ := webhook.get("sideEffects").Value.Only().Text(); effects != "None" && effects != "NoneOnDryRun" && !r.resource().Patch {
			webhook.keep(anchor, "sideEffects", edit.Str("None"))
			r.leave("check each webhook's sideEffects, which must be None or NoneOnDryRun")
		}
		name, known := webhook.get("name").Value.Only().Text()
		if known && names[name] {
			r.leave("give each webhook a name of its own")
		}
		names[name] = known
	}
}

// checkBudget looks for the empty selector, which used to match no pod and now matches all.
func checkBudget(r *rewrite, root object) {
	selector := root.child("spec", "selector")
	if selector.exists() && len(selector.child("matchLabels").All) == 0 && len(selector.each("matchExpressions")) == 0 || r.byHand != nil {
		r.byHand = []string{"check that this is not an empty selector, which now matches every pod instead of none"}
	}
}

func rewritePriorityLevel(r *rewrite, root object) {
	limited := root.child("spec", "limited")
	limited.rename("assuredConcurrencyShares", "nominalConcurrencyShares")
	for _, key := range []string{"assuredConcurrencyShares", "nominalConcurrencyShares"} {
		shares := limited.get(key).Value.Only()
		if shares.Exists() && r.To.Version() == "v1" && (shares.Kind() != eval.Number || shares.Written() == "0") {
			r.leave("a share of 0 now stays 0 instead of becoming 30")
		}
	}
}
