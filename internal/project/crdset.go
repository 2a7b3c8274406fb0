package project

import (
	"cmp"
	"path/filepath"
	"reflect"
	"slices"
	"sync"

	"pulumi-k8s-ls/index"
)

// crdSet is the result of one reading.
type crdSet struct {
	definitions []index.Definition
	// projects lists the folders that hold a Pulumi project, in order.
	projects []string
	problems []error

	// The rest is worked out from those, once.
	sorted sync.Once
	// owned holds the definitions in each project. The others are shared by all, and are by group and kind.
	owned       map[string][]index.Definition
	shared      map[[2]string][]index.Definition
	sharedLayer *index.Layer
}

func sameCRDs(a, b *crdSet) bool {
	return slices.Equal(a.projects, b.projects) && reflect.DeepEqual(a.problems, b.problems) && reflect.DeepEqual(a.definitions, b.definitions)
}

// projectOf is the innermost Pulumi project that holds a path, or empty.
func (c *crdSet) projectOf(path string) string {
	for at, below := path, ""; at != below; at, below = filepath.Dir(at), at {
		if _, found := slices.BinarySearch(c.projects, at); found {
			return at
		}
	}
	return ""
}

func nameOf(definition index.Definition) [2]string {
	return [2]string{definition.Group(), definition.Kind}
}

func (c *crdSet) sortByOwner() {
	c.owned, c.shared = map[string][]index.Definition{}, map[[2]string][]index.Definition{}
	for _, definition := range c.definitions {
		owner := c.projectOf(definition.File)
		if c.owned[owner] = append(c.owned[owner], definition); owner == "" {
			c.shared[nameOf(definition)] = append(c.shared[nameOf(definition)], definition)
		}
	}
	c.sharedLayer = index.NewProjectLayer(c.owned[""])
}

// layerIn holds the shared CRDs, a project's own, and those of the projects around it. It costs only what the projects have.
func (c *crdSet) layerIn(project string) *index.Layer {
	c.sorted.Do(c.sortByOwner)
	var definitions []index.Definition
	for at, below := project, ""; at != below; at, below = filepath.Dir(at), at {
		definitions = append(definitions, c.owned[at]...)
	}
	joined := map[[2]string]bool{}
	for _, own := range definitions {
		if name := nameOf(own); !joined[name] {
			joined[name], definitions = true, append(definitions, c.shared[name]...)
		}
	}
	slices.SortStableFunc(definitions, func(a, b index.Definition) int { return cmp.Compare(a.File, b.File) })
	return index.NewProjectLayer(definitions).Over(c.sharedLayer)
}
