package resource

import (
	"slices"

	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/syntax/cst"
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

// valueKey is a key of a chart's values, with the key above it. That is empty where any will do.
type valueKey struct{ owner, key string }

var (
	accessModes = Choice{Module: "core/v1", Type: "PersistentVolumeClaimSpec", Field: "accessModes"}
	pathType    = Choice{Module: "networking/v1", Type: "HTTPIngressPath", Field: "pathType"}
)

var customaryChoices = map[valueKey]Choice{
	{"image", "pullPolicy"}:              {Module: "core/v1", Type: "Container", Field: "imagePullPolicy"},
	{"service", "type"}:                  {Module: "core/v1", Type: "ServiceSpec", Field: "type"},
	{"service", "externalTrafficPolicy"}: {Module: "core/v1", Type: "ServiceSpec", Field: "externalTrafficPolicy"},
	{"tolerations", "operator"}:          {Module: "core/v1", Type: "Toleration", Field: "operator"},
	{"tolerations", "effect"}:            {Module: "core/v1", Type: "Toleration", Field: "effect"},
	{"", "accessMode"}:                   accessModes,
	{"", "accessModes"}:                  accessModes,
	{"ingress", "pathType"}:              pathType,
	{"paths", "pathType"}:                pathType,
}

var (
	volumeSizes = []valueKey{{"persistence", "size"}, {"persistentVolume", "size"}}
	measures    = []string{"cpu", "memory", "storage", "ephemeral-storage"}
)

type valueVisit struct {
	value any
	key   string
}

// addPassedOn goes through the value under a key, once however many charts are given it.
func (c *HelmCall) addPassedOn(value eval.View, key string, walked map[valueVisit]bool, depth int) {
	for arm := range value.Arms() {
		visit := valueVisit{arm.Identity(), key}
		if isScalar := arm.Kind() != eval.Object && arm.Kind() != eval.List; isScalar || walked[visit] || depth > cst.MaxDepth {
			continue
		}
		walked[visit] = true
		items, _ := arm.Items()
		for _, item := range items {
			c.addPassedOn(item, key, walked, depth+1)
		}
		for _, field := range arm.Fields().All {
			c.addIfCustomary(key, field)
			c.addPassedOn(field.Value, field.Key, walked, depth+1)
		}
	}
}

func (c *HelmCall) addIfCustomary(owner string, field eval.Field) {
	choice, isChoice := customaryChoices[valueKey{owner, field.Key}]
	if !isChoice {
		choice, isChoice = customaryChoices[valueKey{"", field.Key}]
	}
	switch {
	case isChoice:
		c.addChoices(choice, field)
	case slices.Contains(volumeSizes, valueKey{owner, field.Key}):
		c.addAmounts("storage", field)
	case owner == "resources" && (field.Key == "limits" || field.Key == "requests"):
		for arm := range field.Value.Arms() {
			for _, measure := range arm.Fields().All {
				c.addAmounts(measure.Key, measure)
			}
		}
	}
}

func (c *HelmCall) addAmounts(measure string, field eval.Field) {
	if !slices.Contains(measures, measure) || c.Caller.send.setsAny("resources", "limits", "requests", measure) {
		return
	}
	for _, given := range c.sureTexts(field) {
		c.Amounts = append(c.Amounts, Amount{given, measure})
	}
}

func (c *HelmCall) addChoices(choice Choice, field eval.Field) {
	if c.Caller.send.setsAny(choice.Field) {
		return
	}
	for _, value := range OneOrMany(field.Value) {
		for _, given := range c.sureTexts(eval.Field{Value: value, Entry: field.Entry}) {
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
