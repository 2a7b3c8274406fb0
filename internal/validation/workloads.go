package validation

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/text"
)

// This file holds the checks that span the fields of a workload.

const selectorAdvice = "make the selector and the labels agree"

func selectsTemplate(c *checker, at value, _ []string) {
	for spec := range at.objects {
		selector, labels := field(spec, "selector"), whole(spec).get("template", "metadata", "labels")
		if !field(spec, "template").isSet() {
			continue
		}
		wanted := selector.get("matchLabels")
		if selector.only.IsMap() {
			wanted = selector
		}
		for entry := range wanted.entries {
			// A value that is not known may be undefined, and so drop out. That cannot help if none is left to match.
			if isSeen(entry) || !entry.NeedsEvidence() && selectsNothing(selector, wanted, labels) {
				c.matchLabel(entry, labels)
			}
		}
		for expression := range selector.get("matchExpressions").objects {
			c.matchExpression(expression, labels)
		}
	}
}

func selectsNothing(selector, wanted, labels value) bool {
	if !selector.get("matchExpressions").isAbsent() {
		return false
	}
	for entry := range wanted.entries {
		if !labels.get(entry.Key).isAbsent() {
			return false
		}
	}
	return wanted.only != nil && isComplete(wanted.only)
}

func (c *checker) matchLabel(wanted *resource.Part, labels value) {
	given := labels.get(wanted.Key)
	switch {
	case given.isAbsent():
		c.reportUnselected(labels, wanted.Key)
	case given.only != nil && !endsOf(wanted).mayEqual(endsOf(given.only)):
		c.conflict(given.only, selectorAdvice, "the template's label %s is %s, but the selector wants %s",
			text.Quote(wanted.Key), shown(given.only), shown(wanted))
	}
}

// reportUnselected stands on the labels that lack a key, or on the object that has none.
func (c *checker) reportUnselected(labels value, key string) {
	place := cmp.Or(labels.only, labels.owner)
	c.conflict(place, selectorAdvice, "the template lacks the label %s, which the selector wants", text.Quote(key))
}

func (c *checker) matchExpression(expression *resource.Part, labels value) {
	key, isKeyKnown := field(expression, "key").text()
	operator, _ := field(expression, "operator").text()
	if !isKeyKnown || !isLabelKey(key) {
		return
	}
	given, listed := labels.get(key), field(expression, "values")
	written, known := given.text()
	var values names
	values.add(listed)
	isExcluded := false
	switch operator {
	case "In":
		isExcluded = known && !values.hasMore() && values.known != nil && !slices.Contains(values.known, written)
	case "NotIn":
		isExcluded = known && listed.only != nil && slices.ContainsFunc(sureItems(listed.only), func(item *resource.Part) bool {
			return item.Value.Kind() == eval.Text && item.Value.Written() == written
		})
	case "DoesNotExist":
		isExcluded = true
	}
	if given.isAbsent() && (operator == "In" || operator == "Exists") {
		c.reportUnselected(labels, key)
	} else if given.only != nil && isExcluded {
		c.conflict(given.only, selectorAdvice, "the template's label %s does not satisfy the selector's %s", text.Quote(key), operator)
	}
}

// claimsReplaceVolumes passes over each volume that a StatefulSet's claim template may take the place of.
func claimsReplaceVolumes(c *checker, spec value, _ []string) {
	var claims names
	claims.add(spec.get("volumeClaimTemplates"), "metadata", "name")
	for volume := range spec.get("template", "spec", "volumes").objects {
		name, known := field(volume, "name").text()
		mayBeAny := !known && claims.known != nil
		if claims.hasMore() || mayBeAny || slices.Contains(claims.known, name) {
			c.lenient[volume] = Ignored
		}
	}
}

// selectorIsGenerated lets a Job select only by the labels that the cluster gives its pods.
func selectorIsGenerated(c *checker, selector value, _ []string) {
	for entry := range selector.get("matchLabels").entries {
		name := strings.TrimPrefix(entry.Key, "batch.kubernetes.io/")
		if isSeen(entry) && name != "job-name" && name != "controller-uid" {
			c.conflict(selector.only, "remove it, since the cluster makes one", "%s is not allowed%s", selector.only.Label(), c.circumstance())
		}
	}
}

// labelNamesJob holds the label that the cluster gives a Job's pods to the Job's name.
func labelNamesJob(c *checker, job value, _ []string) {
	name, label := job.get("metadata", "name"), job.get("spec", "template", "metadata", "labels", "job-name")
	wanted, isNameKnown := name.text()
	written, isLabelKnown := label.text()
	areBothSet := name.only != nil && label.only != nil
	if isNameKnown && isLabelKnown && areBothSet && written != wanted {
		c.conflict(label.only, "remove it, since the cluster sets it", "the label job-name is %s, but the Job is named %s", shown(label.only), shown(name.only))
	}
}

func deadlineFollowsReadiness(c *checker, spec value, _ []string) {
	const defaultDeadline = 600
	ready := spec.get("minReadySeconds")
	wait, isKnown := ready.number()
	limit, known := spec.get("progressDeadlineSeconds").numberOr(defaultDeadline)
	if isKnown && known && wait >= limit && limit > 0 {
		c.conflict(ready.only, "lower it, or raise progressDeadlineSeconds", "%s is %s, which is not below the progressDeadlineSeconds of %v",
			ready.only.Label(), shown(ready.only), limit)
	}
}

// isNone reports whether a count or a percentage is written as zero, and isSome whether as more.
func isNone(v value) bool {
	written, known := amountText(v)
	return known && strings.Trim(written, "0") == ""
}

func isSome(v value) bool {
	written, known := amountText(v)
	return known && strings.Trim(written, "0") != ""
}

func amountText(v value) (string, bool) {
	if v.only == nil {
		return "", false
	}
	written, known := scalarOf(v.only)
	digits, isPercent := strings.CutSuffix(written, "%")
	return digits, known && isDigits(digits) && isPercent == (v.only.Value.Kind() == eval.Text)
}

func updateCanStart(c *checker, update value, _ []string) {
	if unavailable := update.get("maxUnavailable"); isNone(unavailable) && isNone(update.get("maxSurge")) {
		c.reportStuck(unavailable.only)
	}
}

func (c *checker) reportStuck(unavailable *resource.Part) {
	c.conflict(unavailable, "raise one of them", "%s and maxSurge are both zero", unavailable.Label())
}

// surgesOrReplaces holds a DaemonSet, whose defaults are no surge and one pod unavailable, to one way of updating.
func surgesOrReplaces(c *checker, update value, _ []string) {
	const surgeSince = 22
	unavailable, surge := update.get("maxUnavailable"), update.get("maxSurge")
	switch {
	case isNone(unavailable) && (isNone(surge) || surge.isAbsent()):
		c.reportStuck(unavailable.only)
	case isSome(surge) && (isSome(unavailable) || unavailable.isAbsent()) && c.release >= surgeSince:
		c.conflict(surge.only, "set maxUnavailable to 0", "%s is not allowed while maxUnavailable is above zero", surge.only.Label())
	}
}

func failureRulesHaveContainers(c *checker, job value, _ []string) {
	for rule := range job.get("podFailurePolicy", "rules").objects {
		var containers names
		containers.add(job.get("template", "spec", "containers"), "name")
		containers.add(job.get("template", "spec", "initContainers"), "name")
		c.pointsAtNothing(Inconsistent, whole(rule).get("onExitCodes", "containerName"), containers, "container", "")
		action := field(rule, "action")
		if written, _ := action.text(); written == "FailIndex" && job.get("backoffLimitPerIndex").isAbsent() {
			c.conflict(action.only, "add backoffLimitPerIndex", "%s cannot be FailIndex without a limit for each index", action.only.Label())
		}
	}
}

var indexList = regexp.MustCompile(`^\+?\d+(?:[-,]\+?\d+)*$`)

func withoutSpaces(written string) string { return strings.ReplaceAll(written, " ", "") }

func successIsPossible(c *checker, job value, _ []string) {
	completions, isKnown := job.get("completions").number()
	if !isKnown {
		return
	}
	for rule := range job.get("successPolicy", "rules").objects {
		count, indexes := field(rule, "succeededCount"), field(rule, "succeededIndexes")
		if wanted, known := count.number(); known && wanted > completions {
			c.conflict(count.only, "lower it, or raise completions", "%s is %s, which is above the completions of %v", count.only.Label(), shown(count.only), completions)
		}
		written, _ := indexes.text()
		if last := written[strings.LastIndexAny(written, ",-")+1:]; isDigits(last) && bound(last) >= completions {
			c.conflict(indexes.only, "count from 0", "%s has the index %s, but there are %v completions", indexes.only.Label(), text.Shorten(last), completions)
		}
	}
}
