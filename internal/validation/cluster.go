package validation

import (
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/text"
)

// This file holds the checks that span the fields of the kinds which configure a cluster itself.

func singleController(c *checker, owners value, _ []string) {
	seen := repeats{}
	for owner := range owners.objects {
		if controller := field(owner, "controller"); controller.isSet() && seen.add("", owner) {
			c.conflict(controller.only, "keep one of them", "%s has two controllers", owner.Label())
		}
	}
}

func priorityIsForUsers(c *checker, class value, _ []string) {
	const highest = 1_000_000_000
	name, priority := class.get("metadata", "name"), class.get("value")
	written, isKnown := name.text()
	if !isKnown || written == "system-node-critical" || written == "system-cluster-critical" {
		return
	}
	if strings.HasPrefix(written, "system-") {
		c.reject(name.only, "use another prefix, since system- is the cluster's own")
	}
	if number, known := priority.number(); known && number > highest {
		c.reject(priority.only, "use at most 1000000000")
	}
}

func accountsHaveNamespaces(c *checker, subjects value, _ []string) {
	for subject := range subjects.objects {
		if kind, _ := field(subject, "kind").text(); kind == "ServiceAccount" && field(subject, "namespace").isEmpty() {
			c.reportAbsent(subject, []string{"namespace"}, func() string { return " when kind is ServiceAccount" })
		}
	}
}

// resourcesDoNotOverlap follows the server, which sees most overlaps only where the wildcard comes first.
func resourcesDoNotOverlap(c *checker, resources value, _ []string) {
	if resources.only == nil {
		return
	}
	items := sureItems(resources.only)
	for i, item := range items {
		written, known := textOf(item)
		name, sub, hasSub := strings.Cut(written, "/")
		covers := func(other *resource.Part) bool {
			pattern := other.Value.Written()
			if hasSub {
				return pattern == name+"/*" || pattern == "*/"+sub
			}
			return pattern == "*" && written != "*" && i == len(items)-1
		}
		coversAll := func(other *resource.Part) bool { return other != item && other.Value.Written() == "*/*" }
		if known && (slices.ContainsFunc(items[:i], covers) || slices.ContainsFunc(items, coversAll)) {
			c.conflict(item, "remove it", "%s has %s, which a wildcard covers already", resources.only.Label(), shown(item))
		}
	}
}

func definitionIsNamedByResource(c *checker, definition value, _ []string) {
	c.checkNameInGroup(definition, definition.get("spec", "names", "plural"), "plural")
}

func groupIsApproved(c *checker, definition value, _ []string) {
	const approval = "api-approved.kubernetes.io"
	group := definition.get("spec", "group")
	written, _ := group.text()
	isProtected := strings.HasSuffix("."+written, ".k8s.io") || strings.HasSuffix("."+written, ".kubernetes.io")
	if isProtected && definition.get("metadata", "annotations", approval).isEmpty() {
		c.conflict(group.only, "use a domain of your own, or add the annotation "+approval, "%s is %s, which is Kubernetes' own", group.only.Label(), shown(group.only))
	}
}

func serviceIsNamedByVersion(c *checker, service value, _ []string) {
	c.checkNameInGroup(service, service.get("spec", "version"), "version")
}

// checkNameInGroup holds an object's name to one of its fields and its group, with a dot between them.
func (c *checker) checkNameInGroup(object, first value, noun string) {
	name := object.get("metadata", "name")
	written, isNameKnown := name.text()
	start, isStartKnown := first.text()
	group, isGroupKnown := object.get("spec", "group").text()
	wanted := start + "." + group
	areKnown := isNameKnown && isStartKnown && isGroupKnown
	areGiven := name.only != nil && start != "" && group != ""
	if areKnown && areGiven && written != wanted {
		c.conflict(name.only, "name it "+text.Quote(wanted), "%s is %s, which is not the %s and the group", name.only.Label(), shown(name.only), noun).
			suggest([]string{wanted})
	}
}

func oneIsStored(c *checker, versions value, _ []string) {
	seen, mayHaveOne := repeats{}, !versions.isListed() || versions.isEmpty()
	for version := range versions.leaves {
		storage := field(version, "storage")
		mayHaveOne = mayHaveOne || !storage.isEmpty()
		if storage.isSet() && seen.add("", version) {
			c.conflict(storage.only, "keep one of them", "%s has two versions for storage", version.Label())
		}
	}
	if !mayHaveOne && versions.only != nil {
		c.conflict(versions.only, "set storage in one of them", "%s has no version for storage", versions.only.Label())
	}
}
