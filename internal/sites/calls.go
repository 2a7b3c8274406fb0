package sites

import (
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/syntax"
)

// call handles a call of the SDK. It reports whether that is an input class, which a resource may yet claim.
func (f *finder) call(call *syntax.Node) (isInput bool) {
	site := Site{Node: call, Call: call}
	callee := call.Head
	if receiver, method := call.Method(); method == "get" {
		callee, site.Read = receiver, true
	}
	found, ok := f.constructor(callee)
	if !ok {
		return false
	}
	site.Patch = strings.HasSuffix(found.Name, "Patch")
	class, isClass := f.Index.Class(found.Module, found.Name)
	switch {
	case isClass:
		site.Role, site.Class, site.Callee = Typed, class, found.Node
		f.typed(site)
	case found.Module == "apiextensions" && strings.TrimSuffix(found.Name, "Patch") == "CustomResource":
		site.Role = Custom
		f.custom(site)
	case found.Name == "ConfigGroup":
		f.configGroup(call, found.Module == "yaml")
	default:
		_, isInput = argsClass(f.Index, call)
	}
	return isInput
}

// arguments finds a resource's arguments: its keywords, or the object that follows its name.
func (p *Program) arguments(call *syntax.Node) syntax.Fields {
	object := call.Argument(1)
	if call.Value == nil {
		return syntax.FieldsOf(object)
	}
	keywords := syntax.FieldsOf(call.Value)
	if named := keywords.Get("args"); named.Value != nil {
		object = named.Value
	}
	if _, ok := argsClass(p.Index, syntax.Resolve(object)); ok {
		return Entries(object)
	}
	keywords.Open = keywords.Open || slices.ContainsFunc(call.Items, func(item *syntax.Node) bool { return item.Is(syntax.Spread) })
	return keywords
}

// claimArguments is arguments for the call of a resource, which takes its Args object for itself.
func (f *finder) claimArguments(call *syntax.Node) syntax.Fields {
	fields := f.arguments(call)
	if call.Value != nil && fields.Object != call.Value && fields.Object != nil {
		f.claimed[fields.Object.Parent] = true
	}
	return fields
}

func (f *finder) typed(site Site) {
	if site.Read {
		f.add(site)
		return
	}
	site.Fields = f.claimArguments(site.Node)
	f.claim(site.Fields)
	first := f.addArms(site, site.Fields.Get("apiVersion", "api_version"), site.Fields.Get("kind"))
	if !slices.ContainsFunc(site.Fields.All, func(field syntax.Field) bool { return mayRefer(field.Value) }) {
		return
	}
	root := &Part{Node: site.Node, Site: first, Kind: site.Class.Kind, Fields: site.Fields, Translated: f.File.Language.KeywordArguments}
	if site.Class.Variant != "List" {
		root.Schema = root.Kind.Schema()
		f.walkFields(root)
		return
	}
	for _, item := range syntax.Elements(site.Fields.Get("items").Value) {
		f.claim(Entries(item))
		f.walk(&Part{Node: item, Site: first, Kind: root.Kind, Schema: root.Kind.Schema(), Translated: root.Translated}, item)
	}
}

// annotated follows a value whose annotation names one of the SDK's input types, alone or in a list.
func (f *finder) annotated(assign *syntax.Node) {
	if !f.importsSDK || len(assign.Items) == 0 || !mayRefer(assign.Value) {
		return
	}
	assign.Items[0].Walk(func(node *syntax.Node) {
		found, ok := mention(f.Index, node)
		if !ok {
			return
		}
		like := &Part{Schema: f.Index.InputType(found.Module, found.TypeName()), Translated: f.File.Language.KeywordArguments}
		for _, value := range oneOrMany(assign.Value) {
			if object := syntax.Resolve(value); like.Schema != nil && object.Is(syntax.Object) && !f.claimed[object] {
				f.walk(like, value)
			}
		}
	})
}

// subclass finds a typed class that is extended and never constructed by name.
func (f *finder) subclass(class *syntax.Node) {
	if !f.importsSDK || hasConstructor(class) {
		return
	}
	for _, base := range class.Head.Items {
		if found, ok := mention(f.Index, base); ok {
			if typed, ok := f.Index.Class(found.Module, found.Name); ok {
				f.add(Site{Role: Typed, Node: base, Class: typed, Callee: base, Fields: syntax.Fields{Open: true}})
			}
		}
	}
}

func (f *finder) custom(site Site) {
	call := site.Node
	site.Fields, site.Transformed, f.sends[call] = f.claimArguments(call), f.hasTransformations(call), true
	f.claim(site.Fields)
	argument := func(position int, keys ...string) syntax.Field {
		field := site.Fields.Get(keys...)
		if field.Entry == nil && call.Value != nil && site.Fields.Object == call.Value {
			field.Key, field.Value = keys[0], call.Argument(position)
		}
		return field
	}
	first := f.addArms(site, argument(1, "api_version", "apiVersion"), argument(2, "kind"))
	if site.Read {
		return
	}
	root := f.rootOf(first)
	if call.Value != nil {
		// Only two of Python's parameters are parts of the body.
		root.Parameters = true
		root.Fields.All = slices.DeleteFunc([]syntax.Field{argument(3, "spec"), argument(4, "metadata")},
			func(field syntax.Field) bool { return field.Value == nil })
		first.Fields.All = root.Fields.All
	}
	f.walkRoot(root)
}

func (f *finder) configGroup(call *syntax.Node, aliased bool) {
	fields := f.claimArguments(call)
	site := Site{Call: call, Aliased: aliased, Transformed: f.hasTransformations(call)}
	f.sends[call] = true
	for _, object := range oneOrMany(fields.Get("objs").Value) {
		f.manifests(object, site)
	}
	for _, source := range oneOrMany(fields.Get("yaml").Value) {
		for _, arm := range syntax.Alternatives(source) {
			if host := unindented(arm); host.Is(syntax.String) || host.Is(syntax.Join) {
				f.yaml(host, site)
			}
		}
	}
}

func (f *finder) hasTransformations(call *syntax.Node) bool {
	code := call.Span.In(f.File.Source)
	return strings.Contains(code, "transformations") || strings.Contains(code, "transforms")
}

func oneOrMany(node *syntax.Node) []*syntax.Node {
	if elements := syntax.Elements(node); len(elements) > 0 || node == nil {
		return elements
	}
	return []*syntax.Node{node}
}

// unindented looks through the calls that only tidy a string's white space or fill its fields.
func unindented(node *syntax.Node) *syntax.Node {
	const maxCalls = 5
	node = syntax.Resolve(node)
	for range maxCalls {
		switch receiver, _ := node.Method(); node.Callee() {
		case "dedent", "cleandoc":
			node = syntax.Resolve(node.Argument(0))
		case "format", syntax.Percent, "strip", "lstrip", "rstrip", "trim", "trimStart", "trimEnd":
			node = syntax.Resolve(receiver)
		}
	}
	return node
}
