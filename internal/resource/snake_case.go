package resource

import (
	"regexp"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/spelling"
)

// plainWords is a name that has just one spelling in snake_case, since it has no acronym, digit or mark.
var plainWords = regexp.MustCompile(`^[a-z]+([A-Z][a-z]{2,})*$`)

// FieldCalled is the schema's spelling of a key that may be in snake_case. Any other key stays as it is.
func FieldCalled(schema *index.Schema, key string) string {
	if schema == nil || schema.Fields[key] != nil || !strings.Contains(key, "_") {
		return key
	}
	if camel := spelling.CamelCase(key); schema.Fields[camel] != nil {
		return camel
	}
	for name := range schema.Fields {
		if spelling.SameLetters(key, name) && !plainWords.MatchString(name) {
			return name
		}
	}
	return key
}
