package python

import (
	"path/filepath"
	"slices"

	"pulumi-k8s-ls/internal/edit"
	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
)

var sdk = lang.SDK{
	Pulumi: "pulumi", Kubernetes: "pulumi_kubernetes", Family: "pulumi", Shown: "pulumi_kubernetes",
	Translates: true, CallsEnums: true, TakesDefaults: true, GathersArguments: true,
	InputParameters: map[string][]string{"ChartOpts": {"chart"}, "LocalChartOpts": {"path"}},
	Parameters:      parameters, IsSupport: isSupport, Options: optionsWriter{}, Outputs: outputsWriter{},
}

func parameters(module, class string) []string {
	switch module + " " + class {
	case "apiextensions CustomResource", "apiextensions CustomResourcePatch":
		return []string{lang.Name, "api_version", "kind", "spec", "metadata", lang.Options}
	case "apiextensions get":
		return []string{lang.Name, "api_version", "kind", "id", lang.Options}
	case "yaml ConfigGroup":
		return []string{lang.Name, "files", "yaml", lang.Options, "transformations"}
	case "yaml ConfigFile", "kustomize Directory":
		return []string{lang.Name, "path", lang.Options, "transformations"}
	}
	return []string{lang.Name, lang.Args, lang.Options}
}

func isSupport(path string) bool {
	return slices.Contains([]string{"_inputs.py", "outputs.py", "_utilities.py", "_enums.py"}, filepath.Base(path))
}

// optionsWriter writes ResourceOptions, and the class Alias.
type optionsWriter struct{}

func (optionsWriter) CanAdd(call, written *syntax.Node) bool {
	return !call.HasSpread() && (written != nil || !call.Value.HasSpread())
}

func (optionsWriter) Add(editor *edit.Editor, call, written *syntax.Node, added lang.Additions) []text.Edit {
	w := editor.WriterAt(call)
	var lists edit.Entries
	if added.AliasType != "" {
		alias := edit.Construct{Callee: w.Name("pulumi", "pulumi", "Alias"), Keywords: edit.Entries{{Key: "type_", Value: edit.Str(added.AliasType)}}}
		lists = append(lists, edit.KeyValue{Key: "aliases", Value: edit.Exprs{alias}})
	}
	if added.IgnoredPath != "" {
		lists = append(lists, edit.KeyValue{Key: "ignore_changes", Value: edit.Exprs{edit.Str(added.IgnoredPath)}})
	}
	if isResourceOptions(editor, written) {
		if edits := w.ExtendLists(written, written.Value, lists); edits != nil {
			return w.Finish(edits)
		}
	}
	fresh := edit.Construct{Callee: w.Name("pulumi", "pulumi", "ResourceOptions"), Keywords: lists}
	switch {
	case written == nil:
		return w.Finish(editor.Append(call, "opts="+w.Write(fresh)))
	case written.Is(syntax.Null):
		return w.Finish(editor.Replace(written, fresh))
	}
	return w.Finish(w.PassTo(fresh.Callee+".merge", written, fresh))
}

func isResourceOptions(editor *edit.Editor, call *syntax.Node) bool {
	if !call.Is(syntax.Call) || len(call.Items) > 0 {
		return false
	}
	return slices.ContainsFunc(editor.Paths(call.Head), func(path []string) bool {
		return path[0] == "pulumi" && path[len(path)-1] == "ResourceOptions"
	})
}
