package resource

import (
	"slices"

	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/syntax/cst"
)

// Garbled is a string into which an Output is formatted, and that reaches the SDK.
type Garbled struct {
	// Node is the expression that formats it.
	Node     *syntax.Node
	Resource *Resource
	// Value is the string as it is sent.
	Value eval.View
	// IsName means that it is the resource's own name.
	IsName bool
	// IsForPlainField means that it is given to one of the older loaders, which take no Output there.
	IsForPlainField bool

	// changedLists holds those around it that have been changed since they were written.
	changedLists []*syntax.Node
}

func (f *finder) garbled(s *send) {
	search := garbledSearch{finder: f, resource: s.asCaller(), seen: map[any]bool{}}
	isOlderLoader := len(s.classes) > 0 && s.classes[0].isOlderLoader()
	for _, field := range s.all().All {
		if field.Key != lang.Options && field.Key != lang.Name {
			search.look(field.Value, Garbled{IsForPlainField: isOlderLoader && field.Key != "objs"}, 0)
		}
	}
	for name := range s.name.Arms() {
		if name.Premature() != nil {
			f.Garbled = append(f.Garbled, Garbled{Node: name.Premature(), Resource: search.resource, Value: name, IsName: true})
		}
	}
}

type garbledSearch struct {
	*finder
	resource *Resource
	seen     map[any]bool
}

func (g garbledSearch) look(value eval.View, like Garbled, depth int) {
	for arm := range value.Arms() {
		if node := arm.Premature(); node != nil {
			like.Node, like.Resource, like.Value = g.outermostSum(node), g.resource, arm
			g.Garbled = append(g.Garbled, like)
		}
		if !arm.IsData() || depth > cst.MaxDepth || g.seen[arm.Identity()] {
			continue
		}
		g.seen[arm.Identity()] = true
		inner := like
		if arm.IsChangedList() {
			inner.changedLists = append(slices.Clip(like.changedLists), arm.Literal())
		}
		for _, item := range contentsOf(arm) {
			g.look(item, inner, depth+1)
		}
	}
}

// contentsOf lists a list's items, or an object's values.
func contentsOf(data eval.View) []eval.View {
	items, _ := data.Items()
	for _, field := range data.Fields().All {
		items = append(items, field.Value)
	}
	return append(items, data.Unnamed()...)
}

func (g garbledSearch) outermostSum(node *syntax.Node) *syntax.Node {
	if node.Parent.Has(syntax.Sum) && g.SourceOf(node).Language.SDK.Outputs.IsLiftedWithSum(node) {
		node = node.Parent
	}
	for node.Has(syntax.Sum) && node.Parent.Has(syntax.Sum) {
		node = node.Parent
	}
	return node
}
