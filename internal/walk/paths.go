package walk

import (
	"errors"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"syscall"
)

// Absolute resolves a path against a folder. A slash separates its names on every system.
func Absolute(folder, path string) string {
	path = filepath.FromSlash(path)
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(folder, path)
}

// Exists reports whether there is anything at a path.
func Exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// IsGone is false for a path that only cannot be looked at.
func IsGone(path string) bool {
	_, err := os.Lstat(path)
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

// Contains reports whether a path is a folder or lies below it.
func Contains(folder, path string) bool {
	relative, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(relative)
}

// Upward yields a folder and each one above it. An empty path yields nothing.
func Upward(folder string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for at, below := folder, ""; at != below; at, below = filepath.Dir(at), at {
			if !yield(at) {
				return
			}
		}
	}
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

// Nearest finds the first of some names in a folder or above it.
func Nearest(folder string, names ...string) string {
	for at := range Upward(folder) {
		for _, name := range names {
			if path := filepath.Join(at, name); Exists(path) {
				return path
			}
		}
	}
	return ""
}

// Glob matches below a folder whose own name may hold any character.
func Glob(folder, pattern string) []string {
	matches, _ := fs.Glob(os.DirFS(folder), pattern) // the patterns are constants
	for i, match := range matches {
		matches[i] = filepath.Join(folder, filepath.FromSlash(match))
	}
	return matches
}
