package project

import (
	"cmp"
	"reflect"
	"slices"
	"sync"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/walk"
)

// crdSet is the result of one reading.
type crdSet struct {
	definitions []index.Definition
	// projects lists the folders that hold a Pulumi project, in order.
	projects []string
	problems []error
	// stamps has the named paths and the files of the definitions, as they were when read.
	stamps map[string]walk.Stamp

	// The rest is worked out from those, once.
	sorted sync.Once
	// owned holds the definitions in each project. The others are shared by all, and are by group and kind.
	owned       map[string][]index.Definition
	shared      map[index.GroupKind][]index.Definition
	sharedLayer *index.Layer
}

func sameCRDs(a, b *crdSet) bool {
	return slices.Equal(a.projects, b.projects) && reflect.DeepEqual(a.problems, b.problems) && reflect.DeepEqual(a.definitions, b.definitions)
}

// projectOf is the innermost Pulumi project that holds a path, or empty.
func (c *crdSet) projectOf(path string) string {
	for at := range walk.Upward(path) {
		if _, found := slices.BinarySearch(c.projects, at); found {
			return at
		}
	}
	return ""
}

func nameOf(definition index.Definition) index.GroupKind {
	return index.GroupKind{Group: definition.Group(), Kind: definition.Kind}
}

func (c *crdSet) sortByOwner() {
	c.owned, c.shared = map[string][]index.Definition{}, map[index.GroupKind][]index.Definition{}
	for _, definition := range c.definitions {
		owner := c.projectOf(definition.File)
		c.owned[owner] = append(c.owned[owner], definition)
		if owner == "" {
			c.shared[nameOf(definition)] = append(c.shared[nameOf(definition)], definition)
		}
	}
	c.sharedLayer = index.NewProjectLayer(c.owned[""])
}

// layerIn holds the shared CRDs, a project's own, and those of the projects around it. It costs only what the projects have.
func (c *crdSet) layerIn(project string) *index.Layer {
	c.sorted.Do(c.sortByOwner)
	var definitions []index.Definition
	for at := range walk.Upward(project) {
		definitions = append(definitions, c.owned[at]...)
	}
	joined := map[index.GroupKind]bool{}
	for _, own := range definitions {
		if name := nameOf(own); !joined[name] {
			joined[name] = true
			definitions = append(definitions, c.shared[name]...)
		}
	}
	slices.SortStableFunc(definitions, func(a, b index.Definition) int { return cmp.Compare(a.File, b.File) })
	return index.NewProjectLayer(definitions).Over(c.sharedLayer)
}
