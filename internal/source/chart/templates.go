package chart

import (
	"bytes"
	"regexp"
	"slices"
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

// Mentions reports whether a template or a comment has a word, so that the chart may read a key that its values lack.
func (c *Chart) Mentions(word string) bool {
	return c.words[word] || slices.ContainsFunc(c.dependencies, func(d dependency) bool { return d.chart != nil && d.chart.Mentions(word) })
}

// word takes in the colon after a key.
var word = regexp.MustCompile(`([\w.-]+)(["']?:)?`)

func (f files) words() map[string]bool {
	words := map[string]bool{}
	for name, content := range f {
		if name != "values.yaml" && !isTemplate(name, content) {
			continue
		}
		source := string(content)
		if name != "values.yaml" && !strings.HasPrefix(name, "templates/") { // it may be a file of values, with a template in one
			source = strings.Join(action.FindAllString(source, -1), " ")
		}
		for _, match := range word.FindAllStringSubmatch(source, -1) {
			// "a.b" may be one key. But .Values.a.b is not, nor is the a.b by which a comment documents a value.
			found, isKey := match[1], match[2] != ""
			if !strings.Contains(found, "Values.") && (isKey || name != "values.yaml") {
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
	if max(use, c.uses[""]) == Whole && len(path) > 0 { // a template may then reach it by its last name alone
		use = max(use, c.uses["."+path[len(path)-1]])
	}
	for _, d := range c.dependencies {
		switch {
		case len(path) == 0:
		case d.chart == nil && c.libraries[d.Name]:
			return Each
		case d.chart == nil:
		case d.chart.isLibrary || path[0] == "global":
			use = max(use, d.chart.UseOf(path))
		case len(path) > 1 && path[0] == d.key():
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
	// allValues finds .Values where it is handed on, or given another name.
	allValues     = regexp.MustCompile(`\.Values\s*(-?\}\}|[)|])`)
	namedTemplate = regexp.MustCompile(`\b(include|template|define)\s+"([\w.-]+)"`)
	lastName      = regexp.MustCompile(`(\.\w+)[\s)-]*$`)
)

func (f files) uses() map[string]Use {
	uses := map[string]Use{}
	for name, content := range f {
		if !isTemplate(name, content) {
			continue
		}
		if allValues.Match(content) {
			uses[""] = Whole
		}
		for _, found := range action.FindAllStringSubmatch(string(content), -1) {
			use, paths := useAfter(found[1]), valuePath.FindAllStringSubmatch(found[1]+found[2], -1)
			for _, written := range paths {
				path := pathIn(written[2], written[1] != "")
				uses[path] = max(uses[path], use)
			}
			if name := lastName.FindStringSubmatch(found[2]); use == Each && paths == nil && name != nil {
				uses[name[1]] = Each
			}
		}
	}
	return uses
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

func useAfter(keyword string) Use {
	switch keyword {
	case "if", "else":
		return ByName
	case "range":
		return Each
	}
	return Whole
}
