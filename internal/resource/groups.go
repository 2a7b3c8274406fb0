package resource

import (
	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/syntax"
)

type apiVersionsKey struct{}

// WrittenGroups holds the group of each string in the file that has the form of an apiVersion, but for one.
func (p *Program) WrittenGroups(except *syntax.Node) map[string]bool {
	groups := map[string]bool{}
	for _, statement := range p.File.Statements {
		for _, node := range syntax.Memo(statement, apiVersionsKey{}, func() []*syntax.Node { return apiVersionsIn(statement) }) {
			if group, _ := index.SplitAPIVersion(node.Text); node != except {
				groups[group] = true
			}
		}
	}
	for _, site := range p.Sites {
		if slot := site.Named().APIVersion; slot.Known && slot.Node != except {
			group, _ := index.SplitAPIVersion(slot.Text)
			groups[group] = true
		}
	}
	return groups
}

func apiVersionsIn(statement *syntax.Statement) (found []*syntax.Node) {
	statement.Root.Walk(func(node *syntax.Node) {
		if _, version := index.SplitAPIVersion(node.Text); node.Is(syntax.String) && index.IsVersion(version) {
			found = append(found, node)
		}
	})
	return found
}
