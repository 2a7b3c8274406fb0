package validation

import (
	"fmt"
	"strconv"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/text"
)

// This file holds the checks on the name of an object, be it written or made by Pulumi.

// autoSuffix stands for what Pulumi adds to a resource's own name.
const autoSuffix = "-0123abcd"

// metadataOf is that of a resource. One that is embedded in another has rules of its own.
func metadataOf(at value) value {
	if at.only.Parent != nil && !at.only.IsTopField() {
		return value{hidden: true}
	}
	return at.get("metadata")
}

func named(c *checker, at value, name []string) {
	format := nameFormats[name[0]]
	for metadata := range metadataOf(at).objects {
		format.check(c, field(metadata, "name"), nil)
		c.checkPrefix(whole(metadata), format.accepts, format.advice)
	}
	c.checkAutomatic(at.only, format.accepts, format.advice)
}

// checkPrefix judges a generateName by itself, and then as the start of the name that is made from it.
func (c *checker) checkPrefix(metadata value, accepts func(string) bool, advice string) {
	prefix := metadata.get("generateName")
	written, known := prefix.text()
	if !known || written == "" {
		return
	}
	isEnoughAlone := accepts(withoutTrailingDash(written)) && !isUsedAsIs(metadata, written)
	if !accepts(written+"x") && !isEnoughAlone {
		c.reject(prefix.only, advice)
	}
}

// isUsedAsIs reports whether a prefix goes into the object's name whole: no name is given, and it need not be cut short.
func isUsedAsIs(metadata value, prefix string) bool {
	const longest = 58
	return metadata.get("name").isEmpty() && len(prefix) <= longest
}

func nameLength(c *checker, at value, most []string) {
	limit, _ := strconv.Atoi(most[0])
	advice := fmt.Sprintf("the name of a %s has at most %d characters", at.only.Kind.Kind, limit)
	for metadata := range metadataOf(at).objects {
		for part := range field(metadata, "name").scalars {
			if written, known := textOf(part); known && len(written) > limit {
				c.report(Invalid, part, part.Value.At(), advice, "%s has %d characters", part.Label(), len(written))
			}
		}
	}
	c.checkAutomatic(at.only, func(name string) bool { return len(name) <= limit }, advice)
}

// checkNamespace passes over that of a kind which has none, since the cluster drops it.
func (c *checker) checkNamespace(metadata *resource.Part) {
	if !metadata.IsOwnMetadata() || metadata.Kind.Scope == index.ClusterScoped {
		return
	}
	c.constraint = unconditional
	check := func() { nameFormats["dns-label"].check(c, field(metadata, "namespace"), nil) }
	if metadata.Kind.Scope == index.Namespaced {
		check()
	} else {
		c.withOutcome("the cluster will refuse it if the kind is namespaced", check)
	}
}

// FaultInNamespace judges the name of a namespace.
func FaultInNamespace(name resource.Slot) (Fault, bool) {
	return faultInName(name.Value, name.Entry, isDNSLabel)
}

// FaultInRelease judges the name under which Helm installs a release. The fault shows all of it.
func FaultInRelease(name resource.ReleaseName) (Fault, bool) {
	const longest = 53
	suffix := ""
	if name.IsAutomatic {
		suffix = autoSuffix
	}
	fault, isWrong := faultInName(name.Value, name.Entry, func(own string) bool {
		whole := name.Prefix + own + suffix
		return len(whole) <= longest && isDNSSubdomain(whole)
	})
	fault.Written = name.Prefix + fault.Written + suffix
	return fault, isWrong
}

// checkAutomatic judges the name that Pulumi makes from a resource's own, if it does.
func (c *checker) checkAutomatic(root *resource.Part, accepts func(string) bool, advice string) {
	if root.Parent != nil || root.Resource == nil {
		return
	}
	own, metadata := root.Resource.Name().Only(), field(root, "metadata")
	if own.Unsure() || !metadata.get("name").isEmpty() || !metadata.get("generateName").isEmpty() {
		return
	}
	fault, isWrong := faultInName(own, root.Resource.Call(), func(name string) bool { return accepts(name + autoSuffix) })
	if !isWrong || root.Resource.Options().MayAdopt {
		return
	}
	problem := c.report(Automatic, root, fault.Node, "set metadata.name, or rename the resource: "+advice,
		"Pulumi names this %s like %s", root.Kind.Kind, text.Quote(fault.Written+autoSuffix))
	problem.Outcome = "the cluster will refuse it"
}
