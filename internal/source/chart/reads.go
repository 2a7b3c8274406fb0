package chart

import (
	"maps"
	"regexp"
	"slices"
	"strings"
)

// This file tells, by their whole paths, the values that the templates read.

// KeysRead lists those that a template names in the object at a path, whether or not values.yaml has them.
func (c *Chart) KeysRead(path []string) []string {
	prefix := strings.Join(append(slices.Clip(path), ""), ".")
	found := map[string]bool{}
	for read := range c.uses {
		rest, isBelow := strings.CutPrefix(read, prefix)
		if key, _, _ := strings.Cut(rest, "."); isBelow && key != "" {
			found[key] = true
		}
	}
	for _, d := range c.dependencies {
		if inner, isGiven := d.pathOf(path); isGiven {
			for _, key := range d.chart.KeysRead(inner) {
				found[key] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(found))
}

// pathOf is where a dependency that is at hand finds its parent's value.
func (d dependency) pathOf(path []string) (inner []string, isGiven bool) {
	switch {
	case d.chart == nil:
		return nil, false
	case d.chart.isLibrary, len(path) > 0 && path[0] == "global":
		return path, true
	case len(path) > 0 && path[0] == d.key():
		return path[1:], true
	}
	return nil, false
}

// Ignores reports whether the templates take an object by the names of its keys alone, and name no such key there.
// Unlike MayRead it sets aside what comments say, and what is read of other objects.
func (c *Chart) Ignores(path []string, key string) bool {
	mayReadAny := key == "global" || c.inAny(func(one *Chart) bool { return one.mayReadAnywhere(key) })
	isAllSeen := len(c.uses) > 0 && !c.inAny(func(one *Chart) bool { return one.Absent() != nil })
	return isAllSeen && !mayReadAny && c.UseOf(path) == ByName && !slices.Contains(c.KeysRead(path), key)
}

// mayReadAnywhere takes a library that is handed all values to name what it reads of them.
func (c *Chart) mayReadAnywhere(key string) bool {
	handsOnAll := c.uses[""] != ByName
	return c.detached[key] || handsOnAll && (!c.isLibrary || c.words[key])
}

// detachedKey finds a text in quotes, or the fields after a bracket.
var detachedKey = regexp.MustCompile("[\"`]([\\w.-]+)[\"`]|\\)((?:\\.\\w+)+)")

// noteDetached adds the words by which an action may read a value, apart from the rest of its path.
func (c *Chart) noteDetached(code string) {
	for _, match := range detachedKey.FindAllStringSubmatch(code, -1) {
		c.detached[match[1]] = true
		for key := range strings.SplitSeq(match[1]+match[2], ".") {
			c.detached[key] = true
		}
	}
}
