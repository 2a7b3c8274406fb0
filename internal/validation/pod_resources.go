package validation

import (
	"strings"

	quantity "k8s.io/apimachinery/pkg/api/resource"
)

// This file holds the checks on huge pages, and on the amounts that a pod gives for all its containers.

func hugePagesHaveCompany(c *checker, resources value, _ []string) {
	for _, list := range []string{"limits", "requests"} {
		for entry := range resources.get(list).entries {
			if strings.HasPrefix(entry.Key, hugePages) && isSeen(entry) && lacksCPUAndMemory(resources) {
				c.report(Inconsistent, entry, entry.KeyNode, "add cpu or memory", "%s is not allowed by itself", entry.Label())
				return
			}
		}
	}
}

func lacksCPUAndMemory(resources value) bool {
	for _, list := range []string{"limits", "requests"} {
		if !resources.get(list, "cpu").isAbsent() || !resources.get(list, "memory").isAbsent() {
			return false
		}
	}
	return true
}

func hugePagesAreWhole(c *checker, amounts value, _ []string) {
	for entry := range amounts.entries {
		size, isOfPages := strings.CutPrefix(entry.Key, hugePages)
		if !isOfPages || isTooCostly(size) {
			continue
		}
		page, err := quantity.ParseQuantity(size)
		if amount, known := quantityOf(entry); known && err == nil && page.Value() > 0 && amount.Value()%page.Value() != 0 {
			c.reject(entry, "use a multiple of "+size)
		}
	}
}

func containersFitPod(c *checker, pod value, _ []string) {
	containers := pod.get("containers").only
	if containers == nil || pod.get("resources").only == nil {
		return
	}
	for _, name := range []string{"cpu", "memory"} {
		limit, request := pod.get("resources", "limits", name), pod.get("resources", "requests", name)
		allowed, isLimited := limit.quantity()
		var sum quantity.Quantity
		for _, container := range sureItems(containers) {
			own := whole(container).get("resources", "limits", name)
			if amount, known := own.quantity(); known && isLimited && amount.Cmp(allowed) > 0 {
				c.conflict(own.only, "lower it, or raise the pod's", "%s is %s, which is above the pod's limit of %s", own.only.Label(), shown(own.only), shown(limit.only))
			}
			if amount, known := whole(container).get("resources", "requests", name).quantity(); known {
				sum.Add(amount)
			}
		}
		if given, known := request.quantity(); known && given.Cmp(sum) < 0 {
			c.conflict(request.only, "raise it", "%s is %s, but the containers request %s", request.only.Label(), shown(request.only), sum.String())
		}
	}
}
