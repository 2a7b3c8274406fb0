package resource

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"pulumi-k8s-ls/internal/source/document"
)

// This file finds the names of the objects in the other files that a program loads.

// Each file's analysis goes through all the others, so only a modest number of small ones are searched.
const (
	maxSearchedFiles = 100
	maxSearchedSize  = 100_000
)

func (p *Program) objectsInOtherFiles(kind string) (objects []Object) {
	paths := p.otherManifestFiles()
	if p.runs.Text == nil || len(paths) > maxSearchedFiles {
		return nil
	}
	for _, path := range paths {
		if source := p.runs.Text(path); len(source) <= maxSearchedSize {
			objects = append(objects, objectsIn(source, kind)...)
		}
	}
	return objects
}

func (p *Program) otherManifestFiles() (paths []string) {
	for _, recording := range p.recordings {
		for one := range recording.loads {
			if _, isOfManifests := one.holds.(manifests); isOfManifests && one.path != p.File.Path {
				paths = append(paths, one.path)
			}
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// objectsIn passes over a name that is no name yet, as one with a placeholder is.
func objectsIn(source, kind string) (objects []Object) {
	for written := range strings.SplitSeq(source, "\n---") {
		if !strings.Contains(written, kind) {
			continue
		}
		manifest, _ := document.Parse([]byte(written)) // the file has its own finding for that
		name := document.Text(manifest, "metadata", "name")
		if document.Text(manifest, "kind") == kind && validation.IsDNS1123Subdomain(name) == nil {
			objects = append(objects, Object{document.Text(manifest, "metadata", "namespace"), name})
		}
	}
	return objects
}
