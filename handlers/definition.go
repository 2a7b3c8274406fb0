package handlers

import (
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

// Definition finds the project's CRD of the kind at a position, or returns nil.
func (v *View) Definition(position protocol.Position) *protocol.Location {
	file, line := v.assistant(v.HoverFormat).Definition(v.Program, v.offset(position))
	if file == "" {
		return nil
	}
	start := protocol.Position{Line: uint32(max(line, 1) - 1)}
	return &protocol.Location{URI: uri.File(file), Range: protocol.Range{Start: start, End: start}}
}
