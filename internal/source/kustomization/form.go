package kustomization

import (
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
)

// Form has the keys of a kustomization and their types, as of kustomize 5.8, which refuses any other.
var Form = object(
	key{"apiVersion", oneOf("kustomize.config.k8s.io/v1beta1", "kustomize.config.k8s.io/v1alpha1"), "A Kustomization has v1beta1, and a Component v1alpha1."},
	key{"kind", oneOf("Kustomization", "Component"), "A Component changes the objects of the kustomization that lists it."},
	key{"metadata", anything, "A name and annotations for the kustomization itself. No object gets them."},

	key{"resources", listOf(plain), "The files of manifests, the folders of other kustomizations and the URLs that give the objects."},
	key{"components", listOf(plain), "Folders of Components, which are applied in this order, after the resources."},
	key{"configMapGenerator", listOf(object(generatorKeys...)), "ConfigMaps to make from files and literals. Each name gains a hash of the contents."},
	key{"secretGenerator", listOf(secretForm), "Secrets to make from files and literals. Each name gains a hash of the contents."},
	key{"generatorOptions", optionsForm, "Options for all ConfigMaps and Secrets that are generated here."},
	key{"helmCharts", anything, "Charts whose objects are added. The build must have Helm switched on."},
	key{"helmGlobals", anything, "The folders that all of helmCharts share."},

	key{"namespace", plain, "Puts every object that has a namespace into this one."},
	key{"namePrefix", plain, "Goes before every object's name, and before the references to it."},
	key{"nameSuffix", plain, "Goes after every object's name, and after the references to it."},
	key{"labels", listOf(labelsForm), "Labels for every object, and for templates and selectors if an entry says so."},
	key{"commonAnnotations", mapOf(plain), "Annotations for every object and pod template."},
	key{"images", listOf(imageForm), "Other names, tags or digests for the containers' images."},
	key{"replicas", listOf(replicasForm), "Other numbers of replicas for workloads."},
	key{"patches", listOf(patchForm), "Strategic merge patches and JSON patches, which are applied in this order."},
	key{"replacements", listOf(replacementForm), "Copies of one object's field into the fields of others."},

	key{"generators", listOf(plain), "Plugins that make objects, each as a path or written out."},
	key{"transformers", listOf(plain), "Plugins that change the objects, each as a path or written out."},
	key{"validators", listOf(plain), "Plugins that check the result, each as a path or written out."},
	key{"configurations", listOf(plain), "Files that tell the built-in transformers of more fields."},
	key{"crds", listOf(plain), "Files of OpenAPI definitions that show where custom kinds name other objects. They add no object."},
	key{"openapi", mapOf(plain), "The schema by which patches merge lists, under path or version."},
	key{"buildMetadata", listOf(oneOf("managedByLabel", "originAnnotations", "transformerAnnotations")), "Marks that record on each object how it was built."},
	key{"sortOptions", anything, "The order of the objects in the result."},

	retired("bases", listOf(plain), "resources"),
	retired("commonLabels", mapOf(plain), "labels with includeSelectors"),
	retired("helmChartInflationGenerator", anything, "helmCharts"),
	retired("imageTags", listOf(imageForm), "images"),
	retired("patchesJson6902", listOf(patchForm), "patches"),
	retired("patchesStrategicMerge", listOf(plain), "patches"),
	retired("vars", anything, "replacements"),
)

var (
	anything = &index.Schema{}
	plain    = &index.Schema{Type: index.String}
	integer  = &index.Schema{Type: index.Integer}
	flag     = &index.Schema{Type: index.Boolean}

	labelsForm = object(
		key{"pairs", mapOf(plain), "The labels."},
		key{"includeSelectors", flag, "Also adds them to selectors and templates. The selector of a workload that runs cannot change."},
		key{"includeTemplates", flag, "Also adds them to pod templates."},
		key{"fields", anything, "Further places that get them."},
	)
	imageForm = object(
		key{"name", plain, "The image as the manifests have it, without its tag."},
		key{"newName", plain, "Takes the name's place."},
		key{"newTag", plain, "Takes the tag's place."},
		key{"tagSuffix", plain, "Goes after the tag."},
		key{"digest", plain, "Pins the image, as sha256:…"},
	)
	replicasForm = object(key{"name", plain, "The workload's name."}, key{"count", integer, "Its number of replicas."})

	optionsForm = object(
		key{"labels", mapOf(plain), "Labels for what is generated."},
		key{"annotations", mapOf(plain), "Annotations for what is generated."},
		key{"disableNameSuffixHash", flag, "Leaves the hash off the name, so that new contents restart no pod."},
		key{"immutable", flag, "Has the cluster refuse changes to the contents."},
	)
	generatorKeys = []key{
		{"name", plain, "The object's name, before its hash."},
		{"namespace", plain, "The object's namespace."},
		{"behavior", oneOf("create", "merge", "replace"), "What to do where a base has an object of this name. The default, create, refuses that."},
		{"literals", listOf(plain), "Entries, each as KEY=value."},
		{"files", listOf(plain), "Files that each become an entry, under the file's name or as KEY=path."},
		{"envs", listOf(plain), "Files whose lines are entries, each as KEY=value."},
		{"options", optionsForm, "Options for this object, on top of generatorOptions."},
		retired("env", plain, "envs"),
	}
	secretForm = object(slices.Concat(generatorKeys, []key{{"type", plain, "The Secret's type. The default is Opaque."}})...)

	identityKeys = []key{
		{"group", plain, "The API group, without a version."},
		{"version", plain, "The API version, without a group."},
		{"kind", plain, "The kind."},
		{"name", plain, "The object's name."},
		{"namespace", plain, "The object's namespace."},
	}
	selectorForm = object(slices.Concat(identityKeys, []key{
		{"labelSelector", plain, "Labels that the objects must have, as in app=web,tier!=edge."},
		{"annotationSelector", plain, "Annotations that the objects must have, written like labelSelector."},
	})...)
	patchForm = object(
		key{"path", plain, "The file that holds the patch."},
		key{"patch", plain, "The patch itself."},
		key{"target", selectorForm, "The objects to patch. Without it, a strategic merge patch goes to the object that it names."},
		key{"options", anything, "With allowNameChange or allowKindChange, the patch may change those too."},
	)

	pieceOptions = key{"options", anything, "With delimiter and index, one piece of the field is meant. With create, a target's field is added if it is missing."}
	sourceForm   = object(slices.Concat(identityKeys, []key{
		{"fieldPath", plain, "The field to copy, with dots between its keys. The default is metadata.name."}, pieceOptions,
	})...)
	targetForm = object(
		key{"select", selectorForm, "The objects to write to."},
		key{"reject", listOf(selectorForm), "Objects to leave out of those."},
		key{"fieldPaths", listOf(plain), "The fields to write, with dots between their keys."},
		pieceOptions,
	)
	replacementForm = object(
		key{"path", plain, "A file that holds replacements."},
		key{"source", sourceForm, "The one object, and its field, to copy from."},
		key{"sourceValue", plain, "A value to write, in the place of a source."},
		key{"targets", listOf(targetForm), "Where the value goes."},
	)
)

type key struct {
	name        string
	form        *index.Schema
	description string
}

func retired(name string, form *index.Schema, successor string) key {
	return key{name, form, "Deprecated: use " + successor + "."}
}

func oneOf(values ...string) *index.Schema { return &index.Schema{Type: index.String, Enum: values} }

func listOf(item *index.Schema) *index.Schema { return &index.Schema{Type: index.Array, Items: item} }

func mapOf(value *index.Schema) *index.Schema {
	return &index.Schema{Type: index.Object, Values: value}
}

func object(keys ...key) *index.Schema {
	form := &index.Schema{Type: index.Object, Fields: map[string]*index.Schema{}}
	for _, one := range keys {
		described := *one.form
		described.Description = one.description
		form.Fields[one.name] = &described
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
