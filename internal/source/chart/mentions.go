package chart

import (
	"regexp"
	"slices"
	"strings"
)

// MayRead reports whether the chart may read a key that its values lack, in the object at a path.
// Where the object is handed on, any word of a template or a comment may be such a key.
func (c *Chart) MayRead(path []string, key string) bool {
	// A library is given the values in any case, and its helpers name what they take.
	handsOnAll := c.inAny(func(one *Chart) bool { return !one.isLibrary && one.uses[""] != ByName })
	if handsOnAll || c.UseOf(path) != ByName {
		return c.inAny(func(one *Chart) bool { return one.words[key] })
	}
	here := ownedKey{key: key}
	if len(path) > 0 {
		here.owner = path[len(path)-1]
	}
	return c.inAny(func(one *Chart) bool { return one.keys[here] || one.keys[ownedKey{key: key}] })
}

func (c *Chart) inAny(holds func(*Chart) bool) bool {
	return holds(c) || slices.ContainsFunc(c.dependencies, func(d dependency) bool { return d.chart != nil && d.chart.inAny(holds) })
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

// ownedKey is a key with the one above it, which is empty where that may be any.
type ownedKey struct{ owner, key string }

var (
	commentedKey = regexp.MustCompile(`(?m)#[ \t#-]*["']?([\w.-]+)["']?:`)
	wholePath    = regexp.MustCompile(`\.Values((?:\.\w+)+)`)
	// looseKey finds a text in quotes, or a field.
	looseKey = regexp.MustCompile("[\"`]([\\w.-]+)[\"`]|\\.(\\w+)")
)

// keys holds the words that stand as keys in a template, or in a line of values.yaml that is commented out.
func (f files) keys() map[ownedKey]bool {
	keys := map[ownedKey]bool{}
	for _, match := range commentedKey.FindAllSubmatch(f["values.yaml"], -1) {
		keys[ownedKey{key: string(match[1])}] = true
	}
	for name, content := range f {
		if isTemplate(name, content) {
			addKeys(keys, string(content))
		}
	}
	return keys
}

func addKeys(keys map[ownedKey]bool, template string) {
	for _, match := range wholePath.FindAllStringSubmatch(template, -1) {
		steps := strings.Split(match[1], ".") // the first is empty
		for i := 1; i < len(steps); i++ {
			keys[ownedKey{steps[i-1], steps[i]}] = true
		}
	}
	for _, code := range action.FindAllString(wholePath.ReplaceAllString(template, ""), -1) {
		for _, match := range looseKey.FindAllStringSubmatch(code, -1) {
			for _, key := range append(strings.Split(match[1], "."), match[1], match[2]) {
				keys[ownedKey{key: key}] = true
			}
		}
	}
}
