package resource

import (
	"regexp"
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
)

// This file tells from a source's text, without parsing it, what there is no need to look for in it.

func containsAny(source string, markers ...string) bool {
	return slices.ContainsFunc(markers, func(marker string) bool { return strings.Contains(source, marker) })
}

// MayReachPulumi reports whether a source may hand anything to the Kubernetes provider without the help of another.
func MayReachPulumi(source string) bool {
	if containsAny(source, "pulumi_kubernetes", "@pulumi/kubernetes", `"`+index.TokenPrefix, "'"+index.TokenPrefix, "`"+index.TokenPrefix) {
		return true
	}
	// Other packages take manifests and transformations too, and pass them on.
	return strings.Contains(source, "pulumi") && (containsAny(source, "apiVersion", "api_version") || mayGiveTransformations(source))
}

var (
	transformationsName = regexp.MustCompile(`transform(?:ation)?s["']?\s*[:=,.?!+|})\]\n]`)
	registrations       = []string{"registerStackTransform", "registerResourceTransform", "register_stack_transform", "register_resource_transform"}
)

// mayGiveTransformations passes over the word in prose, since every file that imports this one is run for it.
func mayGiveTransformations(source string) bool {
	return containsAny(source, registrations...) || transformationsName.MatchString(source)
}

var transformationsKey = regexp.MustCompile(`transform(?:ation)?s["']?\s*[:=,}]`)

// MayStandFree reports whether a source may have a site or an ignore comment, even if nothing of it reaches Pulumi.
func MayStandFree(source string) bool {
	if containsAny(source, "apiVersion", "api_version", "pulumi-k8s-ls:") {
		return true
	}
	return strings.Contains(source, "kind") && transformationsKey.MatchString(source)
}

// MayInstall reports whether a source holds the address of an operator's maker, or builds a kustomization, which may.
func MayInstall(source string) bool {
	return index.MayNameAMaker(source) || strings.Contains(source, "kustomize")
}

// MayLoad reports whether a source may name a file, a URL or a chart for the SDK to load.
func MayLoad(source string) bool {
	return containsAny(source, "ConfigFile", "ConfigGroup", "kustomize", "helm")
}
