package resource

import (
	"cmp"
	"slices"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/edit"
	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/lang/yaml"
	"pulumi-k8s-ls/internal/source/chart"
	"pulumi-k8s-ls/internal/syntax"
)

// Values is what a call, or one of its files, gives a chart.
type Values struct {
	Root  *Part
	Chart *chart.Chart
	// IsExact means that the cluster gets just this version of the chart, and IsAlone that no other values are laid over or under these.
	IsExact, IsAlone bool

	// otherVersions are those of the chart in other stacks.
	otherVersions []*chart.Chart
	// above is the values that are laid over these, and laterFiles the texts of the files that are.
	above      eval.View
	laterFiles []string
}

func valuesFor(versions []*chart.Chart) Values {
	return Values{Chart: versions[0], otherVersions: versions[1:]}
}

// MayRead reports whether any stack's version of the chart may read a key below some others.
func (v Values) MayRead(keys []string, key string) bool {
	return v.Chart.MayRead(keys, key) || slices.ContainsFunc(v.otherVersions, func(other *chart.Chart) bool {
		owner := other.Values.At(keys).Element()
		return owner != nil && owner.Fields[key] != nil || other.MayRead(keys, key)
	})
}

// Ignores reports whether no stack's version of the chart reads a key below some others, as far as their templates show.
func (v Values) Ignores(keys []string, key string) bool {
	mayRead := func(one *chart.Chart) bool { return !one.Ignores(keys, key) }
	return !mayRead(v.Chart) && !slices.ContainsFunc(v.otherVersions, mayRead)
}

// MayBeOverridden reports whether other values may set what stands at a path, before Helm sees it.
func (v Values) MayBeOverridden(path []string) bool {
	return maySet(v.above, path) || slices.ContainsFunc(v.laterFiles, func(source string) bool { return chart.Sets(source, path) })
}

func maySet(value eval.View, path []string) bool {
	if len(path) == 0 || value.Only().Kind() != eval.Object {
		return value.Exists()
	}
	fields := value.Only().Fields()
	return fields.MayHaveMore() || maySet(fields.Get(path[0]).Value, path[1:])
}

func (f *finder) chart(call *Chart) {
	found, isExact, reason := f.runs.Outside.Chart(call)
	if found == nil {
		reason.Node = cmp.Or(call.naming.At(), call.Call)
		f.Unread = append(f.Unread, reason)
		return
	}
	for _, name := range found[0].Absent() {
		f.Unread = append(f.Unread, Unread{Node: cmp.Or(call.naming.At(), call.Call), What: name, Reason: "it is a dependency that is not in charts/"})
	}
	inexact := valuesFor(found)
	f.valuesInStrings(call, inexact)
	like := inexact
	mayHaveOthers := call.body.Open || !isNothing(fieldOf(call.body, "valueYamlFiles")) || call.mayReuseValues()
	like.IsExact, like.IsAlone = isExact, !mayHaveOthers
	given := fieldOf(call.body, "values")
	if !given.Exists() {
		f.values(call, like, eval.View{}, eval.Fields{})
	}
	for arm := range given.Arms() {
		switch {
		case arm.Kind() == eval.Object:
			f.values(call, like, arm, arm.Fields())
		case edit.IsBraced(arm.Literal()): // its first key is being typed
			f.values(call, inexact, arm, eval.Fields{})
		}
	}
}

// valuesInStrings adds those of the assets that hold their text. Other values lie over or under them, so no schema is applied.
func (f *finder) valuesInStrings(call *Chart, like Values) {
	assets, _ := elementsOf(fieldOf(call.body, "valueYamlFiles"))
	for _, asset := range assets {
		held, isString := labelOf(asset).(stringAsset)
		host, holes := held.text.Only().Template()
		if !isString || !host.IsOneOf(syntax.String, syntax.Join) {
			continue
		}
		documents, _ := f.documentsIn(yaml.Unfold(f.File.Grammar, host, holes))
		for _, document := range documents {
			data := held.text.Only().Data(document)
			f.values(call, like, data, data.Fields())
		}
	}
}

func (v chartValues) find(f *finder, one *load, data eval.View) {
	if f.runs.Outside == nil || data.Kind() != eval.Object {
		return
	}
	body := v.chart.body
	others := Values{above: fieldOf(body, "values"), laterFiles: f.textsAfter(one)}
	found, isExact, _ := f.runs.Outside.Chart(v.chart)
	if found == nil {
		f.passedOnFromFile(v.chart.send, data.Fields(), others, nil)
		return
	}
	files, isWhole := elementsOf(fieldOf(body, "valueYamlFiles"))
	areAllSeen := isWhole && !body.Open
	values := valuesFor(found)
	values.above, values.laterFiles = others.above, others.laterFiles
	values.IsExact = isExact && areAllSeen && !one.mayChange
	values.IsAlone = areAllSeen && len(files) == 1 && !values.above.Exists() && !v.chart.mayReuseValues()
	f.values(v.chart, values, data, data.Fields())
	f.passedOnFromFile(v.chart.send, data.Fields(), others, &values)
}

// doubtSeveralDocuments is for a file of values, of whose documents some releases of Helm take the first and others merge all.
func (f *finder) doubtSeveralDocuments() {
	isFurther := func(one Values) bool { return one.Root.Value.At() != f.Values[0].Root.Value.At() }
	if !slices.ContainsFunc(f.Values, isFurther) {
		return
	}
	for i := range f.Values {
		f.Values[i].IsExact = false
	}
}

func (f *finder) textsAfter(one *load) (texts []string) {
	loads := one.send.named.loads
	for _, later := range loads[slices.Index(loads, one)+1:] {
		if later.holds == one.holds && f.runs.Text != nil {
			texts = append(texts, f.runs.Text(later.path))
		}
	}
	return texts
}

// values adds the parts of some values. They are no manifest, so nothing in them is claimed or taken for a reference.
func (f *finder) values(call *Chart, values Values, value eval.View, fields eval.Fields) {
	kind := &index.Kind{Pair: index.Pair{Kind: "values"}, Origin: index.FromChart, Source: values.Chart.Name, Partial: true}
	untransformed := &send{node: call.Call, stack: call.send.stack, target: &target{}}
	values.Root = &Part{
		Value: value, Fields: fields, Schema: values.Chart.Values, Kind: kind, Untyped: true, index: f.Index,
		Unsure: value.Unsure() || call.send.isItselfTransformed, Resource: untransformed.asCaller(),
	}
	f.Values = append(f.Values, values)
	f.Parts = append(f.Parts, values.Root.withAllInner()...)
}
