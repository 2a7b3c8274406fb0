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
	if schema == nil || schema.Fields[key] != nil {
		return key
	}
	if !strings.Contains(key, "_") {
		return oneWordCalled(schema, key)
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

// oneWordCalled finds a field such as TTL or Region, whose name in snake_case only loses its capitals.
func oneWordCalled(schema *index.Schema, key string) string {
	if key == "" || len(schema.Fields) == 0 || key != strings.ToLower(key) {
		return key
	}
	for _, name := range []string{strings.ToUpper(key), strings.ToUpper(key[:1]) + key[1:]} {
		if schema.Fields[name] != nil {
			return name
		}
	}
	return key
}
