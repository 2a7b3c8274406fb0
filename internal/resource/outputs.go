package resource

import (
	"slices"
	"strings"
	"unicode"

	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/spelling"
)

// This file knows what is an Output.

// providers lists the packages whose classes are resources with nothing but Outputs in them. A library of components
// may have plain properties too.
var providers = []string{
	"aws", "awsnative", "eks", "azure", "azurenative", "azuread", "gcp", "googlenative", "digitalocean", "linode", "hcloud", "oci",
	"alicloud", "openstack", "vsphere", "civo", "cloudflare", "random", "tls", "command", "docker", "dockerbuild",
	"postgresql", "mysql", "vault", "keycloak", "auth0", "github", "gitlab", "mongodbatlas", "tailscale",
}

var withoutMarks = strings.NewReplacer("/", "", "-", "")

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
		result.Symbol().ComesLater = outputsOf(m, call)
	}
	return result
}

// outputsOf leaves out what a member of an enumeration has, where a call may as well look one up.
func outputsOf(m *eval.Machine, call *eval.Call) func(name string) bool {
	if len(call.Inputs()) > 1 || !m.Language().SDK.CallsEnums {
		return isOutputProperty
	}
	isNamed := call.Arg(0).Kind() == eval.Text
	return func(name string) bool {
		mayBeOfMember := name == "value" || name == "name" && !isNamed
		return isOutputProperty(name) && !mayBeOfMember
	}
}

// isApply tells an Output's method from others of its name, such as a patch's or that of every function in JavaScript.
func (r *recorder) isApply(m *eval.Machine, call *eval.Call) bool {
	if call.Method != "apply" || len(call.Args) != 1 {
		return false
	}
	if call.Receiver.Kind() == eval.Boxed || r.targetOf(call.Receiver.Symbol()).inFamily {
		return true
	}
	for arm := range m.View(call.Args[0]).Arms() {
		if arm.Kind() == eval.Function {
			return true
		}
	}
	return false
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
