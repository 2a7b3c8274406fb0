package assist

import (
	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/syntax"
)

// Definition is where something is defined: the start of a file, or a project's CRD, or a field in that.
type Definition struct {
	File string
	// Kind is nil for a file that a path names. Field is empty for the kind itself.
	Kind  *index.Kind
	Field []string
}

// Define finds the definition of what is under the cursor. Its file is empty if there is none.
func (a Assistant) Define(program *resource.Program, offset int) Definition {
	for _, path := range program.Paths {
		isAtCursor := func(node *syntax.Node) bool { return program.File.Touches(node, offset) }
		if !path.IsMissing && (isAtCursor(path.Node) || isAtCursor(path.Last.Literal())) {
			return Definition{File: path.Target}
		}
	}
	if site, _, _ := slotAt(program, offset); site != nil {
		return a.inProject(a.kindOf(site), nil)
	}
	for _, part := range program.Parts {
		isUntypedField := part.KeyNode != nil && part.Schema != nil && part.Parent.Untyped
		if isUntypedField && program.File.Touches(part.KeyNode, offset) {
			return a.inProject(part.Kind, part.Path())
		}
	}
	return Definition{}
}

func (a Assistant) inProject(kind *index.Kind, field []string) Definition {
	if kind == nil {
		return Definition{}
	}
	if own := a.Index.InProject(kind.Group(), kind.Kind); kind.File == "" && own != nil {
		kind = own
	}
	return Definition{File: kind.File, Kind: kind, Field: field}
}
