package check

import (
	"bytes"
	"path/filepath"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"pulumi-k8s-ls/internal/text"
	"pulumi-k8s-ls/internal/walk"
)

// This file writes the fixes as a patch.

// nameToPatch is that of the file behind a link, which is the only one that patch takes.
func (r *Run) nameToPatch(path string) string {
	target := walk.Resolved(path)
	if relative, err := filepath.Rel(walk.Resolved(r.Folder), target); err == nil && target != walk.InResolved(path) {
		return filepath.ToSlash(relative)
	}
	return r.display(path)
}

// diffOf has the file's own bytes, so that it applies. One of UTF-16 can only be read.
func diffOf(name string, data []byte, before, after string) string {
	if before != after && !bytes.Contains(data, []byte{0}) {
		if content, err := text.Splice(data, after); err == nil {
			before, after = string(data), string(content)
		}
	}
	if strings.Contains(name, " ") {
		name += "\t" // patch would take the space for the end of the name
	}
	return udiff.Unified("a/"+name, "b/"+name, before, after)
}
