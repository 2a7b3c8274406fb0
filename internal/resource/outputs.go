package resource

import (
	"slices"
	"strings"
	"unicode"

	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/spelling"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/syntax/cst"
)

// This file knows what is an Output, and finds those that are put into strings.

// providers lists the packages whose classes are resources with nothing but Outputs in them. A library of components
// may have plain properties too.
var providers = []string{
	"aws", "awsnative", "azure", "azurenative", "azuread", "gcp", "googlenative", "digitalocean", "linode", "hcloud", "oci",
	"alicloud", "openstack", "vsphere", "civo", "cloudflare", "random", "tls", "command", "docker", "dockerbuild",
	"postgresql", "mysql", "vault", "keycloak", "auth0", "github", "gitlab", "mongodbatlas", "tailscale",
}

// isOfProvider reports whether a path leads to a class of one of the providers.
func isOfProvider(family string, path []string) bool {
	name, class := strings.TrimPrefix(path[0], family), path[len(path)-1]
	if name == "" && len(path) > 1 {
		name = path[1]
	}
	isClass := class != "" && unicode.IsUpper(rune(class[0])) && !strings.HasSuffix(class, "Args") && !strings.HasSuffix(class, "Dict")
	return isClass && slices.Contains(providers, spelling.Fold(strings.NewReplacer("/", "", "-", "").Replace(name)))
}

// isOutputProperty leaves out what a resource keeps for Pulumi's own use.
func isOutputProperty(name string) bool {
	return !strings.HasPrefix(name, "_") && !strings.HasPrefix(name, "pulumi") && name != "constructor"
}

// givesOutput reports whether a method of the configuration or of a reference to a stack always gives an Output.
func (r *recorder) givesOutput(call *eval.Call) bool {
	receiver := call.Receiver.Symbol()
	if receiver == nil {
		return false
	}
	switch method := spelling.Fold(call.Method); r.targetOf(receiver.Maker).own {
	case "Config":
		return strings.HasPrefix(method, "requiresecret")
	case "StackReference":
		return method == "getoutput" || method == "requireoutput"
	}
	return false
}

// Garbled is a string into which an Output is formatted, and that reaches the SDK.
type Garbled struct {
	// Node is the expression that formats it.
	Node     *syntax.Node
	Resource *Resource
	// IsName means that it is the resource's own name, and IsSentAsItIs that no code works on the string.
	IsName, IsSentAsItIs bool
	// Unsure means that code which is not followed decides whether it is sent.
	Unsure bool
}

func isGarbled(value eval.View) bool { return value.Premature() != nil }

func (f *finder) garbled(s *send) {
	search := garbledSearch{finder: f, resource: &Resource{Maker: Nothing{}, send: s}, seen: map[any]bool{}}
	for _, field := range s.all().All {
		if field.Key != lang.Options && field.Key != lang.Name {
			search.look(field.Value, 0)
		}
	}
	for name := range s.name.Arms() {
		if isGarbled(name) {
			f.Garbled = append(f.Garbled, Garbled{Node: name.Premature(), Resource: search.resource, IsName: true, Unsure: name.Unsure()})
		}
	}
}

type garbledSearch struct {
	*finder
	resource *Resource
	seen     map[any]bool
}

func (g garbledSearch) look(value eval.View, depth int) {
	for arm := range value.Arms() {
		if node := arm.Premature(); node != nil {
			whole := outermostSum(node)
			g.Garbled = append(g.Garbled, Garbled{Node: whole, Resource: g.resource, IsSentAsItIs: arm.Literal() == whole, Unsure: arm.Unsure()})
		}
		isData := arm.Kind() == eval.List || arm.Kind() == eval.Object && !arm.IsInstance()
		if !isData || depth > cst.MaxDepth || g.seen[arm.Identity()] {
			continue
		}
		g.seen[arm.Identity()] = true
		items, _ := arm.Items()
		for _, field := range arm.Fields().All {
			items = append(items, field.Value)
		}
		for _, item := range items {
			g.look(item, depth+1)
		}
	}
}

func outermostSum(node *syntax.Node) *syntax.Node {
	for node.Has(syntax.Sum) && node.Parent.Has(syntax.Sum) {
		node = node.Parent
	}
	return node
}
