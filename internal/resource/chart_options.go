package resource

import (
	"cmp"
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/source/document"
)

// This file reads what a call asks of its chart.

// fetchOption is in the call's body, or for the older Chart in its fetchOpts.
func fetchOption(body eval.Fields, key string) eval.View {
	return cmp.Or(fieldOf(body, key), fieldOf(fieldOf(body, "fetchOpts").Fields(), key))
}

// mayReuseValues reports whether an upgrade may keep the values of the release before it.
func (c *Chart) mayReuseValues() bool {
	reuse := fieldOf(c.body, "reuseValues")
	return !isNothing(reuse) && reuse.Only().Written() != "false"
}

// MaySkipCRDs reports whether the cluster may get its CRDs from elsewhere.
func (c *Chart) MaySkipCRDs() bool {
	skip := c.body.Get("skipCrds", "skip_crds", "skipCRDRendering", "skip_crd_rendering").Value
	return c.maySwitchCRDsOff() || !isNothing(skip) && skip.Only().Written() != "false"
}

// crdSwitches are the values by which charts are told whether to install their CRDs.
var crdSwitches = [][]string{{"installCRDs"}, {"crds", "enabled"}, {"crds", "install"}, {"crds", "create"}}

// maySwitchCRDsOff reports whether some switch is set, and none is on wherever it is set.
func (c *Chart) maySwitchCRDsOff() (isSet bool) {
	settings := make([][]string, len(crdSwitches))
	for _, source := range c.valueFiles {
		values, _ := document.Parse([]byte(source)) // one that is broken sets nothing
		for i, keys := range crdSwitches {
			if node := document.Member(values, keys...); node != nil {
				settings[i] = append(settings[i], node.Value)
			}
		}
	}
	mayBeOff := func(written string) bool { return !strings.EqualFold(written, "true") }
	for i, keys := range crdSwitches {
		if value := fieldOf(c.body, "values").Fields().At(keys[0], keys[1:]...); value.Exists() {
			settings[i] = append(settings[i], value.Only().Written())
		}
		if settings[i] != nil && !slices.ContainsFunc(settings[i], mayBeOff) {
			return false
		}
		isSet = isSet || settings[i] != nil
	}
	return isSet
}

// MayRevive reports whether the value that serves a dropped version again is set, or may be.
func (c *Chart) MayRevive(revival *index.Revival) bool {
	if revival == nil {
		return false
	}
	value := fieldOf(c.body, "values")
	for key := range strings.SplitSeq(revival.Value, ".") {
		fields := value.Fields()
		if inner := fields.Get(key).Value; inner.Exists() {
			value = inner
			continue
		}
		mayHaveMore := value.Exists() && fields.MayHaveMore()
		return mayHaveMore || fieldOf(c.body, "valueYamlFiles").Exists()
	}
	return value.Only().Kind() != eval.Bool || value.Only().Written() == "true"
}
