package resource

import (
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/source/document"
	"pulumi-k8s-ls/internal/source/kustomization"
)

// This file finds the names of the objects in the other files that a program loads.

// Each file's analysis goes through all the others, so they are searched only if they are few, and small in sum.
const (
	maxSearchedFiles = 50
	maxSearchedSize  = 100_000
)

// findLoadedObjects lists them by kind.
func (p *Program) findLoadedObjects() map[string][]Object {
	objects := map[string][]Object{}
	for _, source := range p.otherManifests() {
		for written := range strings.SplitSeq(source, "\n---") {
			manifest, _ := document.Parse([]byte(written)) // the file has its own finding for that
			kind, metadata := document.Text(manifest, "kind"), document.Member(manifest, "metadata")
			if name := document.Text(metadata, "name"); name != "" {
				objects[kind] = append(objects[kind], Object{document.Text(metadata, "namespace"), name})
			}
		}
	}
	return objects
}

// otherManifests gives the texts of the files. It gives none if the loaders may make objects of other names than those have.
func (p *Program) otherManifests() (sources []string) {
	var paths []string
	for _, recording := range p.recordings {
		if slices.ContainsFunc(recording.sends, (*send).isGivenText) {
			return nil
		}
		for one := range recording.loads {
			if _, isOfManifests := one.holds.(manifests); !isOfManifests || one.send.classes[0].isCustom() {
				continue
			}
			if one.mayRename() {
				return nil
			}
			if one.path != p.File.Path && len(paths) <= maxSearchedFiles && !slices.Contains(paths, one.path) {
				paths = append(paths, one.path)
			}
		}
	}
	if p.runs.Text == nil || len(paths) > maxSearchedFiles {
		return nil
	}
	size := 0
	for _, path := range paths {
		source := p.runs.Text(path)
		if size += len(source); size > maxSearchedSize {
			return nil
		}
		sources = append(sources, source)
	}
	return sources
}

func (s *send) isGivenText() bool {
	return len(s.classes) > 0 && s.classes[0].isGroup() && s.body().Get("yaml").Exists()
}

func (l *load) mayRename() bool {
	setsName := func(edit kustomization.Edit) bool {
		return slices.ContainsFunc(edit.Sets, func(path []string) bool { return slices.Equal(path, []string{"metadata", "name"}) })
	}
	return l.mayChange || l.send.isTransformed() || slices.ContainsFunc(l.edits, setsName)
}
