// Package chart reads a Helm chart, from a folder or an archive: its values, their schema, its dependencies and its CRDs.
// It renders no template.
package chart

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"sigs.k8s.io/yaml"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/source/crdfile"
)

// Chart is immutable.
type Chart struct {
	Name, Version string
	// Values describes the keys that the chart and its dependencies are known to take. Each object takes others too.
	Values *index.Schema
	CRDs   []index.Definition
	// Neighbours are the other folders in which dependencies were looked for.
	Neighbours []string

	// Layer holds the CRDs.
	Layer func() *index.Layer

	defaults     map[string]any
	schema       *schema
	dependencies []dependency
	// isLibrary means that its templates are given the values of the chart that uses it.
	isLibrary bool
	// words holds every name in the templates and in values.yaml, its comments too.
	words map[string]bool
	// keys holds those of them that are written as keys.
	keys map[ownedKey]bool
	// detached holds those by which a template may read any object.
	detached map[string]bool
	// uses says how the templates take the values at some paths, which are written with dots.
	uses map[string]Use
	// writtenOut holds those of the paths whose values go into an object as they are, and tested those that are only ever a condition.
	writtenOut, tested map[string]bool
	// alwaysRead lists those that are read under no condition.
	alwaysRead []string
	// libraries holds the words in the names of the templates that come from other charts, which by custom name those.
	libraries map[string]bool
}

// files holds a chart's files, by their paths in it.
type files map[string][]byte

// maxNesting bounds the dependencies within dependencies.
const maxNesting = 8

func (f files) read() (*Chart, error) {
	left := int64(MaxSize)
	return f.readAt(0, &left)
}

// readAt is told how many bytes all the packed dependencies may yet unpack to.
func (f files) readAt(depth int, left *int64) (*Chart, error) {
	var about, requirements struct {
		Name, Version, Type string
		Dependencies        []dependency
	}
	if f["Chart.yaml"] == nil {
		return nil, errors.New("it has no Chart.yaml")
	}
	if err := yaml.Unmarshal(f["Chart.yaml"], &about); err != nil {
		return nil, fmt.Errorf("its Chart.yaml cannot be read: %w", err)
	}
	if err := yaml.Unmarshal(f["requirements.yaml"], &requirements); err != nil {
		return nil, fmt.Errorf("its requirements.yaml cannot be read: %w", err)
	}
	c := &Chart{
		Name:         about.Name,
		Version:      about.Version,
		isLibrary:    about.Type == "library",
		dependencies: append(about.Dependencies, requirements.Dependencies...),
		words:        f.words(),
		keys:         f.keys(),
		libraries:    f.libraries(),
	}
	c.readUses(f)
	var err error
	if c.Values, c.defaults, err = readValues(f["values.yaml"]); err != nil {
		return nil, fmt.Errorf("its values.yaml cannot be read: %w", err)
	}
	if c.schema, err = readSchema(f["values.schema.json"]); err != nil {
		return nil, fmt.Errorf("its values.schema.json cannot be used: %w", err)
	}
	c.schema.describe(c.Values)
	for _, name := range slices.Sorted(maps.Keys(f)) {
		if strings.HasPrefix(name, "crds/") {
			definitions, _ := crdfile.Read(f[name]) // Helm would refuse a broken one, and the others still tell
			c.CRDs = append(c.CRDs, definitions...)
		}
	}
	if depth < maxNesting {
		c.adopt(f.subcharts(depth+1, left))
	}
	c.Layer = sync.OnceValue(func() *index.Layer { return index.NewPulledLayer(c.CRDs, "the chart "+c.Name) })
	return c, nil
}
