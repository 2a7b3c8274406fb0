// Package workspace is the project's files at one moment, with the texts that an editor has not saved.
// Each result is remembered with what it asked about them, and serves every snapshot that gives the same answers.
package workspace

import (
	"maps"
	"path/filepath"
	"slices"

	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/walk"
)

// Snapshot is immutable, and safe for concurrent use. A file on disk is read when it is first needed.
type Snapshot struct {
	disk    *disk
	unsaved map[string]*file
	// shape is shared by the snapshots that differ only in what no import depends on, and content by those that do not differ.
	shape, content *epoch
	results        *results
}

// epoch only has an identity.
type epoch struct{ _ byte }

// New makes a snapshot of the disk as it is.
func New() *Snapshot {
	return &Snapshot{disk: &disk{}, shape: &epoch{}, content: &epoch{}, results: &results{}}
}

// WithText is the snapshot in which a file has a text. The path of a document that is no file may be any name.
func (s *Snapshot) WithText(path, source string, language *lang.Language) *Snapshot {
	old := s.file(path)
	next := *s
	next.unsaved = make(map[string]*file, len(s.unsaved)+1)
	maps.Copy(next.unsaved, s.unsaved)
	if old.has(source, language) {
		next.unsaved[path] = old
		return &next
	}
	changed := old.successor(source, language)
	next.unsaved[path] = changed
	next.content = &epoch{}
	if changed.outline() != old.outline() || !s.isFile(path) {
		next.shape = &epoch{}
	}
	return &next
}

// Without is the snapshot in which a file is as it is on disk.
func (s *Snapshot) Without(path string) *Snapshot {
	next := *s
	next.unsaved = maps.Clone(s.unsaved)
	next.shape, next.content = &epoch{}, &epoch{}
	delete(next.unsaved, path)
	s.Release(path)
	return &next
}

// Refreshed is the snapshot of the disk as it is now. The paths are known to have changed, even if their stamps have not.
func (s *Snapshot) Refreshed(paths ...string) *Snapshot {
	fresh, changed := s.disk.refreshed(paths)
	if !changed {
		return s
	}
	next := *s
	next.disk = fresh
	next.shape, next.content = &epoch{}, &epoch{}
	return &next
}

// Stamps has the files and folders that have been read so far, as they were then.
func (s *Snapshot) Stamps() map[string]walk.Stamp { return s.disk.stamps() }

func (s *Snapshot) file(path string) *file {
	if unsaved := s.unsaved[path]; unsaved != nil {
		return unsaved
	}
	return s.disk.file(path)
}

func (s *Snapshot) isFile(path string) bool {
	return s.unsaved[path] != nil || s.disk.isFile(path)
}

// newFiles lists the unsaved files that are not on disk yet.
func (s *Snapshot) newFiles() []string {
	var paths []string
	for path := range s.unsaved {
		if filepath.IsAbs(path) && !s.disk.isFile(path) {
			paths = append(paths, path)
		}
	}
	slices.Sort(paths)
	return paths
}

// Sources lists the programs below a folder.
func (s *Snapshot) Sources(folder string) []string { return s.disk.tree(folder).sources }

// ListsInPart gives the limit that Sources has met, if any.
func (s *Snapshot) ListsInPart(folder string) error {
	if s.disk.tree(folder).isPartial {
		return errPartialTree
	}
	return nil
}

// Roots lists, once each, the roots of the programs below a folder that may load a file.
func (s *Snapshot) Roots(folder string, rootOf func(folder string) string) []string {
	roots, seen := map[string]bool{}, map[string]bool{}
	for _, path := range s.Sources(folder) {
		if inner := filepath.Dir(path); !seen[inner] && s.file(path).outline().loads {
			seen[inner] = true
			roots[rootOf(inner)] = true
		}
	}
	roots[rootOf(folder)] = true // a program outside the folder may load a file in it
	return slices.Sorted(maps.Keys(roots))
}

// HasSame reports whether a file has the same content in another snapshot.
func (s *Snapshot) HasSame(other *Snapshot, path string) bool {
	own, others := s.file(path), other.file(path)
	return own == others || own.content() == others.content()
}
