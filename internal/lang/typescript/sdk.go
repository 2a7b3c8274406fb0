package typescript

import (
	"path/filepath"
	"strings"

	"pulumi-k8s-ls/internal/edit"
	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
)

const pulumiPackage = "@pulumi/pulumi"

var sdk = lang.SDK{
	Pulumi: pulumiPackage, Kubernetes: "@pulumi/kubernetes", Family: "@pulumi", HasRichGlobs: true, Initializer: "initialize", Shown: "k8s", StrictObjects: true,
	Parameters: func(string, string) []string { return []string{lang.Name, lang.Args, lang.Options} },
	IsSupport:  isSupport, Options: optionsWriter{}, Outputs: outputsWriter{}, Compiler: compiler{},
	Wrappers: wrappers(),
}

func wrappers() map[string]*lang.Wrapper {
	const library = "@pulumi/kubernetesx/"
	all := map[string]*lang.Wrapper{library + "PodBuilder": {Module: "core/v1", Name: "PodSpec"}}
	for module, kinds := range map[string][]string{
		"core/v1":  {"ConfigMap", "PersistentVolumeClaim", "Pod", "Secret", "Service"},
		"apps/v1":  {"Deployment", "StatefulSet"},
		"batch/v1": {"Job"},
	} {
		for _, kind := range kinds {
			all[library+kind] = &lang.Wrapper{Position: 1, Module: module, Name: kind}
		}
	}
	return all
}

func isSupport(path string) bool {
	return strings.HasPrefix(filepath.Base(path), "utilities.") || filepath.Base(filepath.Dir(path)) == "types"
}

// optionsWriter writes options as a plain object.
type optionsWriter struct{}

func (optionsWriter) CanAdd(call, _ *syntax.Node) bool {
	return call.Argument(1) != nil && !call.HasSpread()
}

func (optionsWriter) Add(editor *edit.Editor, call, written *syntax.Node, added lang.Additions) []text.Edit {
	w := editor.WriterAt(call)
	var lists edit.Entries
	if added.AliasType != "" {
		alias := edit.Entries{{Key: "type", Value: edit.Str(added.AliasType)}}
		lists = append(lists, edit.KeyValue{Key: "aliases", Value: edit.Exprs{alias}})
	}
	if added.IgnoredPath != "" {
		lists = append(lists, edit.KeyValue{Key: "ignoreChanges", Value: edit.Exprs{edit.Str(added.IgnoredPath)}})
	}
	switch {
	case written == nil:
		return editor.Append(call, w.Write(lists))
	case written.Is(syntax.Null):
		return editor.Replace(written, lists)
	}
	if edits := w.ExtendLists(written, written, lists); edits != nil {
		return edits
	}
	return w.Finish(w.PassTo(w.Name("pulumi", pulumiPackage, "mergeOptions"), written, lists))
}
