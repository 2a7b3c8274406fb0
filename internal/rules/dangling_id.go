package rules

import (
	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/edit"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
)

// checkID reports a resource's id in the place of its name. The two are the same only for a kind that has no namespace.
func (p *pass) checkID(part *resource.Part) {
	kind := p.KindWithID(part.Value)
	if kind == nil || part.Resource == nil {
		return
	}
	p.noted[part.Resource] = true // the other call may come to make another kind
	mayBeFallback := part.Value.Conditional() || part.Value.Symbol().IsInspected()
	mayChange := part.NeedsEvidence() || part.IsReplaced() || part.Resource.MayBeRendered()
	if kind.Scope != index.Namespaced || mayBeFallback || mayChange {
		return
	}
	read := part.Slot().Node
	finding := p.report(partPlace(part, read), "the id of %s is its namespace and its name, so %s points at nothing; use its metadata.name",
		withArticle(kind.Kind), part.Label())
	isReadHere := read.Is(syntax.Member) && read.Text == "id" && !read.Has(syntax.Subscript|syntax.Optional)
	if isReadHere && part.Resource.Call().Holds(read) {
		finding.offer("Use metadata.name", p.changing(part.Parent, part.Key), func() []text.Edit {
			return p.Editor.Replace(read, p.Editor.Code(read.Head)+edit.Code(".metadata.name"))
		})
	}
}
