package assist

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/lang/languages"
	"pulumi-k8s-ls/internal/resource"
)

func (a Assistant) kindPage(kind *index.Kind) *page {
	return a.pageWithClass(kind, a.className(kind, ""))
}

// typedPage names no other class for one of a generated SDK.
func (a Assistant) typedPage(kind *index.Kind, variant string) *page {
	if kind.Module == "" {
		return a.pageWithClass(kind, "")
	}
	return a.pageWithClass(kind, a.className(kind, variant))
}

func (a Assistant) pageWithClass(kind *index.Kind, class string) *page {
	p := &page{Format: a.Format}
	title := p.strong(p.words(kind.Kind)) + " · " + p.code(kind.APIVersion)
	switch kind.Scope {
	case index.Namespaced:
		title += " · namespaced"
	case index.ClusterScoped:
		title += " · cluster-scoped"
	}
	if a.isPinned(kind) {
		title += " · built in"
	}
	p.add(title)
	p.add(a.lifecycle(kind))
	p.describe(description(kind, kind.Schema()))
	var facts []string
	if class != "" {
		facts = append(facts, "Class: "+class)
	}
	if fields := a.fieldList(kind); fields != "" {
		facts = append(facts, fields)
	}
	p.list(append(facts, a.origin(kind)...))
	return p
}

func (a Assistant) className(kind *index.Kind, variant string) string {
	path := "apiextensions.CustomResource"
	switch {
	case kind.Module != "":
		path = resource.ClassPath(kind, variant)
	case kind.BuiltIn() || kind.Auxiliary:
		return ""
	}
	shown := func(language *lang.Language) string { return a.Format.code(language.SDK.Shown + "." + path) }
	if a.Language != nil && !a.Language.Grammar.IsData() {
		return shown(a.Language)
	}
	var each []string
	for _, language := range languages.All {
		each = append(each, shown(language)+" in "+language.Name)
	}
	return strings.Join(each, ", ")
}

// fieldList names the fields of a kind's spec or, if it has none, its own.
func (a Assistant) fieldList(kind *index.Kind) string {
	schema := kind.Schema()
	if schema == nil {
		return ""
	}
	if spec := schema.Field("spec"); spec != nil && len(spec.Fields) > 0 {
		return a.markedFields("Fields of "+a.Format.code("spec"), spec, spec.FieldNames())
	}
	isCommon := func(name string) bool {
		return slices.Contains([]string{"apiVersion", "kind", "metadata", "status"}, name)
	}
	return a.markedFields("Fields", schema, slices.DeleteFunc(schema.FieldNames(), isCommon))
}

// markedFields lists some fields of a schema, and says which are required. It is empty if there are none.
func (a Assistant) markedFields(heading string, schema *index.Schema, names []string) string {
	if len(names) == 0 {
		return ""
	}
	var fields []string
	for _, name := range names[:min(len(names), maxListed)] {
		field := a.Format.code(name)
		if schema.Expects(name) {
			field += " (required)"
		}
		fields = append(fields, field)
	}
	if len(names) > maxListed {
		fields = append(fields, "…")
	}
	return heading + ": " + strings.Join(fields, ", ")
}

func (a Assistant) isPinned(kind *index.Kind) bool {
	return kind.Origin == index.FromProvider && !a.Index.HasOwnProvider()
}

// origin is the line that says where a definition came from, unless it is simply built in.
func (a Assistant) origin(kind *index.Kind) []string {
	f := a.Format
	switch {
	case a.isPinned(kind) || kind == index.AnyKind || kind.Origin == index.FromKustomize:
		return nil
	case kind.Origin == index.FromSDK:
		return []string{"From the installed SDK"}
	case kind.Origin == index.FromProject:
		place := fmt.Sprintf("%s/%s:%d", filepath.Base(filepath.Dir(kind.File)), filepath.Base(kind.File), kind.Line)
		return []string{"From the project's CRD in " + f.code(place)}
	case kind.Origin == index.FromPull:
		return []string{"From the CRDs of " + f.words(kind.Source)}
	case kind.Origin == index.FromChart:
		return []string{"From the chart " + f.words(kind.Source)}
	case kind.Origin == index.FromCluster:
		return []string{"From the cluster snapshot"}
	case kind.Origin == index.FromCatalog && kind.Source == "":
		return []string{"From the built-in catalogue, as some release had it"}
	case kind.Origin == index.FromCatalog:
		return []string{"From the built-in catalogue: " + f.words(kind.Source+", "+kind.Home)}
	}
	return []string{"From the schema of " + f.words(a.Index.ProviderSource())}
}

// apiVersionPage lists an apiVersion's kinds, after the lifecycle of the one beside it, which may be nil.
func (a Assistant) apiVersionPage(apiVersion string, beside *index.Kind) *page {
	kinds := slices.DeleteFunc(a.Index.KindsOf(apiVersion), func(k *index.Kind) bool { return k.Auxiliary })
	if len(kinds) == 0 && beside == nil {
		return nil
	}
	p := &page{Format: a.Format}
	if beside == nil {
		p.add(p.strong(p.words(apiVersion)))
	} else {
		p.add(p.strong(p.words(apiVersion)) + " · " + p.code(beside.Kind))
		p.add(a.lifecycle(beside))
	}
	var facts []string
	for status, heading := range []string{"Kinds", "Deprecated kinds", "Later kinds", "Removed kinds"} {
		var names []string
		for _, kind := range kinds {
			if kind.StatusAt(a.Target.Release) == index.Status(status) {
				names = append(names, kind.Kind)
			}
		}
		slices.Sort(names)
		if names != nil && (len(kinds) > 1 || beside == nil) {
			facts = append(facts, heading+": "+p.codes(names, maxListed))
		}
	}
	if len(kinds) > 0 {
		facts = append(facts, a.origin(cmp.Or(beside, kinds[0]))...)
	}
	p.list(facts)
	return p
}

// fieldPage describes the field at a path below a kind. Owner is the schema that has it.
func (a Assistant) fieldPage(kind *index.Kind, owner *index.Schema, path []string) *page {
	p := &page{Format: a.Format}
	name := path[len(path)-1]
	field := owner.Fields[name]
	p.add(p.strong(p.words(name)) + " · " + fieldDetail(owner, name))
	p.describe(description(kind, field, path...))
	var facts []string
	if field.Default != "" {
		facts = append(facts, "Default: "+p.code(shorten(field.Default, 200)))
	}
	if element := field.Element(); len(element.Enum) > 0 {
		facts = append(facts, "Values: "+p.codes(element.Enum, maxListed))
	} else if len(element.Fields) > 0 {
		facts = append(facts, "Fields: "+p.codes(element.FieldNames(), maxListed))
	}
	facts = append(facts, a.fieldHistory(kind, owner, name)...)
	facts = append(facts, "Path: "+p.code(kind.Kind+"."+strings.Join(path, ".")))
	if kind.Installed != nil {
		facts = append(facts, "As of "+p.words(kind.Installed.String()))
	}
	p.list(append(facts, a.origin(kind)...))
	return p
}

func fieldDetail(owner *index.Schema, name string) string {
	if owner.Expects(name) {
		return owner.Fields[name].TypeName() + " · required"
	}
	return owner.Fields[name].TypeName() + " · optional"
}
