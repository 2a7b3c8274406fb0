package resource

import (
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
}

func (f *finder) garbled(s *send) {
	search := garbledSearch{finder: f, resource: &Resource{Maker: Nothing{}, send: s}, seen: map[any]bool{}}
	for _, field := range s.all().All {
		if field.Key != lang.Options && field.Key != lang.Name {
			search.look(field.Value, 0)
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

func (g garbledSearch) look(value eval.View, depth int) {
	for arm := range value.Arms() {
		if node := arm.Premature(); node != nil {
			g.Garbled = append(g.Garbled, Garbled{Node: outermostSum(node), Resource: g.resource, Value: arm})
		}
		isData := arm.Kind() == eval.List || arm.Kind() == eval.Object && !arm.IsInstance()
		if !isData || depth > cst.MaxDepth || g.seen[arm.Identity()] {
			continue
		}
		g.seen[arm.Identity()] = true
		items, _ := arm.Items()
		for _, field := range arm.Fields().All {
			items = append(items, field.Value)
		}
		for _, item := range items {
			g.look(item, depth+1)
		}
	}
}

func outermostSum(node *syntax.Node) *syntax.Node {
	for node.Has(syntax.Sum) && node.Parent.Has(syntax.Sum) {
		node = node.Parent
	}
	return node
}
