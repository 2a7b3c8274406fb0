package resource

import (
	"path/filepath"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"pulumi-k8s-ls/internal/eval"
)

const wildcards = "*?[{"

func (f *follower) glob(value eval.View) {
	if written, _, _ := value.Path(); !strings.ContainsAny(filepath.Base(written), wildcards) && !strings.Contains(written, "*") {
		f.load(value, &load{})
		return
	}
	pattern := f.locate(value, "file that matches")
	if pattern.Target == "" {
		return
	}
	top := pattern.Target
	for strings.ContainsAny(strings.TrimPrefix(top, f.folder), wildcards) {
		top = filepath.Dir(top)
	}
	rest, _ := filepath.Rel(top, pattern.Target)
	matches := f.matches(top, strings.Split(filepath.ToSlash(rest), "/"), 0)
	if len(matches) > 0 {
		pattern.Target = matches[0]
	}
	f.note(pattern, len(matches) > 0)
	for _, path := range matches {
		f.named.loads = append(f.named.loads, &load{send: f.send, value: value, path: path})
	}
}

// maxGlobDepth ends a search through links that lead in a circle.
const maxGlobDepth = 12

func (f *follower) matches(folder string, patterns []string, depth int) []string {
	if len(patterns) == 0 {
		if f.files.IsFile(folder) {
			return []string{folder}
		}
		return nil
	}
	var found []string
	if patterns[0] == "**" {
		found = f.matches(folder, patterns[1:], depth)
	}
	for _, name := range f.files.Entries(folder) {
		path := filepath.Join(folder, name)
		isHidden := name[0] == '.' && patterns[0][0] != '.'
		switch {
		case depth > maxGlobDepth || name == "node_modules" || isHidden:
		case patterns[0] == "**" && !f.files.IsFile(path):
			found = append(found, f.matches(path, patterns, depth+1)...)
		case patterns[0] != "**" && doublestar.MatchUnvalidated(patterns[0], name):
			found = append(found, f.matches(path, patterns[1:], depth+1)...)
		}
	}
	return found
}
