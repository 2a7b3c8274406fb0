package resource

import (
	"cmp"
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/syntax"
)

func (f *finder) typed(s *send, class *Class) {
	class.Away = !s.node.Holds(class.Callee) && !isBase(class.Callee)
	like := Resource{Names: Names{Node: s.node}, Maker: class, Patch: class.Variant == "Patch", Read: s.read, send: s}
	if s.read {
		f.addResources(&like, absent, absent)
		return
	}
	for _, body := range s.bodies() {
		like.Body = body
		f.claim(like.Body)
		f.typedBody(f.addResources(&like, slotsOf(like.Body, "apiVersion", "api_version"), slotsOf(like.Body, "kind"))[0], class)
	}
}

func isBase(node *syntax.Node) bool {
	class := node.Enclosing(syntax.Class)
	return class != nil && class.Head == node.Parent
}

func (f *finder) typedBody(r *Resource, class *Class) {
	root := &Part{
		Resource: r, Kind: class.Kind, Schema: class.Kind.Schema(), Fields: r.Body, index: f.Index,
		SchemaApplies: f.isFinal(class.Kind), Unsure: r.Transformed(), Translated: f.File.Language.SDK.Translates,
	}
	if root.Schema == nil {
		root.Schema, root.SchemaApplies = index.AnyKind.Schema(), false
	}
	if class.Variant != "List" {
		root.Arguments = root.Translated
		f.walkUnlessSettled(root)
		return
	}
	items, _ := elementsOf(r.Body.Get("items").Value)
	for _, item := range items {
		f.claim(item.Fields())
		f.walkEach(root.appendArms(nil, item))
	}
}

// generated handles a class that crd2pulumi or `pulumi package add` wrote.
func (f *finder) generated(s *send) {
	pair, ok := index.TokenPair(s.token)
	if !ok || s.callee == nil {
		return
	}
	var class index.Class
	for _, variant := range []string{"Patch", "List"} {
		if base, isVariant := strings.CutSuffix(pair.Kind, variant); isVariant && !f.isKind(pair) {
			class.Variant, pair.Kind = variant, base
		}
	}
	class.Kind = cmp.Or(f.Index.Lookup(pair), &index.Kind{Pair: pair, Origin: index.FromProject, Partial: true})
	f.typed(s, &Class{Class: class, Callee: s.callee})
}

func (f *finder) isKind(pair index.Pair) bool {
	kind := f.Index.Lookup(pair)
	return kind != nil && !kind.Auxiliary
}

func (f *finder) custom(s *send, isPatch bool) {
	like := Resource{Names: Names{Node: s.node}, Maker: Custom{}, Patch: isPatch, Read: s.read, send: s}
	for _, body := range s.bodies() {
		f.claim(body)
		// Where the body is given as parameters, only two of them are parts of it.
		isParameters := !s.object().Exists() || s.object().Label() != nil
		like.Body = body
		if isParameters {
			like.Body.All = slices.DeleteFunc(slices.Clone(body.All), func(field eval.Field) bool {
				return field.Key != "spec" && field.Key != "metadata"
			})
		}
		for _, r := range f.addResources(&like, slotsOf(body, "api_version", "apiVersion"), slotsOf(body, "kind")) {
			if !r.Read {
				root := f.rootOf(r)
				root.Parameters = isParameters
				f.walkUnlessSettled(root)
			}
		}
	}
}

func (f *finder) group(s *send, maker Group) {
	like := Resource{Maker: maker, send: s}
	for _, body := range s.bodies() {
		f.claim(body)
		for _, field := range body.All {
			for _, value := range OneOrMany(field.Value) {
				switch field.Key {
				case "objs":
					f.manifests(value, like)
				case "yaml":
					f.sentText(value, like)
				}
			}
		}
	}
}

func (f *finder) sentText(text eval.View, like Resource) {
	for _, document := range documentsJoinedIn(text) {
		for arm := range document.Arms() {
			f.yaml(arm, like)
			f.manifests(arm.Serialized(), like)
		}
	}
}

// OneOrMany lists the arms of a value, with the elements of a list in its place.
func OneOrMany(value eval.View) []eval.View {
	var values []eval.View
	for arm := range value.Arms() {
		if arm.Kind() != eval.List {
			values = append(values, arm)
			continue
		}
		elements, _ := elementsOf(arm)
		values = append(values, elements...)
	}
	return values
}
