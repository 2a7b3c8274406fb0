package chart

import (
	"path"
	"strings"
)

// Reference names a chart. Only one in an OCI registry may have a tag or a digest.
type Reference struct{ Repository, Name, Tag, Digest string }

// ParseReference reads oci://host/repository/name:tag@digest. It reports false for any other scheme.
func ParseReference(written string) (reference Reference, isInRegistry bool) {
	written, isInRegistry = strings.CutPrefix(written, "oci://")
	written, reference.Digest, _ = strings.Cut(written, "@")
	reference.Name, reference.Tag, _ = strings.Cut(path.Base(written), ":")
	reference.Repository = "oci://" + path.Dir(written)
	return reference, isInRegistry
}
