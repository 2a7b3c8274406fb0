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

// isOfProvider reports whether a path leads into one of the providers.
func isOfProvider(family string, path []string) bool {
	name := strings.TrimPrefix(path[0], family)
	if name == "" && len(path) > 1 {
		name = path[1]
	}
	return slices.Contains(providers, spelling.Fold(withoutMarks.Replace(name)))
}

// providerCall gives a resource for a class, and an Output for the functions that every generated SDK names so.
func providerCall(m *eval.Machine, call *eval.Call, name string) eval.Value {
	result := m.Consult(call)
	isClass := name != "" && unicode.IsUpper(rune(name[0])) && !strings.HasSuffix(name, "Args") && !strings.HasSuffix(name, "Dict")
	switch {
	case strings.HasPrefix(name, "get") && strings.HasSuffix(spelling.Fold(name), "output"):
		return m.Box(result, call.Node)
	case isClass && (len(call.Args) > 0 || call.Keywords.HasKey(lang.Name)):
		result.Symbol().ComesLater = isOutputProperty
	}
	return result
}

// isOutputProperty leaves out what a resource keeps for Pulumi's own use.
func isOutputProperty(name string) bool {
	return !strings.HasPrefix(name, "_") && !strings.HasPrefix(name, "pulumi") && name != "constructor"
}

// settingOrOutput handles the methods of the configuration, and of a reference to a stack, that give an Output.
func (r *recorder) settingOrOutput(m *eval.Machine, call *eval.Call) (eval.Value, bool) {
	receiver := call.Receiver.Symbol()
	if receiver == nil {
		return eval.Value{}, false
	}
	owner, method := r.targetOf(receiver.Maker).own, spelling.Fold(call.Method)
	switch {
	case owner == "Config" && strings.HasPrefix(method, "getsecret"):
		return m.BoxIfThere(m.Consult(call), call.Node), true
	case owner == "Config" && strings.HasPrefix(method, "requiresecret"),
		owner == "StackReference" && (method == "getoutput" || method == "requireoutput"):
		return m.Box(m.Consult(call), call.Node), true
	}
	return eval.Value{}, false
}

// Garbled is a string into which an Output is formatted, and that reaches the SDK.
type Garbled struct {
	// Node is the expression that formats it.
	Node     *syntax.Node
	Resource *Resource
	// Value is the string as it is sent.
	Value eval.View
	// IsName means that it is the resource's own name.
	IsName bool
}

func (f *finder) garbled(s *send) {
	search := garbledSearch{finder: f, resource: &Resource{Maker: Nothing{}, send: s}, seen: map[any]bool{}}
	for _, field := range s.all().All {
		if field.Key != lang.Options && field.Key != lang.Name {
			search.look(field.Value, 0)
		}
	}
	for name := range s.name.Arms() {
		if name.Premature() != nil {
			f.Garbled = append(f.Garbled, Garbled{Node: name.Premature(), Resource: search.resource, Value: name, IsName: true})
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
			g.Garbled = append(g.Garbled, Garbled{Node: outermostSum(node), Resource: g.resource, Value: arm})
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

var withoutMarks = strings.NewReplacer("/", "", "-", "")
