package migrate

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"pulumi-k8s-ls/internal/edit"
	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/syntax"
)

func rewriteIngress(root object) {
	spec := root.child("spec")
	rewriteBackends(spec)
	spec.rename("backend", "defaultBackend")
	for _, rule := range spec.each("rules") {
		for _, path := range rule.child("http").each("paths") {
			path.isWhole = true // a patch replaces all the rules
			path.keep(path.consult("backend"), "pathType", edit.Str("ImplementationSpecific"))
			rewriteBackends(path)
		}
	}
}

func rewriteBackends(owner object) {
	for _, backend := range owner.arms("backend", owner.consult("backend").Value) {
		rewriteBackend(backend)
	}
}

func rewriteBackend(backend object) {
	name, port := backend.consult("serviceName"), backend.consult("servicePort")
	if !name.Exists() || !port.Exists() {
		if name.Exists() || port.Exists() {
			backend.unseen()
		}
		return
	}
	number := backend.nested("ServiceBackendPort", entry(portKey(backend, port), backend.codeFor(name, port)))
	service := backend.nested("IngressServiceBackend", entry("name", backend.code(name)), entry("port", number))
	backend.replace(name, "service", service)
	backend.remove(port)
}

const eitherPort = "check whether servicePort is a number (port.number) or a name (port.name)"

// portKey tells a port's number from its name.
func portKey(backend object, field eval.Field) string {
	port := field.Value.Only()
	// Another caller may give the other sort.
	isFallback := field.Entry.Is(syntax.Entry) && field.Entry.Value.Is(syntax.Or)
	if isFallback || isUpToCaller(field.Entry, port) {
		backend.leave(eitherPort)
	}
	if written := port.Literal(); !field.Entry.Holds(written) && backend.program.File.Language.SDK.Compiler != nil {
		backend.doubtIf(backend.program.HasOwnType(written, backend.resource()), hasOwnType) // it may allow both sorts
	}
	if port.Kind() == eval.Number {
		return "number"
	}
	if name, known := port.Text(); known {
		if _, err := strconv.Atoi(name); err == nil {
			backend.leave("a port's number cannot be a string")
		}
		return "name"
	}
	if joined := port.Literal(); joined.Is(syntax.Join) && slices.ContainsFunc(joined.Items, hasLetters) {
		return "name"
	}
	backend.leave(eitherPort)
	if field.Value.AnyArm(isName) {
		return "name"
	}
	return "number"
}

func isName(port eval.View) bool {
	written, known := port.Text()
	return known && strings.ContainsFunc(written, unicode.IsLetter)
}

func hasLetters(part *syntax.Node) bool {
	return part.Is(syntax.String) && strings.ContainsFunc(part.Text, unicode.IsLetter)
}
