package migrate

import (
	"strings"

	"pulumi-k8s-ls/index"
)

// Advice says what took the place of an API that has no later version.
func Advice(kind *index.Kind) string {
	switch name := strings.TrimSuffix(kind.Kind, "List"); {
	case name == "PodSecurityPolicy":
		return "Pod Security Admission, set by labels on a namespace, took its place"
	case name == "PodPreset", name == "InitializerConfiguration":
		return "mutating admission webhooks took its place"
	case name == "AuditSink":
		return "the API server's audit webhook took its place"
	case kind.Group() == "resource.k8s.io" && kind.Replacement.Kind == "":
		return "DeviceClass and ResourceSlice took the place of that model"
	case kind.Replacement.Kind != "" && kind.Replacement.Kind != kind.Kind:
		return kind.Replacement.String() + " took its place"
	}
	return ""
}
