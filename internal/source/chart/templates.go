package chart

import (
	"bytes"
	"regexp"
	"strings"
	"unicode"
)

// This file holds what can be told of the templates without rendering them.

// isTemplate takes in the other files that read values, which a template may render with tpl.
func isTemplate(name string, content []byte) bool {
	switch top, _, _ := strings.Cut(name, "/"); {
	case top == "templates":
		return true
	case top == "charts", strings.Contains(name, ".md"):
		return false
	}
	return bytes.Contains(content, []byte(".Values"))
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
	if max(use, c.uses[""]) == Whole && len(path) > 0 { // a template may then reach it by its last name alone
		use = max(use, c.uses["."+path[len(path)-1]])
	}
	for _, d := range c.dependencies {
		switch {
		case len(path) == 0:
		case d.chart == nil && c.libraries[d.Name]:
			return Each
		case d.chart == nil && (path[0] == d.key() || path[0] == "global"):
			use = max(use, Whole)
		case d.chart == nil:
		case d.chart.isLibrary || path[0] == "global":
			use = max(use, d.chart.UseOf(path))
		case path[0] == d.key() && d.exports(path[1:]):
			use = max(use, Whole, d.chart.UseOf(path[1:]))
		case path[0] == d.key():
			use = max(use, d.chart.UseOf(path[1:]))
		}
	}
	return use
}

var (
	// action finds the first word of one, and the rest.
	action = regexp.MustCompile(`(?s)\{\{-?\s*(\w*)(.*?)\}\}`)
	// valuePath takes in the keys that index is given.
	valuePath = regexp.MustCompile(`(\bindex\s+\$?)?\.Values((?:\.\w+|\s+"[^"]*")+)`)
	// allValues finds .Values where it is handed on, given another name, or asked for a key that may be any.
	allValues     = regexp.MustCompile(`\.Values(\s*(-?\}\}|[)|])|\s+[$.(]|\.AsMap)|\bget\s+[$\w.]*\.Values\s|\bindex\s+[$\w.]*\.Values\s+[^"\s]`)
	namedTemplate = regexp.MustCompile(`\b(include|template|define)\s+"([\w.-]+)"`)
	lastDot       = regexp.MustCompile(`[\s=]\.[\s)-]*$`)
	lastName      = regexp.MustCompile(`(\.\w+)[\s)-]*$`)
)

func (c *Chart) readUses(f files) {
	c.uses, c.writtenOut, c.tested = map[string]Use{}, map[string]bool{}, map[string]bool{}
	c.detached = map[string]bool{}
	for name, content := range f {
		if isTemplate(name, content) {
			c.addUses(string(content), strings.HasPrefix(name, "templates/"))
		}
	}
}

func (c *Chart) addUses(template string, makesObjects bool) {
	if allValues.MatchString(template) {
		c.uses[""] = Whole
	}
	// blocks has, for each one that is open, the paths that the dot is known to stand for in it.
	blocks := [][]string{nil}
	for _, found := range action.FindAllStringSubmatch(template, -1) {
		keyword, dot := found[1], blocks[len(blocks)-1]
		paths := pathsIn(keyword+found[2], dot)
		for _, path := range paths {
			c.uses[path] = max(c.uses[path], useAfter(keyword, found[2]))
		}
		c.noteDetached(found[0])
		c.noteTests(keyword+found[2], paths)
		if makesObjects {
			c.noteOutput(keyword+found[2], blocks)
		}
		switch keyword {
		case "with":
			blocks = append(blocks, paths)
		case "if":
			blocks = append(blocks, dot)
		case "range", "define", "block":
			blocks = append(blocks, nil)
		case "end":
			blocks = blocks[:max(1, len(blocks)-1)]
		}
	}
}

// pathsIn lists the values that an action takes. One whose owner is not known goes by its last name, with a dot before it.
func pathsIn(code string, dot []string) (paths []string) {
	for _, written := range valuePath.FindAllStringSubmatch(code, -1) {
		paths = append(paths, pathIn(written[2], written[1] != ""))
	}
	if paths != nil {
		return paths
	}
	if lastDot.MatchString(code) {
		return dot
	}
	if name := lastName.FindStringSubmatch(code); name != nil {
		return name[1:]
	}
	return nil
}

// libraries has each part of the names of the templates that are included, and not defined.
func (f files) libraries() map[string]bool {
	isDefined := map[string]bool{}
	for name, content := range f {
		if !isTemplate(name, content) {
			continue
		}
		for _, found := range namedTemplate.FindAllStringSubmatch(string(content), -1) {
			isDefined[found[2]] = isDefined[found[2]] || found[1] == "define"
		}
	}
	parts := map[string]bool{}
	for name, isOwn := range isDefined {
		for part := range strings.SplitSeq(name, ".") {
			parts[part] = parts[part] || !isOwn
		}
	}
	return parts
}

// pathIn joins the keys that follow .Values with dots. Those in quotes are keys only where index has them.
func pathIn(written string, isIndexed bool) string {
	if !isIndexed {
		written, _, _ = strings.Cut(written, `"`)
	}
	isSeparator := func(r rune) bool { return r == '.' || r == '"' || unicode.IsSpace(r) }
	return strings.Join(strings.FieldsFunc(written, isSeparator), ".")
}

// handsOn matches a condition that does more with a value than to test it, or asks it for a key that may be any.
var handsOn = regexp.MustCompile(`:=|\b(?:with|include|tpl)\b|\b(?:index|get|hasKey)\s+\S+\s+[^"\s]`)

func useAfter(keyword, rest string) Use {
	switch {
	case keyword == "range":
		return Each
	case (keyword == "if" || keyword == "else") && !handsOn.MatchString(rest):
		return ByName
	}
	return Whole
}
