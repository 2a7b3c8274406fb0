package migrate

import "pulumi-k8s-ls/internal/syntax"

func rewriteWebhooks(r *rewrite, root object) {
	names := map[string]bool{}
	for _, webhook := range root.each("webhooks") {
		anchor := webhook.get("clientConfig")
		webhook.keep(anchor, "admissionReviewVersions", syntax.Exprs{syntax.Str("v1beta1")})
		webhook.keep(anchor, "failurePolicy", syntax.Str("Ignore"))
		webhook.keep(anchor, "matchPolicy", syntax.Str("Exact"))
		webhook.keep(anchor, "timeoutSeconds", syntax.Code("30"))
		// The old default, Unknown, is no longer allowed, and only the webhook's author knows what is true.
		if effects, _ := syntax.Text(webhook.get("sideEffects").Value); effects != "None" && effects != "NoneOnDryRun" && !r.Site.Patch {
			webhook.keep(anchor, "sideEffects", syntax.Str("None"))
			r.leave("check each webhook's sideEffects, which must be None or NoneOnDryRun")
		}
		name, known := syntax.Text(webhook.get("name").Value)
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
		shares := syntax.Resolve(limited.get(key).Value)
		if shares != nil && r.To.Version() == "v1" && (!shares.Is(syntax.Number) || shares.Text == "0") {
			r.leave("a share of 0 now stays 0 instead of becoming 30")
		}
	}
}
