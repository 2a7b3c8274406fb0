package resource

import (
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/spelling"
	"pulumi-k8s-ls/internal/syntax/cst"
	"pulumi-k8s-ls/internal/text"
)

// This file finds the values that charts, by a custom which `helm create` started, pass on to their objects as they are.

// Amount is such a value that is a quantity. Key says what it measures.
type Amount struct {
	HelmText
	Key string
}

// Choice is such a value that goes into a field with an enum.
type Choice struct {
	HelmText
	// Module and Type name the SDK's type that has the field.
	Module, Type, Field string
}

// Annotation is an entry of such a value that is a map of annotations, whose key has a prefix.
type Annotation struct {
	eval.Field
	Among eval.Fields
}

// Values lists the field's enum.
func (c Choice) Values(ix *index.Index) []string {
	if field := ix.InputType(c.Module, c.Type).Field(c.Field).Element(); field != nil {
		return field.Enum
	}
	return nil
}

// MeantBy lists the values of the field's enum that a text is a near miss of.
func (c Choice) MeantBy(written string, ix *index.Index) []string {
	values := c.Values(ix)
	isOfOtherAPI := strings.Contains(written, "_") // as a cloud's READ_ONLY_MANY is
	if isOfOtherAPI || slices.Contains(values, written) {
		return nil
	}
	return spelling.Closest(text.Shorten(written), values, spelling.Careful)
}

// valueKey is a key of a chart's values, with a key above it. That is empty where any will do.
type valueKey struct{ owner, key string }

var (
	accessModes = Choice{Module: "core/v1", Type: "PersistentVolumeClaimSpec", Field: "accessModes"}
	pullPolicy  = Choice{Module: "core/v1", Type: "Container", Field: "imagePullPolicy"}
	pathType    = Choice{Module: "networking/v1", Type: "HTTPIngressPath", Field: "pathType"}
)

var customaryChoices = map[valueKey]Choice{
	{"image", "pullPolicy"}:              pullPolicy,
	{"service", "type"}:                  {Module: "core/v1", Type: "ServiceSpec", Field: "type"},
	{"service", "externalTrafficPolicy"}: {Module: "core/v1", Type: "ServiceSpec", Field: "externalTrafficPolicy"},
	{"tolerations", "operator"}:          {Module: "core/v1", Type: "Toleration", Field: "operator"},
	{"tolerations", "effect"}:            {Module: "core/v1", Type: "Toleration", Field: "effect"},
	{"matchExpressions", "operator"}:     {Module: "core/v1", Type: "NodeSelectorRequirement", Field: "operator"},
	{"", "volumeMode"}:                   {Module: "core/v1", Type: "PersistentVolumeClaimSpec", Field: "volumeMode"},
	{"", "accessMode"}:                   accessModes,
	{"", "accessModes"}:                  accessModes,
	{"ingress", "pathType"}:              pathType,
	{"paths", "pathType"}:                pathType,
}

var (
	volumeKeys = []string{"persistence", "persistentVolume"}
	measures   = []string{"cpu", "memory", "storage", "ephemeral-storage"}
)

// valuePlace is the key of an object in a chart's values, and the one above that. Charts with several Services or volumes put a name between.
type valuePlace struct{ section, owner string }

type valueVisit struct {
	value any
	valuePlace
}

// addPassedOn goes through the value at a place, once however many charts are given it.
func (c *HelmCall) addPassedOn(value eval.View, at valuePlace, walked map[valueVisit]bool, depth int) {
	for arm := range value.Arms() {
		visit := valueVisit{arm.Identity(), at}
		if isScalar := arm.Kind() != eval.Object && arm.Kind() != eval.List; isScalar || walked[visit] || depth > cst.MaxDepth {
			continue
		}
		walked[visit] = true
		items, _ := arm.Items()
		for _, item := range items {
			c.addPassedOn(item, at, walked, depth+1)
		}
		for _, field := range arm.Fields().All {
			c.addField(field, at, walked, depth)
		}
	}
}

func (c *HelmCall) addField(field eval.Field, at valuePlace, walked map[valueVisit]bool, depth int) {
	c.addIfCustomary(at, field)
	c.addPassedOn(field.Value, valuePlace{at.owner, field.Key}, walked, depth+1)
}

// passedOnFromFile leaves out each section of a file of values that others may set again.
func (f *finder) passedOnFromFile(chart *Chart, file eval.Fields, others Values) {
	call := &HelmCall{Caller: chart.send.asCaller()}
	for _, section := range file.All {
		if !others.MayBeOverridden([]string{section.Key}) {
			call.addField(section, valuePlace{}, f.valuesWalked, 0)
		}
	}
	f.HelmCalls = append(f.HelmCalls, call)
}

// customaryChoice finds the field with an enum that a key stands for, under any of some owners.
func customaryChoice(key string, owners ...string) (Choice, bool) {
	for _, owner := range append(owners, "") {
		if choice, isOne := customaryChoices[valueKey{owner, key}]; isOne {
			return choice, true
		}
	}
	return Choice{}, false
}

// ChoiceNamed finds such a field by Kubernetes' own name for it, as an operator's CRD repeats that.
func ChoiceNamed(field, owner string) (Choice, bool) {
	if field == pullPolicy.Field { // no custom of charts: GitLab's runner has that key, with values of its own
		return pullPolicy, true
	}
	choice, isOne := customaryChoice(field, owner)
	return choice, isOne && choice.Field == field
}

// ChoiceAt finds such a field for a part of a chart's values, or of a custom resource.
func ChoiceAt(part *Part) (Choice, bool) {
	keys := part.Keys()
	if part.Kind.BuiltIn() || len(keys) == 0 {
		return Choice{}, false
	}
	if part.Kind.Origin != index.FromChart {
		return ChoiceNamed(part.Key, part.Parent.Key)
	}
	const owners = 2
	last := len(keys) - 1
	return customaryChoice(keys[last], slices.Clone(keys[max(0, last-owners):last])...)
}

func (c *HelmCall) addIfCustomary(at valuePlace, field eval.Field) {
	choice, isChoice := customaryChoice(field.Key, at.owner, at.section)
	isOfVolume := slices.Contains(volumeKeys, at.owner) || slices.Contains(volumeKeys, at.section)
	switch {
	case isChoice:
		c.addChoices(choice, field)
	case isOfVolume && field.Key == "size":
		c.addAmounts("storage", field)
	case field.Key == "annotations" || strings.HasSuffix(field.Key, "Annotations"):
		for arm := range field.Value.Arms() {
			c.addAnnotations(arm.Fields())
		}
	case holdsAmounts(at.owner, field.Key):
		for arm := range field.Value.Arms() {
			for _, measure := range arm.Fields().All {
				c.addAmounts(measure.Key, measure)
			}
		}
	}
}

func holdsAmounts(owner, key string) bool {
	isOfResources := owner == "resources" || strings.HasSuffix(owner, "Resources")
	return isOfResources && (key == "limits" || key == "requests")
}

// IsAmount reports whether a part stands where Kubernetes has a container's or a claim's quantities.
func (p *Part) IsAmount() bool {
	list := p.Parent
	return list != nil && list.Parent != nil && holdsAmounts(list.Parent.Key, list.Key) && slices.Contains(measures, p.Key)
}

func (c *HelmCall) addAmounts(measure string, field eval.Field) {
	if !slices.Contains(measures, measure) || c.Caller.send.setsAny("resources", "limits", "requests", measure) {
		return
	}
	for _, given := range c.texts(field) {
		c.Amounts = append(c.Amounts, Amount{given, measure})
	}
}

func (c *HelmCall) addAnnotations(all eval.Fields) {
	if c.Caller.send.setsAny("annotations") {
		return
	}
	for _, field := range all.All {
		if field.KeyNode != nil && field.Value.Kind() != eval.Null && strings.Contains(field.Key, "/") {
			c.Annotations = append(c.Annotations, Annotation{field, all})
		}
	}
}

func (c *HelmCall) addChoices(choice Choice, field eval.Field) {
	if c.Caller.send.setsAny(choice.Field) {
		return
	}
	for _, value := range OneOrMany(field.Value) {
		for _, given := range c.texts(eval.Field{Value: value, Entry: field.Entry}) {
			choice.HelmText = given
			c.Choices = append(c.Choices, choice)
		}
	}
}

// setsAny reports whether a transformation is seen to set a chart's values, or a field of its objects under one of some keys.
func (s *send) setsAny(keys ...string) bool {
	isMeant := func(key string) bool { return key == "values" || slices.Contains(keys, key) }
	isOfKeys := func(c change) bool { return slices.ContainsFunc(c.path, isMeant) }
	return slices.ContainsFunc(s.transformers, func(t *transformer) bool { return slices.ContainsFunc(t.changes, isOfKeys) })
}
