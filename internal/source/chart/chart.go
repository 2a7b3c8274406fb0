// Package chart reads a Helm chart, from a folder or an archive: its values, their schema, its dependencies and its CRDs.
// It renders no template.
package chart

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/source/crdfile"
)

// Chart is immutable.
type Chart struct {
	Name, Version string
	// Values describes the keys that the chart and its dependencies are known to take. Each object takes others too.
	Values *index.Schema
	CRDs   []index.Definition

	// Layer holds the CRDs.
	Layer func() *index.Layer

	defaults     map[string]any
	schema       *schema
	dependencies []dependency
	// words holds every name in the templates and in values.yaml, its comments too.
	words map[string]bool
}

type dependency struct {
	Name, Alias, Condition string
	Tags                   []string
	// chart is nil if it has not been downloaded into the chart.
	chart *Chart
}

// key is where the dependency's values stand among its parent's.
func (d dependency) key() string { return cmp.Or(d.Alias, d.Name) }

// Mentions reports whether a template or a comment has a word, so that the chart may read a key that its values lack.
func (c *Chart) Mentions(word string) bool {
	return c.words[word] || slices.ContainsFunc(c.dependencies, func(d dependency) bool { return d.chart != nil && d.chart.Mentions(word) })
}

// files holds a chart's files, by their paths in it.
type files map[string][]byte

// maxNesting bounds the dependencies within dependencies.
const maxNesting = 8

func (f files) read(depth int) (*Chart, error) {
	var about, requirements struct {
		Name, Version string
		Dependencies  []dependency
	}
	if f["Chart.yaml"] == nil {
		return nil, errors.New("it has no Chart.yaml")
	}
	if err := errors.Join(yaml.Unmarshal(f["Chart.yaml"], &about), yaml.Unmarshal(f["requirements.yaml"], &requirements)); err != nil {
		return nil, fmt.Errorf("its Chart.yaml cannot be read: %w", err)
	}
	c := &Chart{
		Name:         about.Name,
		Version:      about.Version,
		dependencies: append(about.Dependencies, requirements.Dependencies...),
		words:        f.words(),
	}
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
		c.adopt(f.subcharts(depth + 1))
	}
	c.Layer = sync.OnceValue(func() *index.Layer { return index.NewPulledLayer(c.CRDs, "the chart "+c.Name) })
	return c, nil
}

var word = regexp.MustCompile(`[\w.-]+`)

func (f files) words() map[string]bool {
	words := map[string]bool{}
	for name, content := range f {
		if name != "values.yaml" && !strings.HasPrefix(name, "templates/") {
			continue
		}
		for _, found := range word.FindAllString(string(content), -1) {
			if !strings.Contains(found, "Values.") { // "a.b" may be one key, but .Values.a.b is not
				words[found] = true
			}
			for part := range strings.SplitSeq(found, ".") {
				words[part] = true
			}
		}
	}
	return words
}

// subcharts leaves out one that cannot be read, whose values are then not known.
func (f files) subcharts(depth int) []*Chart {
	inner := map[string]files{}
	for name, content := range f {
		rest, isInside := strings.CutPrefix(name, "charts/")
		folder, below, isInFolder := strings.Cut(rest, "/")
		switch {
		case !isInside:
		case isInFolder && inner[folder] == nil:
			inner[folder] = files{below: content}
		case isInFolder:
			inner[folder][below] = content
		case path.Ext(rest) == ".tgz":
			inner[rest], _ = unpack(content)
		}
	}
	var charts []*Chart
	for _, name := range slices.Sorted(maps.Keys(inner)) {
		if chart, err := inner[name].read(depth); err == nil {
			charts = append(charts, chart)
		}
	}
	return charts
}

// adopt ties subcharts to the dependencies that name them, and adds their values to the chart's.
func (c *Chart) adopt(subcharts []*Chart) {
	for _, sub := range subcharts {
		if !slices.ContainsFunc(c.dependencies, func(d dependency) bool { return d.Name == sub.Name }) {
			c.dependencies = append(c.dependencies, dependency{Name: sub.Name})
		}
		for i := range c.dependencies {
			if c.dependencies[i].Name == sub.Name {
				c.dependencies[i].chart = sub
			}
		}
		c.CRDs = append(c.CRDs, sub.CRDs...)
	}
	for _, d := range c.dependencies {
		values := anyObject()
		if d.chart != nil {
			values = d.chart.Values
		}
		c.Values.Fields[d.key()] = joined(c.Values.Fields[d.key()], values)
		if global := values.Fields["global"]; global != nil {
			c.Values.Fields["global"] = joined(c.Values.Fields["global"], global)
		}
	}
}
