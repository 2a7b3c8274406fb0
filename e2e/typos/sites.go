package main

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/syntax"
)

// This file chooses where typos go by the syntax alone, so that what the evaluator fails to follow counts as missed.

var (
	apiVersionKeys = []string{"apiVersion", "api_version"}
	// freeMaps take any key in any kind, so that no typo can be told there.
	freeMaps = []string{"labels", "annotations", "matchLabels", "nodeSelector"}
	word     = regexp.MustCompile(`^[a-zA-Z][a-zA-Z0-9]+$`)
	builtIn  = index.New(index.Sources{})
)

func sortOf(node *syntax.Node) (sort, bool) {
	owner := node.Parent
	isLiteral := node.Is(syntax.String) && node.Text != "" && node.Text != "*" && node.Local.Inner.In(node.Statement.Text) == node.Text
	switch {
	case owner.Is(syntax.List) && isLiteral:
		return groups, owner.Parent.Is(syntax.Entry) && slices.Contains([]string{"apiGroups", "api_groups"}, owner.Parent.Text)
	case !owner.Is(syntax.Entry) || owner.Has(syntax.Shorthand):
		return sort{}, false
	case owner.Value == node:
		isName := owner.Text == "kind" || slices.Contains(apiVersionKeys, owner.Text)
		return names, isLiteral && isName && apiVersionOf(owner.Parent) != "" && valueOf(owner.Parent, "kind") != ""
	}
	return specKeys, (isLiteral || node.Is(syntax.Word)) && word.MatchString(node.Text) && isInCustomSpec(owner)
}

func valueOf(object *syntax.Node, keys ...string) string {
	for _, entry := range object.Items {
		if entry.Is(syntax.Entry) && slices.Contains(keys, entry.Text) && entry.Value.Is(syntax.String) {
			return entry.Value.Text
		}
	}
	return ""
}

// apiVersionOf is empty unless an object has one in Kubernetes' form.
func apiVersionOf(object *syntax.Node) string {
	apiVersion := valueOf(object, apiVersionKeys...)
	if _, version := index.SplitAPIVersion(apiVersion); !index.IsVersion(version) {
		return ""
	}
	return apiVersion
}

// isInCustomSpec reports whether an entry is written right in the spec of a kind that is not built in.
func isInCustomSpec(entry *syntax.Node) bool {
	for at := entry.Parent.Parent; at.IsOneOf(syntax.Entry, syntax.List, syntax.Object); at = at.Parent {
		if !at.Is(syntax.Entry) {
			continue
		}
		if slices.Contains(freeMaps, at.Text) {
			return false
		}
		if apiVersion := apiVersionOf(at.Parent); at.Text == "spec" && apiVersion != "" {
			group, _ := index.SplitAPIVersion(apiVersion)
			return !builtIn.IsBuiltInGroup(group)
		}
	}
	return false
}

// mistype replaces, drops, doubles or swaps one letter.
func mistype(random *rand.Rand, written string) string {
	isLetter := func(at int) bool { return at < len(written) && written[at]|0x20 >= 'a' && written[at]|0x20 <= 'z' }
	for {
		at, typo := random.IntN(len(written)), written
		switch way := random.IntN(4); {
		case !isLetter(at):
		case way == 0:
			typo = written[:at] + string(rune('a'+random.IntN(26))) + written[at+1:]
		case way == 1:
			typo = written[:at] + written[at+1:]
		case way == 2:
			typo = written[:at+1] + written[at:]
		case isLetter(at + 1):
			typo = written[:at] + written[at+1:at+2] + written[at:at+1] + written[at+2:]
		}
		if typo != written && strings.TrimSpace(typo) != "" {
			return typo
		}
	}
}
