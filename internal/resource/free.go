package resource

import (
	"slices"
	"strings"
	"sync"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/syntax/cst"
)

// This file finds what stands free: objects and strings that look like Kubernetes', and that are not seen to reach it.

func mayBeManifest(value eval.Value, node *syntax.Node) bool {
	return !node.AreKeywords() && (value.HasKey("apiVersion") || value.HasKey("api_version"))
}

// mayBeYAML is a quick test for a whole string that may hold a manifest. A docstring does not.
func mayBeYAML(node *syntax.Node) bool {
	const shortest = len("kind: a\napiVersion: v1")
	if node.Local.Span.Len() < shortest || node.Parent.Is(syntax.Join) || node.Has(syntax.Discarded) {
		return false
	}
	return (node.Is(syntax.String) || joinsStrings(node)) && strings.Contains(node.Written(), "apiVersion")
}

func joinsStrings(join *syntax.Node) bool {
	return join.Is(syntax.Join) && slices.ContainsFunc(join.Items, func(part *syntax.Node) bool {
		return part.Is(syntax.String) || joinsStrings(part)
	})
}

// standingFree takes the literals in the order of the file, so that an object can claim those inside it.
func (f *finder) standingFree(literals []literal) {
	literals = slices.DeleteFunc(slices.Clone(literals), func(one literal) bool { return f.claimed[one.node] })
	slices.SortStableFunc(literals, func(a, b literal) int { return f.File.Span(a.node).Start - f.File.Span(b.node).Start })
	remembered, loaders := sync.OnceValue(f.annotationValues), sync.OnceValue(f.reworkedForNewerLoader)
	var last *syntax.Node
	var wasClaimed bool
	for _, one := range literals {
		if one.node != last { // a literal in a loop or a helper comes once for each run
			last, wasClaimed = one.node, f.claimed[one.node]
		}
		switch {
		case wasClaimed || isAnnotation(one.node):
		case one.wrapper != nil:
			f.walkFree(one.value, f.Index.InputType(one.wrapper.Module, one.wrapper.Name))
		case one.node.Is(syntax.Assign):
			f.annotated(one.node, one.value)
		case one.node.Is(syntax.Call):
			f.walkFree(one.value, nil)
		case one.value.Kind() == eval.Object:
			f.freeObject(one.value, looseResource(loaders()[one.node]))
		case !remembered()[one.node]:
			for arm := range one.value.Arms() {
				f.yaml(arm, looseResource(loaders()[one.node]))
			}
		}
	}
}

// looseResource takes the call of yaml.v2 that is given something made from the manifest, or nil.
func looseResource(loader *send) Resource {
	if loader == nil {
		return Resource{Names: Names{Loose: true}, Maker: Nothing{}}
	}
	return Resource{Names: Names{Loose: true}, Maker: Group{}, send: loader}
}

// isAnnotation reports whether a literal is written in an annotation, which only remembers an object.
func isAnnotation(node *syntax.Node) bool {
	entry := node.Enclosing(syntax.Entry)
	return entry != nil && entry.Parent.Parent.Is(syntax.Entry) && entry.Parent.Parent.Text == "annotations"
}

// annotationValues holds the strings that reach the annotations of a resource.
func (f *finder) annotationValues() map[*syntax.Node]bool {
	hosts := map[*syntax.Node]bool{}
	for r := range Of[*Resource](f.Program) {
		for _, annotation := range r.Body.At("metadata", "annotations").Fields().All {
			host, _ := annotation.Value.Only().Template()
			hosts[host] = true
		}
	}
	return hosts
}

// freeInDocument looks for manifests at any depth of a document. What an alias stands for is found where it is written.
func (f *finder) freeInDocument(value eval.View, like Resource, depth int) {
	if value.At() != value.Literal() || depth > cst.MaxDepth {
		return
	}
	fields := value.Fields()
	if fields.Object != nil && !f.claimed[fields.Object] {
		f.freeObject(value, like)
	}
	inner, _ := value.Items()
	for _, field := range fields.All {
		if fields.Object.Holds(field.Entry) {
			inner = append(inner, field.Value)
		}
	}
	for _, part := range inner {
		f.freeInDocument(part, like.forNested(), depth+1)
	}
}

// forNested is the pattern for what lies somewhere in a document of the same text, and so is no object of its loader.
func (r *Resource) forNested() Resource {
	nested := looseResource(nil)
	nested.text = r.text
	return nested
}

func (f *finder) freeObject(value eval.View, like Resource) {
	fields := value.Fields()
	apiVersion, kind := fields.Get("apiVersion", "api_version"), fields.Get("kind")
	written, _ := apiVersion.Value.Only().Text()
	like.Node, like.Body = fields.Object, fields
	switch {
	case !apiVersion.Exists():
	case isCredential(written, fields):
		for _, slot := range slotsOf(fields, apiVersion.Key) {
			slot.Unsure = false // whoever is handed a kubeconfig only reads it
			f.add(&Credential{Names{Node: fields.Object, APIVersion: slot.unlessPattern()}})
		}
	case isBareVersion(written) && fields.Get("group", "apiGroup", "api_group").Exists(): // it names a kind, in three parts
	case kind.Exists():
		f.manifest(value, like)
	case len(fields.All) == 1 && apiVersion.Key == "apiVersion" && f.runs.Own.importsSDK:
		// The start of a manifest. It claims nothing, since it may be the base of others.
		f.addResources(&like, slotsOf(fields, "apiVersion"), absent)
	}
}

func isBareVersion(apiVersion string) bool { return !strings.Contains(apiVersion, "/") }

func isCredential(apiVersion string, fields eval.Fields) bool {
	if strings.HasPrefix(apiVersion, index.CredentialGroup) {
		return true
	}
	entry := fields.Object.Parent
	if !entry.Is(syntax.Entry) || entry.Text != "exec" || fields.Get("kind").Exists() {
		return false
	}
	return fields.Get("command").Exists() || apiVersion == "" || strings.HasPrefix(apiVersion, "client")
}

// annotated follows a value whose annotation names one of the SDK's input types, alone or in a list.
func (f *finder) annotated(assign *syntax.Node, value eval.View) {
	assign.Type.Walk(func(node *syntax.Node) {
		found, ok := f.mentionAt(node)
		if !ok {
			return
		}
		schema := f.Index.InputType(found.Module, found.TypeName())
		for _, one := range OneOrMany(value) {
			if schema != nil && one.Kind() == eval.Object && !f.claimed[one.Literal()] {
				f.walkFree(one, schema)
			}
		}
	})
}
