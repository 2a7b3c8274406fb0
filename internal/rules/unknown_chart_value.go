package rules

import (
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/source/chart"
	"pulumi-k8s-ls/internal/spelling"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
)

var unknownChartValue = &Rule{
	Name: "unknown-chart-value", Severity: Warning,
	Summary: "A key is a near miss of one of a chart's values, or has dots that Helm takes literally.",
	Details: "Helm ignores a key that the chart does not read. Templates may read keys that `values.yaml` lacks, so any other key is left alone, " +
		"as is one that a template may read there or that `values.yaml` has commented out, one that holds an anchor, and each key of an object that a template goes through. The fix is unsafe, since it switches on what did nothing.\n\n" +
		"A key that no template is seen to read there gets a hint if the chart has it at another level, as with `resources` for `server.resources`, " +
		"or has one of the same stem, as with `replicas` for `replicaCount`. So does a near miss that is only mentioned elsewhere in the chart.\n\n" +
		"Within a value that charts pass on to Kubernetes, such as `resources` or `tolerations`, a near miss of one of its fields counts too, also where the chart is not at hand.\n\n" +
		"What a chart's `values.schema.json` refuses is an error of `unknown-field`, `invalid-value` or `missing-field`.",
	Wrong: `new k8s.helm.v4.Chart("cache", { chart: "./cache", values: { "service.type": "NodePort" } });`,
	Right: `new k8s.helm.v4.Chart("cache", { chart: "./cache", values: { service: { type: "NodePort" } } });`,
	Files: map[string]string{"cache/Chart.yaml": "name: cache", "cache/values.yaml": "service: {type: ClusterIP}"},
	check: func(p *pass) {
		for _, values := range p.Values {
			p.checkChartKeys(values, values.Root)
		}
		p.checkPassedOnKeys((*resource.Part).IsOfChart)
	},
}

func (p *pass) checkChartKeys(values resource.Values, part *resource.Part) {
	if part.Schema == nil || part.IsRepeat() {
		return
	}
	for _, field := range part.Fields.All {
		isKnown := part.Schema.Fields[field.Key] != nil || field.Key == "global"
		if !isKnown && p.File.Holds(field.KeyNode) && !isDropped(part, field) {
			p.checkValueKey(values, part, field)
		}
	}
	inner := part.Inner()
	for i := range inner {
		p.checkChartKeys(values, &inner[i])
	}
}

func (p *pass) checkValueKey(values resource.Values, part *resource.Part, field eval.Field) {
	at := partPlace(part, field.KeyNode)
	use := values.Chart.UseOf(part.Keys())
	holdsAnchor := field.Entry != nil && field.Entry.Value.Has(syntax.Shared)
	isOwnName := use == chart.Each && !part.IsElement
	if holdsAnchor || isOwnName {
		p.withhold(at)
		return
	}
	if values.MayRead(part.Keys(), field.Key) {
		p.withhold(at)
		p.hintAtIgnoredKey(values, part, field)
		return
	}
	if use != chart.ByName {
		near := nearValues(part, field, part.Schema.FieldNames(), spelling.Fold)
		p.reportNearValue(values, part, field, near, "which may pass it on as it is")
		return
	}
	near := nearValues(part, field, keysTaken(values, part), withoutMarks)
	switch {
	case listIn(part, field.Key) != "" || pathOfValue(part, field.Key) != nil:
		p.reportDottedKey(values, part, field)
	case near != nil:
		p.reportNearValue(values, part, field, near, "so Helm ignores it")
	default:
		p.hintAtIgnoredKey(values, part, field)
	}
}

func (p *pass) reportNearValue(values resource.Values, part *resource.Part, field eval.Field, near []string, fate string) {
	if near == nil {
		return
	}
	finding := p.report(partPlace(part, field.KeyNode), "%s has no key %q in the chart %s, %s%s",
		part.Label(), text.Shorten(field.Key), values.Chart.Name, fate, didYouMean(near))
	p.offerNames(finding, part, field, near)
}

// keysTaken lists those of an object that values.yaml has, or that a template names.
func keysTaken(values resource.Values, part *resource.Part) []string {
	keys := part.Schema.FieldNames()
	if !part.IsElement {
		keys = append(keys, values.Chart.KeysRead(part.Keys())...)
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

func withoutMarks(key string) string { return spelling.Fold(strings.ReplaceAll(key, "-", "")) }

// nearValues takes swapped letters, what folds to the same, or one slip in a word that is long enough to be no other.
func nearValues(part *resource.Part, field eval.Field, names []string, fold func(string) string) []string {
	const shortest = 4
	key := field.Key
	near := slices.DeleteFunc(names, func(name string) bool {
		isSlip := spelling.IsSlip(key, name)
		if isSlip && spelling.IsSwap(key, name) {
			return false
		}
		isNear := isSlip && len(name) > shortest || fold(key) == fold(name)
		return !isNear || standsBeside(part, field, name)
	})
	if len(near) == 0 {
		return nil
	}
	return near
}
