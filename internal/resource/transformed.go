package resource

import (
	"slices"

	"pulumi-k8s-ls/internal/spelling"
)

// This file says what the transformations of one resource count on.

// TransformationTexts lists what the resource's transformations may hold its type against, whole or in part.
func (r *Resource) TransformationTexts() (texts []string) {
	for _, t := range r.transformers() {
		texts = append(texts, t.texts...)
	}
	return texts
}

// HasTransformations reports whether Pulumi hands the resource to any.
func (r *Resource) HasTransformations() bool { return r.transformers() != nil }

// TransformationSets reports whether one of them is seen to set an option.
func (r *Resource) TransformationSets(option string) bool {
	return slices.ContainsFunc(r.transformers(), func(t *transformer) bool { return slices.Contains(t.options, spelling.Fold(option)) })
}

// MayTransformSpec reports whether one of them may read or change more of the body than its metadata.
func (r *Resource) MayTransformSpec() bool {
	isBeyondMetadata := func(c change) bool { return len(c.path) > 0 && c.path[0] == "spec" }
	return slices.ContainsFunc(r.transformers(), func(t *transformer) bool {
		return !t.sparesSpec || slices.ContainsFunc(t.changes, isBeyondMetadata)
	})
}

// TransformedPaths lists the fields that they are seen to set in an object of some kind.
func (r *Resource) TransformedPaths(kind string) (paths [][]string) {
	for _, t := range r.transformers() {
		for _, c := range t.changes {
			if c.only.Kind == "" || c.only.Kind == kind {
				paths = append(paths, c.path)
			}
		}
	}
	return paths
}

func (r *Resource) transformers() []*transformer {
	if r == nil || r.send == nil {
		return nil
	}
	return r.send.transformers
}
