package kustomization

import (
	"maps"
	"strings"

	"pulumi-k8s-ls/index"
)

// Form has the keys of a kustomization and their types, as of kustomize 5.8, which refuses any other.
var Form = object(
	fields(text, "apiVersion kind namespace namePrefix nameSuffix"),
	fields(listOf(text), "resources bases components crds configurations buildMetadata patchesStrategicMerge generators transformers validators"),
	fields(mapOf(text), "commonLabels commonAnnotations openapi"),
	fields(anything, "metadata sortOptions vars helmCharts helmGlobals helmChartInflationGenerator"),
	fields(listOf(labelsForm), "labels"),
	fields(listOf(object(fields(text, "name newName newTag tagSuffix digest"))), "images imageTags"),
	fields(listOf(object(fields(text, "name"), fields(integer, "count"))), "replicas"),
	fields(listOf(patchForm), "patches patchesJson6902"),
	fields(listOf(replacementForm), "replacements"),
	fields(listOf(generatorForm), "configMapGenerator"),
	fields(listOf(object(generatorForm.Fields, fields(text, "type"))), "secretGenerator"),
	fields(optionsForm, "generatorOptions"),
)

var (
	anything = &index.Schema{}
	text     = &index.Schema{Type: index.String}
	integer  = &index.Schema{Type: index.Integer}
	flag     = &index.Schema{Type: index.Boolean}

	identity     = fields(text, "group version kind name namespace")
	selectorForm = object(identity, fields(text, "labelSelector annotationSelector"))
	patchForm    = object(fields(text, "path patch"), fields(selectorForm, "target"), fields(anything, "options"))
	labelsForm   = object(fields(mapOf(text), "pairs"), fields(flag, "includeSelectors includeTemplates"), fields(anything, "fields"))

	optionsForm   = object(fields(mapOf(text), "labels annotations"), fields(flag, "disableNameSuffixHash immutable"))
	generatorForm = object(fields(text, "name namespace behavior env"), fields(listOf(text), "literals files envs"), fields(optionsForm, "options"))

	sourceForm = object(identity, fields(text, "fieldPath"), fields(anything, "options"))
	targetForm = object(
		fields(selectorForm, "select"), fields(listOf(selectorForm), "reject"), fields(listOf(text), "fieldPaths"), fields(anything, "options"),
	)
	replacementForm = object(fields(text, "path sourceValue"), fields(sourceForm, "source"), fields(listOf(targetForm), "targets"))
)

func listOf(item *index.Schema) *index.Schema { return &index.Schema{Type: index.Array, Items: item} }

func mapOf(value *index.Schema) *index.Schema {
	return &index.Schema{Type: index.Object, Values: value}
}

func fields(form *index.Schema, names string) map[string]*index.Schema {
	all := map[string]*index.Schema{}
	for name := range strings.FieldsSeq(names) {
		all[name] = form
	}
	return all
}

func object(groups ...map[string]*index.Schema) *index.Schema {
	form := &index.Schema{Type: index.Object, Fields: map[string]*index.Schema{}}
	for _, group := range groups {
		maps.Copy(form.Fields, group)
	}
	return form
}

// FormOfKey ignores case, as kustomize does. It is nil for a key that an object does not have.
func FormOfKey(owner *index.Schema, written string) *index.Schema {
	for name, form := range owner.Fields {
		if strings.EqualFold(name, written) {
			return form
		}
	}
	return owner.Values
}
