package kustomization

import (
	"slices"
	"strings"
)

// Keys are those at the top of a kustomization, as of kustomize 5.8. It refuses any other.
var Keys = []string{
	"apiVersion", "kind", "metadata", "resources", "bases", "components", "crds", "openapi", "configurations", "buildMetadata", "sortOptions",
	"namespace", "namePrefix", "nameSuffix", "labels", "commonLabels", "commonAnnotations", "images", "imageTags", "replicas",
	"patches", "patchesStrategicMerge", "patchesJson6902", "replacements", "vars", "generators", "transformers", "validators",
	"configMapGenerator", "secretGenerator", "generatorOptions", "helmCharts", "helmGlobals", "helmChartInflationGenerator",
}

// IsKey ignores case, as kustomize does.
func IsKey(written string) bool {
	return slices.ContainsFunc(Keys, func(key string) bool { return strings.EqualFold(key, written) })
}
