package sites

import (
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/syntax"
)

// token handles a string that is a Pulumi type, or the start of one where a type belongs.
func (f *finder) token(node *syntax.Node) {
	if node.Kind != syntax.String || !strings.HasPrefix(node.Text, index.TokenPrefix) && !f.startsAlias(node) || node.Parent.Is(syntax.Join) {
		return
	}
	module, name, isWhole := index.SplitToken(node.Text)
	if !isWhole && !standsForType(node) || strings.ContainsAny(node.Text, " \n") {
		return
	}
	whole := Slot{Node: node, Known: isWhole && isComplete(node)}
	site := Site{Role: Token, Node: node, Token: node.Text, Loose: true, APIVersion: whole, Kind: whole}
	site.APIVersion.Text, site.Kind.Text = strings.TrimPrefix(module, "core/"), name
	site.APIVersion, site.Kind = site.APIVersion.unlessPattern(), site.Kind.unlessPattern()
	f.add(site)
}

// startsAlias recognizes the first letters of an alias's type, in a program that uses the SDK.
func (f *finder) startsAlias(node *syntax.Node) bool {
	if !f.importsSDK || !strings.HasPrefix(index.TokenPrefix, node.Text) || !node.Parent.Is(syntax.Entry) {
		return false
	}
	list := node.Parent.Enclosing(syntax.Entry)
	return list != nil && list.Text == "aliases"
}

var typeKeys = []string{"type", "type_", "typ", "resource_type", "resourceType"}

func standsForType(node *syntax.Node) bool {
	switch parent := node.Parent; parent.Kind {
	case syntax.Entry:
		return slices.Contains(typeKeys, parent.Text)
	case syntax.Compare:
		return parent.Head != nil && slices.Contains(typeKeys, parent.Head.Text)
	}
	return node.Parent.Kind == syntax.Case
}

var partialMatchers = []string{"startsWith", "startswith", "endsWith", "endswith", "indexOf", "find", "match", "search", "split", "replace"}

// isComplete reports whether a token is meant to name a resource that exists: it is no prefix to search for,
// and not the type that a component gives itself.
func isComplete(node *syntax.Node) bool {
	parent := node.Parent
	if parent.Is(syntax.List) && parent.Parent.Is(syntax.Call) {
		parent = parent.Parent
	}
	switch parent.Kind {
	case syntax.Call:
		declares := parent.Head.Is(syntax.Super) || parent.Callee() == "type_token" || parent.Callee() == "ComponentResource"
		return !declares && !slices.Contains(partialMatchers, parent.Callee())
	case syntax.Compare:
		return parent.Head != node || !strings.HasSuffix(parent.Text, "in")
	case syntax.Assign:
		return parent.Head.Text != typeMember
	}
	return parent.Text != typeMember
}
