package chart

import (
	"regexp"
	"slices"
	"strings"
)

// This file holds what can be told of the templates without rendering them.

// Mentions reports whether a template or a comment has a word, so that the chart may read a key that its values lack.
func (c *Chart) Mentions(word string) bool {
	return c.words[word] || slices.ContainsFunc(c.dependencies, func(d dependency) bool { return d.chart != nil && d.chart.Mentions(word) })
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

// Use says how the templates take an object among the values.
type Use int

// The uses, from the one that leaves the fewest keys with an effect.
const (
	// ByName means that only the keys which they name have an effect.
	ByName Use = iota
	// Whole means that they may write it out as it is, and Each that they go through its keys.
	Whole
	Each
)

// UseOf says how the templates of the chart or of a dependency take the object at a path.
func (c *Chart) UseOf(path []string) Use {
	use := c.uses[strings.Join(path, ".")]
	for length := 1; length < len(path); length++ {
		use = max(use, min(Whole, c.uses[strings.Join(path[:length], ".")]))
	}
	for _, d := range c.dependencies {
		if d.chart != nil && len(path) > 1 && path[0] == d.key() {
			use = max(use, d.chart.UseOf(path[1:]))
		}
	}
	return use
}

var (
	// action finds the first word of one, and the rest.
	action    = regexp.MustCompile(`(?s)\{\{-?\s*(\w*)(.*?)\}\}`)
	valuePath = regexp.MustCompile(`\.Values\.([\w.]+)`)
)

func (f files) uses() map[string]Use {
	uses := map[string]Use{}
	for name, content := range f {
		if !strings.HasPrefix(name, "templates/") {
			continue
		}
		for _, found := range action.FindAllStringSubmatch(string(content), -1) {
			for _, path := range valuePath.FindAllStringSubmatch(found[2], -1) {
				uses[path[1]] = max(uses[path[1]], useAfter(found[1]))
			}
		}
	}
	return uses
}

func useAfter(keyword string) Use {
	switch keyword {
	case "if", "else":
		return ByName
	case "range":
		return Each
	}
	return Whole
}
