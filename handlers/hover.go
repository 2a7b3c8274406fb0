package handlers

import "go.lsp.dev/protocol"

// Hover describes the name at a position, or returns nil.
func (v *View) Hover(position protocol.Position) *protocol.Hover {
	content, span := v.assistant(v.HoverFormat).Hover(v.Program, v.offset(position))
	if content == "" {
		return nil
	}
	return &protocol.Hover{Contents: markup(v.HoverFormat, content), Range: new(v.rangeOf(span))}
}
