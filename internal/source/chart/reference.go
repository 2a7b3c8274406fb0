package chart

import (
	"path"
	"strings"
)

// SplitReference reads oci://host/repository/name, which may go on with a tag and a digest. It reports false for anything else.
func SplitReference(reference string) (repository, name, tag string, isInRegistry bool) {
	reference, isInRegistry = strings.CutPrefix(reference, "oci://")
	reference, _, _ = strings.Cut(reference, "@")
	name, tag, _ = strings.Cut(path.Base(reference), ":")
	return "oci://" + path.Dir(reference), name, tag, isInRegistry
}
