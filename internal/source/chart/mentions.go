package chart

import (
	"regexp"
	"slices"
	"strings"
)

// MayRead reports whether the chart may read a key that its values lack, in the object at a path.
// Where the object is handed on, any word of a template or a comment may be such a key.
func (c *Chart) MayRead(path []string, key string) bool {
	if c.UseOf(path) != ByName {
		return c.inAny(func(one *Chart) bool { return one.words[key] })
	}
	owner := ""
	if len(path) > 0 {
		owner = path[len(path)-1]
	}
	return c.inAny(func(one *Chart) bool { return one.keys[key] || one.keys[owner+" "+key] })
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

var (
	// keyInAction finds a text in quotes, or a chain of fields.
	keyInAction  = regexp.MustCompile("[\"`]([\\w.-]+)[\"`]|(?:\\.\\w+)+")
	commentedKey = regexp.MustCompile(`(?m)#[ \t#-]*["']?([\w.-]+)["']?:`)
)

// keys holds the words that stand as keys in a template, or in a line of values.yaml that is commented out.
// One that a template reaches by its whole path only counts below its owner, whose name and a space then go before it.
func (f files) keys() map[string]bool {
	keys := map[string]bool{}
	for _, match := range commentedKey.FindAllSubmatch(f["values.yaml"], -1) {
		keys[string(match[1])] = true
	}
	for name, content := range f {
		if !isTemplate(name, content) {
			continue
		}
		for _, found := range action.FindAllString(string(content), -1) {
			for _, match := range keyInAction.FindAllStringSubmatch(found, -1) {
				addKeys(keys, match[0], match[1])
			}
		}
	}
	return keys
}

func addKeys(keys map[string]bool, written, quoted string) {
	keys[quoted] = true
	_, path, isWhole := strings.Cut(written, ".Values.")
	if !isWhole {
		path = strings.Trim(written, "\"`.")
	}
	owner := ""
	for key := range strings.SplitSeq(path, ".") {
		keys[owner+key] = true
		if isWhole {
			owner = key + " "
		}
	}
}
