package project

import (
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"pulumi-k8s-ls/internal/walk"
)

// This file holds the globs of the exclude setting.

// Excludes reports whether the settings leave out a path, or a folder that holds it.
func (s Settings) Excludes(file string) bool {
	return slices.ContainsFunc(s.Exclude, func(glob string) bool { return matchesBelow(s.base, glob, file) })
}

func matchesBelow(base, glob, file string) bool {
	if rest, goesUp := strings.CutPrefix(glob, "../"); goesUp {
		return matchesBelow(filepath.Dir(base), rest, file)
	}
	if !walk.Contains(base, file) {
		return false
	}
	relative, _ := filepath.Rel(base, file)
	for at := filepath.ToSlash(relative); at != "."; at = path.Dir(at) {
		if doublestar.MatchUnvalidated(glob, at) {
			return true
		}
	}
	return false
}

// windowsSeparator is a backslash that does not keep a bracket from its meaning.
var windowsSeparator = regexp.MustCompile(`\\([\w.*]|$)`)

// globOf makes a glob relative to a folder, with slashes. One that starts with a slash and lies elsewhere starts at that folder, as in git.
func globOf(written, base string) string {
	glob := windowsSeparator.ReplaceAllString(written, "/$1")
	if filepath.IsAbs(glob) && walk.Contains(base, filepath.Clean(glob)) {
		glob, _ = filepath.Rel(base, glob)
		glob = filepath.ToSlash(glob)
	}
	if glob = path.Clean(strings.TrimLeft(glob, "/")); glob == "." {
		return "**"
	}
	return glob
}

// doubtAboutGlob is empty unless a glob looks like something else, and starts with no name that is there.
func doubtAboutGlob(glob, base string) string {
	start, _ := doublestar.SplitPattern(glob + "/")
	switch {
	case start != "." && walk.Exists(filepath.Join(base, start)):
	case strings.HasPrefix(glob, "!"):
		return "takes nothing back in; exclude only what you mean to"
	case strings.Contains(glob, " ") && !strings.Contains(glob, "{"):
		return "is taken for one glob; write several as a list, in brackets"
	}
	return ""
}
