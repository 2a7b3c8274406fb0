package workspace

import (
	"math"
	"slices"

	"pulumi-k8s-ls/internal/parallel"
	"pulumi-k8s-ls/internal/resource"
)

// Reading is the runs that bear on one file.
type Reading struct {
	// Runs is nil if the file has no part in anything that names a kind, or if Err is set.
	Runs *resource.Runs
	// Err is the limit that the file is beyond.
	Err error

	depends *result
}

// Read evaluates a source file, and the files below a root that import it. Without a root none is looked for.
func (s *Snapshot) Read(root, path string) *Reading { return s.read(root, path, math.MaxInt) }

// nearestImporters is enough to show what a value is for, and few enough to be run between two keystrokes.
const nearestImporters = 4

// Glance is Read with only the nearest of the files that import it.
func (s *Snapshot) Glance(root, path string) *Reading { return s.read(root, path, nearestImporters) }

// IsWidelyImported reports whether a Glance at a file leaves something out.
func (s *Snapshot) IsWidelyImported(root, path string) bool {
	return len(s.loaderFor(root, path).importers(path)) > nearestImporters
}

func (s *Snapshot) loaderFor(root, path string) loader {
	s.results.roots.Store(root, true)
	q := &query{s, root, &result{}}
	return loader{q, ask[*file](q, aboutContent, path).language.Modules}
}

func (s *Snapshot) read(root, path string, mostImporters int) *Reading {
	l := s.loaderFor(root, path)
	importers, reading := l.importers(path), &Reading{depends: l.result}
	if len(importers) == 0 && !l.matters(path) {
		return reading
	}
	if _, reading.Err = s.file(path).parsed(len(importers) > 0); reading.Err == nil {
		reading.Runs = &resource.Runs{Own: l.record(path), Importers: l.recordAll(importers[:min(len(importers), mostImporters)])}
	}
	return reading
}

// recordAll runs files side by side, and leaves out those that cannot be read.
func (l loader) recordAll(paths []string) []*resource.Recording {
	queries, recordings := make([]*query, len(paths)), make([]*resource.Recording, len(paths))
	err := parallel.Each(len(paths), func(i int) error {
		queries[i] = &query{l.snapshot, l.root, &result{}}
		recordings[i] = loader{queries[i], l.modules}.record(paths[i])
		return nil
	})
	if err != nil {
		panic(err) // as it would have in this goroutine
	}
	for _, q := range queries {
		l.used = append(l.used, q.used...)
	}
	return slices.DeleteFunc(recordings, func(r *resource.Recording) bool { return r == nil })
}

// record gives nil for a file that cannot be read.
func (l loader) record(path string) *resource.Recording {
	return memo(l.query, runKey(path), func(q *query) *resource.Recording {
		source, err := ask[*file](q, aboutContent, path).parsed(false)
		if err != nil {
			return nil
		}
		return resource.Record(source, loader{q, l.modules})
	})
}

func runKey(path string) resultKey { return resultKey{what: "run", path: path} }

// Outdates reports whether a reading would come out differently in this snapshot.
func (s *Snapshot) Outdates(reading *Reading) bool { return !s.upholds(reading.depends) }

// Release frees what is held for a file that is no longer of interest for its own sake.
func (s *Snapshot) Release(path string) {
	s.results.roots.Range(func(root, _ any) bool {
		key := runKey(path)
		key.root, _ = root.(string)
		s.results.slots.Delete(key)
		return true
	})
	s.disk.file(path).release()
}
