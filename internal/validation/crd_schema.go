package validation

import (
	"runtime"
	"sync"
	"weak"

	apiextensions "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apimachinery/pkg/util/json"
	celconfig "k8s.io/apiserver/pkg/apis/cel"

	"pulumi-k8s-ls/index"
)

// compiled is a custom kind's schema in the form that Kubernetes' validators take.
type compiled struct {
	schema *structural.Structural
	// rules is nil if the kind has none.
	rules *cel.Validator
}

// compiledSchemas lets go of each entry when its CRD has been replaced.
var compiledSchemas sync.Map

func compile(schema *index.Schema) compiled {
	key := weak.Make(schema)
	known, isKnown := compiledSchemas.Load(key)
	if !isKnown {
		root := structuralOf(schema)
		known, isKnown = compiledSchemas.LoadOrStore(key, compiled{root, cel.NewValidator(root, true, celconfig.PerCallLimit)})
		if !isKnown {
			runtime.AddCleanup(schema, func(key weak.Pointer[index.Schema]) { compiledSchemas.Delete(key) }, key)
		}
	}
	result, _ := known.(compiled)
	return result
}

// brokenRule is the reason that every rule is given, so that its verdict can be told from a failure to reach one.
const brokenRule = apiextensions.FieldValueForbidden

func structuralOf(schema *index.Schema) *structural.Structural {
	if schema == nil {
		return nil
	}
	node := &structural.Structural{Items: structuralOf(schema.Items), ValueValidation: &structural.ValueValidation{Required: schema.Required}}
	node.XIntOrString = schema.Type == index.IntOrString
	node.XPreserveUnknownFields = schema.Open || schema.Type == index.Any
	if !node.XIntOrString {
		node.Type = string(schema.Type)
	}
	if schema.Default != "" {
		_ = json.Unmarshal([]byte(schema.Default), &node.Default.Object) // one that cannot be read is none
	}
	if schema.Values != nil {
		node.AdditionalProperties = &structural.StructuralOrBool{Structural: structuralOf(schema.Values), Bool: true}
	}
	for name, field := range schema.Fields {
		if node.Properties == nil {
			node.Properties = map[string]structural.Structural{}
		}
		if isMetadata := field.ShortName() == "ObjectMeta"; isMetadata { // the validators supply the rest of it
			field = &index.Schema{Type: index.Object, Fields: map[string]*index.Schema{"name": field.Field("name")}}
		}
		node.Properties[name] = *structuralOf(field)
	}
	if schema.Limits != nil {
		addLimits(node, schema.Limits)
	}
	return node
}

func addLimits(node *structural.Structural, limits *index.Limits) {
	node.Nullable, node.ValueValidation.Format = limits.Nullable, limits.Format
	if limits.ListType != "" && node.Items != nil {
		node.XListType, node.XListMapKeys = &limits.ListType, limits.ListKeys
	}
	for _, rule := range limits.Rules {
		node.XValidations = append(node.XValidations, apiextensions.ValidationRule{
			Rule: rule.Rule, Message: rule.Message, MessageExpression: rule.MessageExpression, FieldPath: rule.FieldPath, Reason: new(brokenRule),
		})
	}
}
