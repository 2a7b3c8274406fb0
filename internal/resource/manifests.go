package resource

import (
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/edit"
	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/lang/yaml"
	"pulumi-k8s-ls/internal/spelling"
	"pulumi-k8s-ls/internal/syntax"
)

// manifests handles a value that is handed to the SDK as a whole object.
func (f *finder) manifests(value eval.View, like Resource) {
	isBegun := edit.IsBraced(value.Literal()) && len(value.Literal().Items) == 1 // its first key is being typed
	if (value.Kind() == eval.Object || isBegun) && f.once(walkKey{value: value.Identity(), loader: like.send}, nil) {
		f.manifest(value, like)
	}
}

func (f *finder) manifest(value eval.View, like Resource) {
	like.Body, like.presence = value.Fields(), value
	like.Body.Object = value.Literal()
	like.Node = like.Body.Object
	f.claim(like.Body)
	list := like
	like.applyEdits(f.Index)
	key := "apiVersion"
	if !like.Body.Get(key).Exists() {
		key = "api_version"
	}
	for _, r := range f.addResources(&like, slotsOf(like.Body, key), slotsOf(like.Body, "kind")) {
		root := f.rootOf(r)
		switch {
		case isList(root.Kind):
			items, _ := elementsOf(r.Body.Get("items").Value)
			for _, item := range items {
				f.manifests(item, list)
			}
		case !r.Loose:
			f.walkRoot(root)
		case root.Kind != nil:
			// One that is handed on may reach a typed class, which takes either spelling.
			isSnakeCase := key == "api_version"
			root.Translated = isSnakeCase || f.File.Language.SDK.Translates && value.Used()
			root.SchemaApplies = root.SchemaApplies && !isSnakeCase && !hasForeignKey(r.Body, root.Schema)
			f.walkRoot(root)
		}
	}
}

// isList reports whether a manifest only holds others, each of which is a resource.
func isList(kind *index.Kind) bool {
	return kind != nil && kind.Auxiliary && strings.HasSuffix(kind.Kind, "List")
}

// hasForeignKey reports whether a free-standing object is some other shape than a manifest, such as
// a reference or a rule of a policy engine.
func hasForeignKey(fields eval.Fields, schema *index.Schema) bool {
	return schema != nil && slices.ContainsFunc(fields.All, func(field eval.Field) bool {
		return schema.Field(field.Key) == nil && spelling.Closest(field.Key, schema.FieldNames(), spelling.Near) == nil
	})
}

type documentsOf struct {
	host *syntax.Node
	text string
}

// yaml handles the documents in a string.
func (f *finder) yaml(value eval.View, like Resource) {
	host, holes := value.Template()
	isString := host.IsOneOf(syntax.String, syntax.Join)
	if !isString || host.Has(syntax.Embedded) {
		return
	}
	unfolded := yaml.Unfold(f.File.Grammar, host, holes)
	f.claimed[host] = true
	like.text = value
	documents, failure := f.documentsIn(unfolded) // a string that is no YAML may be anything
	if failure != nil && failure.IsLimit && !like.Loose {
		f.Unread = append(f.Unread, Unread{Node: host, What: "YAML in a string", Reason: failure.Message})
	}
	for _, data := range value.Documents(documents) {
		if like.Loose {
			f.freeInDocument(data, like, 0)
		} else {
			f.manifests(data, like)
			f.freeInDocument(data, like.forNested(), 0)
		}
	}
}

// documentsIn parses a text, and notes it among the file's own.
func (f *finder) documentsIn(unfolded *yaml.Text) ([]*syntax.Node, *yaml.Failure) {
	host := unfolded.Host()
	if isInOtherText := host.Has(syntax.Embedded); f.File.Holds(host) && !f.embedded[host] && !isInOtherText {
		f.embedded[host] = true
		f.Embedded = append(f.Embedded, unfolded)
		for _, comment := range unfolded.Comments() {
			f.Comments = append(f.Comments, comment.Shift(f.File.Offset(host.Statement)))
		}
		f.Editor.YAMLComments = f.Comments
	}
	type parsed struct {
		documents []*syntax.Node
		failure   *yaml.Failure
	}
	result := syntax.Memo(host.Statement, documentsOf{host, unfolded.String()}, func() (result parsed) {
		result.documents, result.failure = unfolded.Documents()
		return result
	})
	return result.documents, result.failure
}
