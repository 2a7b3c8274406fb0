package access

import (
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/text"
)

// This file judges the verbs of an RBAC rule.

// RequestVerbs are those of requests, and SpecialVerbs those that only authorization asks about.
var (
	RequestVerbs = []string{"get", "list", "watch", "create", "update", "patch", "delete", "deletecollection"}
	SpecialVerbs = []string{"bind", "escalate", "impersonate", "approve", "sign", "attest", "use"}
	// URLVerbs are the methods of HTTP, which a rule on nonResourceURLs takes.
	URLVerbs = []string{"get", "post", "put", "patch", "delete", "head", "options"}
)

// audienceVerb lets a kubelet ask for a token. The resources of its rule are the token's audiences, which may be any text.
const audienceVerb = "request-serviceaccounts-token-audience"

func (r Rule) namesAudiences() bool { return slices.Contains(r.Verbs.Names, audienceVerb) }

// verbMisses leaves a verb of an operator's own alone, unless it is a slip.
func (j *Judge) verbMisses(rule Rule) []Miss {
	known := slices.Concat(verbsFor(rule), []string{"*", "proxy", "redirect"})
	var misses []Miss
	for i, verb := range rule.Verbs.Names {
		joined := strings.ReplaceAll(verb, "-", "")
		isOwn := strings.ContainsAny(verb, ":-") && !slices.Contains(known, joined)
		if slices.Contains(known, verb) || isOwn {
			continue
		}
		near := slices.DeleteFunc(slices.Clone(known), func(name string) bool { return name != joined && !isSlip(verb, name) })
		miss := Miss{Field: Verbs, Position: i, Fault: text.Quote(verb) + " is no verb", Advice: "use " + text.Either(RequestVerbs)}
		if len(near) > 0 {
			miss.asSlipOf(near...)
		}
		if miss.IsSlip || j.areBuiltIn(rule.Groups) {
			misses = append(misses, miss)
		}
	}
	return misses
}

// httpOnlyVerbs are the URLVerbs that are no RequestVerbs.
var httpOnlyVerbs = []string{"post", "put", "head", "options"}

func verbsFor(rule Rule) []string {
	if rule.HasURLs {
		return slices.Concat(RequestVerbs, SpecialVerbs, httpOnlyVerbs)
	}
	return slices.Concat(RequestVerbs, SpecialVerbs)
}
