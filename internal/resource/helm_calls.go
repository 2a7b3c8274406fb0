package resource

import (
	"slices"

	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/syntax/cst"
)

// This file finds what can be judged of a call that installs a chart, whether or not the chart is at hand.

// HelmCall is such a call. It lists only the texts that are known in whole or in part, and that reach Helm as they are written.
type HelmCall struct {
	Caller     *Resource
	Names      []ReleaseName
	Namespaces []HelmText
	Amounts    []Amount
}

// HelmText is one of those texts. It has an ellipsis for each piece that is not known.
type HelmText struct {
	Slot
	// FromStacks is nil for one that the program holds.
	FromStacks *StackValue
}

// ReleaseName is what Helm is told to call the installation of a chart.
type ReleaseName struct {
	HelmText
	// Prefix is what Pulumi puts before the text.
	Prefix string
	// IsOwn means that it comes from the resource's own name, and IsAutomatic that Pulumi adds a suffix to that.
	IsOwn, IsAutomatic bool
}

// Amount is a value that stands as a container's limits and requests do, which charts pass on to their pods.
type Amount struct {
	HelmText
	Key string
}

func (f *finder) helmCall(s *send) {
	class := s.classes[0]
	if !class.isOfHelm() || class.Module == "helm/v2" {
		return
	}
	call := &HelmCall{Caller: s.asCaller()}
	bodies, own := s.bodies(), s.name
	if len(bodies) > 1 { // one condition may choose both
		own = own.Only()
	}
	for _, body := range bodies {
		body = withoutConfig(body)
		if !s.mendsAmounts() {
			call.addAmounts(body.Get("values").Value, "", f.valuesWalked, 0)
		}
		if s.isItselfTransformed {
			continue
		}
		if !call.Caller.Options().Adopts {
			call.addNames(class, own, body)
		}
		call.Namespaces = append(call.Namespaces, call.sureTexts(body.Get("namespace"))...)
	}
	f.HelmCalls = append(f.HelmCalls, call)
}

// withoutConfig looks into `config`, as Python's older Chart calls its options.
func withoutConfig(body eval.Fields) eval.Fields {
	if config := body.Get("config").Value; config.Kind() == eval.Object {
		return config.Fields()
	}
	return body
}

// mendsAmounts reports whether a transformation is seen to set a chart's values or anything like a pod's resources.
func (s *send) mendsAmounts() bool {
	holdsAmounts := func(key string) bool {
		return slices.Contains([]string{"values", "resources", "limits", "requests"}, key)
	}
	setsAmounts := func(c change) bool { return slices.ContainsFunc(c.path, holdsAmounts) }
	return slices.ContainsFunc(s.transformers, func(t *transformer) bool { return slices.ContainsFunc(t.changes, setsAmounts) })
}

func (c *HelmCall) sureTexts(field eval.Field) (texts []HelmText) {
	add := func(value eval.View, origin *StackValue) {
		slot := SlotOf(value, field.Entry)
		if outline, isOne := value.Outline(); isOne {
			slot.Text, slot.Known = outline.String(), true
		}
		if slot.unlessPattern().Known && slot.Text != "" && !slot.Unsure {
			texts = append(texts, HelmText{slot, origin})
		}
	}
	for arm := range field.Value.Arms() {
		add(arm, nil)
		for _, found := range c.Caller.send.valuesInStacks(arm) {
			add(found.value, found)
		}
	}
	return texts
}

func (c *HelmCall) addNames(class Mention, own eval.View, body eval.Fields) {
	add := func(field eval.Field, like ReleaseName) {
		for _, given := range c.sureTexts(field) {
			like.HelmText = given
			c.Names = append(c.Names, like)
		}
	}
	switch given := body.Get("name"); {
	case class.Module == "helm/v3" && class.Name == "Chart":
		if prefix, isKnown := releasePrefixOf(body); isKnown {
			add(eval.Field{Value: own}, ReleaseName{Prefix: prefix, IsOwn: true})
		}
	case !isNothing(given.Value):
		add(given, ReleaseName{})
	case !body.Open && !body.Unsure:
		add(eval.Field{Value: own}, ReleaseName{IsOwn: true, IsAutomatic: class.Name == "Release"})
	}
}

// releasePrefixOf is what the older Chart puts before its own name.
func releasePrefixOf(body eval.Fields) (prefix string, isKnown bool) {
	given := fieldOf(body, "resourcePrefix")
	if isNothing(given) {
		return "", true
	}
	written, isKnown := given.Only().Text()
	return written + "-", isKnown && written != ""
}

type valueVisit struct {
	value any
	key   string
}

// addAmounts goes through the value under a key, once however many charts are given it.
func (c *HelmCall) addAmounts(value eval.View, key string, walked map[valueVisit]bool, depth int) {
	for arm := range value.Arms() {
		visit := valueVisit{arm.Identity(), key}
		if isScalar := arm.Kind() != eval.Object && arm.Kind() != eval.List; isScalar || walked[visit] || depth > cst.MaxDepth {
			continue
		}
		walked[visit] = true
		items, _ := arm.Items()
		for _, item := range items {
			c.addAmounts(item, "", walked, depth+1)
		}
		for _, field := range arm.Fields().All {
			if key == "resources" && (field.Key == "limits" || field.Key == "requests") {
				c.addMeasures(field.Value)
			} else {
				c.addAmounts(field.Value, field.Key, walked, depth+1)
			}
		}
	}
}

func (c *HelmCall) addMeasures(measures eval.View) {
	for arm := range measures.Arms() {
		for _, field := range arm.Fields().All {
			if !slices.Contains([]string{"cpu", "memory", "storage", "ephemeral-storage"}, field.Key) {
				continue
			}
			for _, given := range c.sureTexts(field) {
				c.Amounts = append(c.Amounts, Amount{given, field.Key})
			}
		}
	}
}
