package chart

import (
	"path"
	"strings"
)

// Reference names a chart in an OCI registry. Its tag and its digest may be empty.
type Reference struct{ Repository, Name, Tag, Digest string }

// ParseReference reads oci://host/repository/name:tag@digest. It reports false for any other scheme.
func ParseReference(written string) (reference Reference, isInRegistry bool) {
	written, isInRegistry = strings.CutPrefix(written, "oci://")
	written, reference.Digest, _ = strings.Cut(written, "@")
	reference.Name, reference.Tag, _ = strings.Cut(path.Base(written), ":")
	reference.Repository = "oci://" + path.Dir(written)
	return reference, isInRegistry
}
