// Package apidocs finds descriptions of built-in kinds and fields in the linked Kubernetes modules,
// so that the index need not hold other projects' prose.
package apidocs

import (
	"maps"
	"reflect"
	"strings"
	"sync"

	apiextensions "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apiextensionsdocs "k8s.io/apiextensions-apiserver/pkg/generated/openapi"
	"k8s.io/client-go/kubernetes/scheme"
	apiregistration "k8s.io/kube-aggregator/pkg/apis/apiregistration/v1"
	apiregistrationdocs "k8s.io/kube-aggregator/pkg/generated/openapi"
	"k8s.io/kube-openapi/pkg/common"
	"k8s.io/kube-openapi/pkg/validation/spec"

	"pulumi-k8s-ls/index"
)

// GoTypes maps every pair of the linked modules to its Go type.
var GoTypes = sync.OnceValue(func() map[index.Pair]reflect.Type {
	types := map[index.Pair]reflect.Type{
		{APIVersion: "apiextensions.k8s.io/v1", Kind: "CustomResourceDefinition"}: reflect.TypeFor[apiextensions.CustomResourceDefinition](),
		{APIVersion: "apiextensions.k8s.io/v1", Kind: "ConversionReview"}:         reflect.TypeFor[apiextensions.ConversionReview](),
		{APIVersion: "apiregistration.k8s.io/v1", Kind: "APIService"}:             reflect.TypeFor[apiregistration.APIService](),
	}
	for name, goType := range scheme.Scheme.AllKnownTypes() {
		if index.IsVersion(name.Version) {
			types[index.Pair{APIVersion: name.GroupVersion().String(), Kind: name.Kind}] = goType
		}
	}
	return types
})

// Describe returns the description of a kind, or of the field at a path below it. A kind that the modules
// no longer have borrows its replacement's. Lists and maps take no step in the path.
func Describe(kind *index.Kind, path ...string) string {
	if !kind.BuiltIn() {
		if len(path) == 0 || path[0] != "metadata" {
			return ""
		}
		return describe(GoTypes()[index.Pair{APIVersion: "v1", Kind: "ConfigMap"}], path)
	}
	if text := describe(GoTypes()[kind.Pair], path); text != "" || kind.Replacement.Kind != kind.Kind {
		return text
	}
	return describe(GoTypes()[kind.Replacement], path)
}

func describe(owner reflect.Type, path []string) string {
	if owner == nil {
		return ""
	}
	if len(path) == 0 {
		return docs(owner)[""]
	}
	for _, field := range Fields(owner) {
		if field.Key != path[0] {
			continue
		}
		inner := field.Type
		for inner.Kind() == reflect.Pointer || inner.Kind() == reflect.Slice || inner.Kind() == reflect.Map {
			inner = inner.Elem()
		}
		if text := docs(field.Owner)[field.Key]; text != "" && len(path) == 1 {
			return text
		}
		return describe(inner, path[1:])
	}
	return ""
}

// Field is a struct field as JSON sees it.
type Field struct {
	reflect.StructField
	Key string
	// Owner declares the field. It differs from the struct that was asked for when it is inlined there.
	Owner reflect.Type
}

// Fields lists the JSON fields of a struct, with those of the structs that it inlines.
func Fields(owner reflect.Type) []Field {
	if owner.Kind() != reflect.Struct {
		return nil
	}
	var fields []Field
	for field := range owner.Fields() {
		key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		switch {
		case key == "" && field.Anonymous:
			fields = append(fields, Fields(field.Type)...)
		case key != "" && key != "-":
			fields = append(fields, Field{field, key, owner})
		}
	}
	return fields
}

// docs maps a type's JSON keys to their descriptions, and "" to its own.
func docs(goType reflect.Type) map[string]string {
	switch value := reflect.New(goType).Interface().(type) {
	case interface{ SwaggerDoc() map[string]string }:
		return value.SwaggerDoc()
	case interface{ OpenAPIModelName() string }:
		schema := extensionModels()[value.OpenAPIModelName()].Schema
		texts := map[string]string{"": schema.Description}
		for key, property := range schema.Properties {
			texts[key] = property.Description
		}
		return texts
	}
	return nil
}

// extensionModels covers the two groups whose types have no SwaggerDoc method.
var extensionModels = sync.OnceValue(func() map[string]common.OpenAPIDefinition {
	noRef := func(string) spec.Ref { return spec.Ref{} }
	models := apiextensionsdocs.GetOpenAPIDefinitions(noRef)
	maps.Copy(models, apiregistrationdocs.GetOpenAPIDefinitions(noRef))
	return models
})
