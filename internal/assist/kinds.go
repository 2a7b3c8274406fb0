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
	"pulumi-k8s-ls/internal/migrate"
	"pulumi-k8s-ls/internal/source/apidocs"
)

// Assistant answers for one project.
type Assistant struct {
	Index  *index.Index
	Target index.Target
	Format Format
	// Language decides which SDK's class is shown. Without one, both are.
	Language *lang.Language
}

// description finds the words on a kind, or on the schema at a path below it.
func description(kind *index.Kind, schema *index.Schema, path ...string) string {
	if schema != nil && schema.Description != "" {
		return schema.Description
	}
	return apidocs.Describe(kind, path...)
}

func (a Assistant) kindPage(kind *index.Kind, variant string) *page {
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
	if class := a.className(kind, variant); class != "" {
		facts = append(facts, "Class: "+class)
	}
	if fields := a.fieldList(kind); fields != "" {
		facts = append(facts, fields)
	}
	p.list(append(facts, a.origin(kind)...))
	return p
}

// lifecycle says where a kind stands at the target, and how it got there.
func (a Assistant) lifecycle(kind *index.Kind) string {
	f := a.Format
	status, history := kind.StatusAt(a.Target.Release), []string{}
	for _, event := range []struct {
		what    string
		release index.Release
	}{{"introduced", kind.Introduced}, {"deprecated", kind.DeprecatedIn}, {"removed", kind.RemovedIn}} {
		if event.release != 0 {
			history = append(history, event.what+" in "+event.release.String())
		}
	}
	standing := []string{"Served", f.strong("Deprecated"), f.strong("Not yet served"), f.strong("Removed")}[status]
	preposition := []string{"by", "as of", "by", "as of"}[status]
	var sentences []string
	switch {
	case kind.Life() != nil:
		sentences = append(sentences, a.operatorLifecycle(kind, standing+" "+preposition)...)
	case kind.Origin == index.FromCatalog && status != index.Served:
		sentences = append(sentences, standing+" in the release of the operator that the catalogue has")
	case !kind.BuiltIn() && status != index.Served:
		sentences = append(sentences, strings.TrimSuffix(standing+", says its CRD: "+f.words(shorten(kind.Warning, 300)), ": "))
	case !kind.BuiltIn():
	case kind.Auxiliary && len(history) == 0:
		sentences = append(sentences, "Not a resource that a cluster stores")
	default:
		release := a.Target.Release.String() + ", the target"
		if !a.Target.Stated {
			release = a.Target.Release.String() + ", the default target"
		}
		sentences = append(sentences, fmt.Sprintf("%s %s %s", standing, preposition, release))
		if len(history) > 0 {
			sentences = append(sentences, "It was "+strings.Join(history, ", "))
		}
	}
	if kind.OptIn && status <= index.Deprecated {
		sentences = append(sentences, "It is "+f.strong("off by default")+", so the cluster must enable it")
	}
	if !kind.Auxiliary && a.Index.Cluster().Lacks(kind.Pair) {
		sentences = append(sentences, "The cluster in the snapshot does not serve it")
	}
	if next := a.replacement(kind, status); next != "" {
		sentences = append(sentences, next)
	}
	if len(sentences) == 0 {
		return ""
	}
	return strings.Join(sentences, ". ") + "."
}

// operatorLifecycle says where a kind stands in the release of its operator that was taken, and how it got there.
func (a Assistant) operatorLifecycle(kind *index.Kind, standing string) []string {
	life := kind.Life()
	sentence := fmt.Sprintf("%s %s %s, the newest in the catalogue. Which release you run is not known",
		standing, life.Operator, index.OperatorNamed(life.Operator).Newest.Minor())
	if kind.Installed != nil {
		sentence = standing + " " + a.Format.words(kind.Installed.String())
	}
	var history []string
	for i, release := range []index.OperatorRelease{life.Served[len(life.Served)-1].From, life.DeprecatedIn, life.RemovedIn()} {
		if !release.IsZero() {
			history = append(history, []string{"introduced", "deprecated", "removed"}[i]+" in "+release.Short())
		}
	}
	if history == nil {
		return []string{sentence}
	}
	return []string{sentence, "It was " + strings.Join(history, ", ")}
}

func (a Assistant) replacement(kind *index.Kind, status index.Status) string {
	if status != index.Served {
		if successor := a.Index.Successor(kind, a.Target.Release); successor != nil {
			return "Use " + a.Format.code(successor.APIVersion)
		}
		if advice := migrate.Advice(kind); advice != "" {
			return "It has no later version: " + advice
		}
	}
	if kind.Replacement.Kind == kind.Kind && status != index.Unavailable {
		return "Later releases replace it with " + a.Format.code(kind.Replacement.APIVersion)
	}
	return ""
}

func (a Assistant) className(kind *index.Kind, variant string) string {
	path := "apiextensions.CustomResource"
	switch {
	case kind.Module != "":
		path = strings.ReplaceAll(kind.Module, "/", ".") + "." + kind.Kind + variant
	case kind.BuiltIn() || kind.Auxiliary:
		return ""
	}
	shown := func(language *lang.Language) string { return a.Format.code(language.SDK.Shown + "." + path) }
	if a.Language != nil {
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
	schema, heading := kind.Schema(), "Fields: "
	if spec := schema.Field("spec"); spec != nil && len(spec.Fields) > 0 {
		schema, heading = spec, "Fields of "+a.Format.code("spec")+": "
	}
	if schema == nil {
		return ""
	}
	var fields []string
	for _, name := range schema.FieldNames() {
		switch {
		case schema == kind.Schema() && slices.Contains([]string{"apiVersion", "kind", "metadata", "status"}, name):
		case len(fields) == maxListed:
			fields = append(fields, "…")
		case len(fields) > maxListed:
		case schema.Expects(name):
			fields = append(fields, a.Format.code(name)+" (required)")
		default:
			fields = append(fields, a.Format.code(name))
		}
	}
	if fields == nil {
		return ""
	}
	return heading + strings.Join(fields, ", ")
}

// maxListed bounds the names in one list of a page.
const maxListed = 120

func (a Assistant) isPinned(kind *index.Kind) bool {
	return kind.Origin == index.FromProvider && !a.Index.HasOwnProvider()
}

// origin is the line that says where a definition came from, unless it is simply built in.
func (a Assistant) origin(kind *index.Kind) []string {
	f := a.Format
	switch {
	case a.isPinned(kind) || kind == index.AnyKind:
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
		if slices.Sort(names); names != nil && (len(kinds) > 1 || beside == nil) {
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
	p, name := &page{Format: a.Format}, path[len(path)-1]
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
	life := index.LifeOf(owner.Name, name)
	if life.Introduced != 0 {
		facts = append(facts, "Introduced in "+life.Introduced.String())
	}
	if life.RemovedIn != 0 {
		facts = append(facts, p.strong("Removed")+" in "+life.RemovedIn.String())
	}
	if from := field.Releases.From; !from.IsZero() && kind.Life() != nil {
		facts = append(facts, "Introduced in "+kind.Life().Operator+" "+from.Short())
	}
	if until := field.Releases.Until; !until.IsZero() && kind.Life() != nil {
		facts = append(facts, p.strong("Removed")+" in "+kind.Life().Operator+" "+until.Short())
	}
	facts = append(facts, "Path: "+p.code(kind.Kind+"."+strings.Join(path, ".")))
	p.list(append(facts, a.origin(kind)...))
	return p
}

func fieldDetail(owner *index.Schema, name string) string {
	if owner.Expects(name) {
		return owner.Fields[name].TypeName() + " · required"
	}
	return owner.Fields[name].TypeName() + " · optional"
}
