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

// IsForeignBelow is IsForeign for the rest of a path after a root, which may itself lie anywhere.
func IsForeignBelow(root, path string) bool { return IsForeign(strings.TrimPrefix(path, root)) }

// IsOwnIn reports whether a path lies in a folder, and in none of the installed packages or version control there.
func IsOwnIn(folder, path string) bool {
	return Contains(folder, path) && !IsForeignBelow(folder, path)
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

func (w walker) folder(path string, names []string, patterns []gitignore.Pattern, isRoot bool) (stopped bool) {
	entries, err := os.ReadDir(path)
	if err != nil {
		w.unread(path, err)
	}
	has := func(name string) bool {
		return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == name })
	}
	isEnvironment := has("pyvenv.cfg") || has("conda-meta")
	if isEnvironment && !isRoot {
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
		inner := filepath.Join(path, entry.Name())
		innerNames := append(slices.Clip(names), entry.Name())
		isFolder := IsFolder(path, entry)
		isForeign := isFolder && slices.Contains(foreign, entry.Name())
		if isForeign || matcher.Match(innerNames, isFolder) {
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

// IsFolder reports whether an entry of a folder is a folder too, or a link to one.
func IsFolder(folder string, entry fs.DirEntry) bool {
	return entry.IsDir() || entry.Type() == fs.ModeSymlink && isDir(filepath.Join(folder, entry.Name()))
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
