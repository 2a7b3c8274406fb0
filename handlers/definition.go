package handlers

import (
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"pulumi-k8s-ls/internal/source/crdfile"
)

// Definition finds the file that a path names, or the project's CRD of a kind or a field. Otherwise it returns nil.
func (v *View) Definition(position protocol.Position) *protocol.Location {
	found := v.assistant(v.HoverFormat).Define(v.Program, v.offset(position))
	line := 1
	switch {
	case found.File == "":
		return nil
	case found.Field != nil:
		line = crdfile.FieldLine(found.Kind, found.Field)
	case found.Kind != nil:
		line = found.Kind.Line
	}
	start := protocol.Position{Line: uint32(max(line, 1) - 1)}
	return &protocol.Location{URI: uri.File(found.File), Range: protocol.Range{Start: start, End: start}}
}
