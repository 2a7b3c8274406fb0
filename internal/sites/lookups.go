package sites

import (
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/syntax"
)

var (
	lookupMethods = []string{"get_resource", "getResource", "getResourceProperty", "getCustomResource"}
	collections   = []string{"Chart", "ConfigFile", "ConfigGroup", "Directory"}
)

// lookup handles chart.get_resource("apps/v1/Deployment", ...) and its like.
func (f *finder) lookup(call *syntax.Node) {
	receiver, method := call.Method()
	if !f.importsSDK || !slices.Contains(lookupMethods, method) {
		return
	}
	argument := syntax.FieldsOf(call.Value).Get("group_version_kind")
	if argument.Value == nil {
		argument.Value = call.Argument(0)
	}
	certain := false
	if made := syntax.Resolve(receiver); made.Is(syntax.Call) {
		class, _ := f.constructor(made.Head)
		certain = slices.Contains(collections, class.Name)
	}
	for _, whole := range slotsOf(argument) {
		site := Site{Role: Lookup, Node: whole.Node, Loose: !certain, APIVersion: whole, Kind: whole}
		cut := strings.LastIndex(whole.Text, "/")
		site.APIVersion.Text, site.Kind.Text = whole.Text[:max(cut, 0)], whole.Text[cut+1:]
		site.APIVersion.After, site.Kind.Before = "/"+site.Kind.Text, whole.Text[:cut+1]
		if whole.Node != nil && (certain || cut > 0 && isClassName(site.Kind.Text)) {
			f.add(site)
		}
	}
}
