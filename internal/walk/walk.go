// Package walk lists and reads a user's own files: not what git ignores, and not installed packages.
package walk

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-git/go-git/v6/plumbing/format/gitignore"
)

// Visitor receives what a walk meets. Only File is required.
type Visitor struct {
	// File gets everything that is not a folder, including pipes and links to files.
	File func(path string)
	// Stop is asked before each file and folder whether to end the walk.
	Stop func() bool
	// Unread gets the folders that cannot be listed, and the links to folders elsewhere, which are not followed.
	Unread func(path string, cause error)
}

var errLinked = errors.New("a link to a folder, which is not followed; name it to have it checked")

// foreign names the folders of version control, packages and caches.
var foreign = []string{".git", ".hg", ".svn", "node_modules", "site-packages", "dist-packages", "__pycache__", ".yarn", ".pnpm-store"}

// IsForeign reports whether a path lies in installed packages or version control, going by its names alone.
func IsForeign(path string) bool {
	return slices.ContainsFunc(strings.Split(filepath.ToSlash(path), "/"), func(name string) bool { return slices.Contains(foreign, name) })
}

// Tree walks a folder in lexical order. The folder itself is entered even if git ignores it.
func Tree(root string, visitor Visitor) {
	w := walker{Visitor: visitor, root: Resolved(root)}
	w.folder(root, parts(root), inherited(root), true)
}

type walker struct {
	Visitor
	root string
}

func parts(path string) []string { return strings.Split(filepath.ToSlash(path), "/") }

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

func readIgnore(folder string) []gitignore.Pattern {
	source, err := ReadText(filepath.Join(folder, ".gitignore"), 1<<20)
	if err != nil {
		return nil
	}
	var patterns []gitignore.Pattern
	for line := range strings.Lines(source) {
		if line = strings.TrimRight(line, "\r\n"); strings.TrimSpace(line) != "" && !strings.HasPrefix(line, "#") {
			patterns = append(patterns, gitignore.ParsePattern(line, parts(folder)))
		}
	}
	return patterns
}

func (w walker) folder(path string, names []string, patterns []gitignore.Pattern, isRoot bool) (stopped bool) {
	entries, err := os.ReadDir(path)
	if err != nil {
		w.unread(path, err)
	}
	has := func(name string) bool {
		return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == name })
	}
	if !isRoot && (has("pyvenv.cfg") || has("conda-meta")) {
		return false
	}
	if has(".git") {
		patterns = nil // another repository
	}
	if has(".gitignore") {
		patterns = slices.Concat(patterns, readIgnore(path))
	}
	matcher := gitignore.NewMatcher(patterns)
	for _, entry := range entries {
		inner, innerNames := filepath.Join(path, entry.Name()), append(slices.Clip(names), entry.Name())
		isFolder := entry.IsDir() || entry.Type() == fs.ModeSymlink && isDir(inner)
		if isFolder && slices.Contains(foreign, entry.Name()) || matcher.Match(innerNames, isFolder) {
			continue
		}
		if w.Stop != nil && w.Stop() {
			return true
		}
		switch {
		case !isFolder:
			w.File(inner)
		case entry.IsDir():
			if w.folder(inner, innerNames, patterns, false) {
				return true
			}
		case w.leadsElsewhere(inner):
			w.unread(inner, errLinked)
		}
	}
	return false
}

func (w walker) unread(path string, cause error) {
	if w.Unread != nil {
		w.Unread(path, cause)
	}
}

func (w walker) leadsElsewhere(link string) bool {
	target, err := filepath.EvalSymlinks(link)
	return err != nil || !Contains(w.root, target)
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// Absolute resolves a path, written with either separator, against a folder.
func Absolute(folder, path string) string {
	if path = filepath.FromSlash(path); filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(folder, path)
}

// Exists reports whether there is anything at a path.
func Exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// Contains reports whether a path is a folder or lies below it.
func Contains(folder, path string) bool {
	relative, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(relative)
}

// Resolved follows the links in a path, as far as that can be done.
func Resolved(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

// InResolved follows the links in a file's folder, and not the file itself.
func InResolved(path string) string {
	return filepath.Join(Resolved(filepath.Dir(path)), filepath.Base(path))
}
