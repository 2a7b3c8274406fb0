package sites

import (
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/spelling"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/syntax/yaml"
)

// manifests handles a value that is handed to the SDK as a whole object.
func (f *finder) manifests(node *syntax.Node, like Site) {
	for _, arm := range syntax.Alternatives(node) {
		if fields := syntax.FieldsOf(arm); fields.Object != nil && f.once(walkKey{node: fields.Object, loader: like.Call}) {
			f.manifest(fields, like)
		}
	}
}

func (f *finder) manifest(fields syntax.Fields, like Site) {
	f.claim(fields)
	site := like
	site.Role, site.Node, site.Fields = Manifest, fields.Object, fields
	apiVersion := fields.Get("apiVersion")
	snakeCase := like.Loose && apiVersion.Entry == nil
	if apiVersion.Entry == nil {
		apiVersion = fields.Get("api_version")
	}
	first := f.addArms(site, apiVersion, fields.Get("kind"))
	root := f.rootOf(first)
	if root.Kind != nil && root.Kind.Auxiliary && strings.HasSuffix(root.Kind.Kind, "List") {
		for _, item := range syntax.Elements(fields.Get("items").Value) {
			f.manifests(item, like)
		}
		return
	}
	if like.Loose && root.Kind == nil {
		return
	}
	// A free-standing object that is handed on may reach a typed class, which takes either spelling.
	root.Translated = snakeCase || like.Loose && f.File.Language.KeywordArguments && !fields.Object.Has(syntax.Embedded) &&
		!syntax.Sealed(fields.Object, f.Sends)
	if snakeCase || like.Loose && hasForeignKey(fields, root.Schema) {
		root.Checked = false
	}
	f.walkRoot(root)
}

// hasForeignKey reports whether a free-standing object is some other shape than a manifest, such as
// a reference or a rule of a policy engine.
func hasForeignKey(fields syntax.Fields, schema *index.Schema) bool {
	return schema != nil && slices.ContainsFunc(fields.All, func(field syntax.Field) bool {
		return schema.Field(field.Key) == nil && spelling.Closest(field.Key, schema.FieldNames(), spelling.Near) == nil
	})
}

// mayBeManifest is a quick test for an object that may hold an apiVersion.
func mayBeManifest(object *syntax.Node) bool {
	if object.Has(syntax.InType) || object.Parent.Is(syntax.Call) && object.Parent.Value == object {
		return false // a pattern, or the keyword arguments of somebody's function
	}
	return slices.ContainsFunc(object.Items, func(item *syntax.Node) bool {
		return item.Kind == syntax.Spread || item.Text == "apiVersion" || item.Text == "api_version"
	})
}

// looseObject handles an object that no site has claimed.
func (f *finder) looseObject(object *syntax.Node) {
	fields := syntax.FieldsOf(object)
	apiVersion, kind := fields.Get("apiVersion", "api_version"), fields.Get("kind")
	written, _ := syntax.Text(apiVersion.Value)
	underExec := object.Parent.Is(syntax.Entry) && object.Parent.Text == "exec"
	switch {
	case apiVersion.Entry == nil:
	case strings.HasPrefix(written, index.CredentialGroup) || underExec && kind.Entry == nil && isCredential(written, fields):
		for _, slot := range slotsOf(apiVersion) {
			f.add(Site{Role: Credential, Node: object, Fields: fields, APIVersion: slot.unlessPattern()})
		}
	case kind.Entry != nil:
		f.manifest(fields, Site{Loose: true})
	case f.importsSDK && len(fields.All) == 1 && apiVersion.Key == "apiVersion":
		// The start of a manifest. It claims nothing, since it may be the base of others.
		f.addArms(Site{Role: Manifest, Node: object, Fields: fields, Loose: true}, apiVersion, kind)
	}
}

func isCredential(apiVersion string, fields syntax.Fields) bool {
	return fields.Get("command").Entry != nil || apiVersion == "" || strings.HasPrefix(apiVersion, "client")
}

// mayBeYAML is a quick test for a whole string that may hold a manifest. A docstring does not.
func (f *finder) mayBeYAML(node *syntax.Node) bool {
	const shortest = len("kind: a\napiVersion: v1")
	return node.Span.Len() >= shortest && !node.Parent.Is(syntax.Join) && !node.Has(syntax.Statement) &&
		strings.Contains(node.Span.In(f.File.Source), "apiVersion") && (node.Kind == syntax.String || joinsStrings(node))
}

func joinsStrings(join *syntax.Node) bool {
	return slices.ContainsFunc(join.Items, func(part *syntax.Node) bool {
		return part.Is(syntax.String) || part.Is(syntax.Join) && joinsStrings(part)
	})
}

// yaml handles the documents in a string.
func (f *finder) yaml(host *syntax.Node, like Site) {
	documents, known := f.documents[host]
	if !known {
		unfolded := yaml.Unfold(f.File, host)
		documents, f.claimed[host] = unfolded.Documents(), true
		f.documents[host], f.Embedded = documents, append(f.Embedded, host)
		f.Comments = append(f.Comments, unfolded.Comments()...)
	}
	for _, document := range documents {
		if !like.Loose {
			f.manifests(document, like)
		}
		document.Walk(func(node *syntax.Node) {
			if node.Is(syntax.Object) && !f.claimed[node] && mayBeManifest(node) {
				f.looseObject(node)
			}
		})
	}
}
