package resource

import (
	"cmp"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/source/chart"
	"pulumi-k8s-ls/internal/syntax/cst"
)

// Values is what a call, or one of its files, gives a chart.
type Values struct {
	Root  *Part
	Chart *chart.Chart
	// IsExact means that the cluster gets just this version of the chart, and IsAlone that no other values are laid over or under these.
	IsExact, IsAlone bool
}

func (f *finder) chart(call *Chart) {
	found, isExact, reason := f.runs.Outside.Chart(call)
	if found == nil {
		reason.Node = cmp.Or(call.naming.At(), call.Call)
		f.Unread = append(f.Unread, reason)
		return
	}
	like := Values{Chart: found, IsExact: isExact, IsAlone: !call.body.Open && isNothing(fieldOf(call.body, "valueYamlFiles"))}
	given := fieldOf(call.body, "values")
	if !given.Exists() {
		f.values(call, like, eval.View{}, eval.Fields{})
	}
	for arm := range given.Arms() {
		if arm.Kind() == eval.Object {
			f.values(call, like, arm, arm.Fields())
		}
	}
}

func (f *finder) valuesFile(one *load, data eval.View) {
	if f.runs.Outside == nil || data.Kind() != eval.Object {
		return
	}
	if found, isExact, _ := f.runs.Outside.Chart(one.chart); found != nil {
		files, isWhole := elementsOf(fieldOf(one.chart.body, "valueYamlFiles"))
		isAlone := isWhole && len(files) == 1 && !one.chart.body.Open && !fieldOf(one.chart.body, "values").Exists()
		f.values(one.chart, Values{Chart: found, IsExact: isExact, IsAlone: isAlone}, data, data.Fields())
	}
}

// values adds the parts of some values. They are no manifest, so nothing in them is claimed or taken for a reference.
func (f *finder) values(call *Chart, values Values, value eval.View, fields eval.Fields) {
	kind := &index.Kind{Pair: index.Pair{Kind: "values"}, Origin: index.FromChart, Source: values.Chart.Name, Partial: true}
	values.Root = &Part{
		Value: value, Fields: fields, Schema: values.Chart.Values, Kind: kind, Untyped: true, Unsure: value.Unsure(), index: f.Index,
		Resource: &Resource{Maker: Nothing{}, send: &send{node: call.Call, stack: call.send.stack, target: &target{}}},
	}
	f.Values = append(f.Values, values)
	budget := maxValueParts
	f.addValueParts(values.Root, &budget, 0)
}

// maxValueParts bounds the values of one chart, which spell out each use of a shared constant.
const maxValueParts = 20_000

func (f *finder) addValueParts(part *Part, budget *int, depth int) {
	if *budget--; part.Schema == nil || *budget < 0 || depth > cst.MaxDepth {
		return
	}
	if part.Value.At() != nil {
		f.Parts = append(f.Parts, part)
	}
	if kind := part.Value.Kind(); kind == eval.Object || kind == eval.List {
		part.inner = part.Inner()
		for i := range part.inner {
			f.addValueParts(&part.inner[i], budget, depth+1)
		}
	}
}
