package walk

import (
	"path/filepath"
	"strings"

	"github.com/go-git/go-git/v6/plumbing/format/gitignore"
)

// inherited reads the ignore files above a folder, up to the root of its repository.
func inherited(folder string) []gitignore.Pattern {
	patterns := patternsAbove(folder)
	if gitignore.NewMatcher(patterns).Match(parts(folder), true) {
		return nil
	}
	return patterns
}

// IsIgnored reports whether git ignores a path, which need not exist.
func IsIgnored(path string) bool {
	return gitignore.NewMatcher(patternsAbove(path)).Match(parts(path), true)
}

func patternsAbove(path string) (patterns []gitignore.Pattern) {
	for at := path; !Exists(filepath.Join(at, ".git")) && at != filepath.Dir(at); {
		at = filepath.Dir(at)
		patterns = append(readIgnore(at), patterns...)
	}
	return patterns
}

// IgnoredBy gives the test for the paths that another tool's file of such patterns leaves out.
func IgnoredBy(folder, name string) func(path string, isFolder bool) bool {
	matcher := gitignore.NewMatcher(readPatterns(folder, name))
	return func(path string, isFolder bool) bool { return matcher.Match(parts(path), isFolder) }
}

func readIgnore(folder string) []gitignore.Pattern { return readPatterns(folder, ".gitignore") }

func readPatterns(folder, name string) []gitignore.Pattern {
	source, err := ReadText(filepath.Join(folder, name), 1<<20)
	if err != nil {
		return nil
	}
	var patterns []gitignore.Pattern
	for line := range strings.Lines(source) {
		line = strings.TrimRight(line, "\r\n")
		if strings.TrimSpace(line) != "" && !strings.HasPrefix(line, "#") {
			patterns = append(patterns, gitignore.ParsePattern(sparingFolder(line), parts(folder)))
		}
	}
	return patterns
}

// sparingFolder rewrites a/**, which to git is all that lies in a, and to the library is a itself too.
func sparingFolder(pattern string) string {
	if stem := strings.TrimSuffix(pattern, "/"); strings.HasSuffix(stem, "/**") {
		return stem + "/*" + pattern[len(stem):]
	}
	return pattern
}

func parts(path string) []string { return strings.Split(filepath.ToSlash(path), "/") }
