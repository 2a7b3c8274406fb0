package project

import (
	"path"
	"path/filepath"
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

// globsOf lists the valid readings of a glob, relative to a folder. A backslash may be an escape or Windows' separator,
// and a slash at the start the folder itself or the top of the disk.
func globsOf(written, base string) []string {
	readings := []string{written, strings.ReplaceAll(written, `\`, "/")}
	if relative, err := filepath.Rel(base, written); err == nil && walk.Contains(base, written) {
		readings = append(readings, filepath.ToSlash(relative))
	}
	for i, reading := range readings {
		readings[i] = path.Clean(strings.TrimLeft(reading, "/"))
	}
	return slices.DeleteFunc(slices.Compact(readings), func(glob string) bool { return !doublestar.ValidatePattern(glob) })
}

// doubtAboutGlob is empty unless a glob looks like something else, and starts with no name that is there.
func doubtAboutGlob(glob, base string, isInList bool) string {
	start, _ := doublestar.SplitPattern(glob + "/")
	switch {
	case start != "." && walk.Exists(filepath.Join(base, start)):
	case strings.HasPrefix(glob, "!"):
		return "takes nothing back in; exclude only what you mean to"
	case !isInList && strings.Contains(glob, " ") && !strings.Contains(glob, "{"):
		return "is taken for one glob; write several as a list, in brackets"
	}
	return ""
}
