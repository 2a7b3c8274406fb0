package workspace

import (
	"slices"
	"sync"

	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/parallel"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/syntax"
)

// Reading is the runs that bear on one file.
type Reading struct {
	// Runs is nil if the file has no part in anything that names a kind, or if Err is set.
	Runs *resource.Runs
	// Err is the limit that the file is beyond.
	Err error

	depends *result
	// consulted holds, by their paths, the files whose texts a rule has asked for since.
	consulted sync.Map
}

func (r *Reading) textIn(s *Snapshot) func(path string) string {
	return func(path string) string {
		r.consulted.Store(path, s.file(path))
		return s.file(path).content()
	}
}

// Read evaluates a source file, and the files below a root that import it. Without a root none is looked for.
func (s *Snapshot) Read(root, path string) *Reading {
	reading := s.read(root, path, loader.runsOf)
	if reading.Runs != nil {
		reading.Runs.Again = func(source string) *resource.Runs {
			return s.WithText(path, source, s.file(path).language).Read(root, path).Runs
		}
	}
	return reading
}

// runsOf spares the run of a file that a program only imports, as it may a whole application for the sake of one constant.
func (l loader) runsOf(source *lang.Source, importers []string) *resource.Runs {
	path := source.Path
	if l.reachesPulumi(path) {
		return &resource.Runs{Own: l.record(path), Importers: l.recordAll(importers)}
	}
	theirs := l.recordAll(importers)
	isUsed := slices.ContainsFunc(theirs, func(r *resource.Recording) bool { return r.HasPartIn(path) })
	if !isUsed && !ask[*outline](l.query, aboutOutline, path).standsFree {
		return nil
	}
	// No other file needs this run, so it is not kept.
	return &resource.Runs{Own: resource.Record(source, eval.Whole(source.File), l), Importers: theirs}
}

// nearestImporters is enough to show what a value is for, and few enough to be run between two keystrokes.
const nearestImporters = 4

// Glance is Read for a question at a cursor: it takes some of the file, and the nearest of the files that import it.
func (s *Snapshot) Glance(root, path string, extentOf func(*syntax.File) eval.Extent) *Reading {
	return s.read(root, path, func(l loader, source *lang.Source, importers []string) *resource.Runs {
		own := resource.Record(source, extentOf(source.File), l)
		return &resource.Runs{Own: own, Importers: l.recordAll(importers[:min(len(importers), nearestImporters)])}
	})
}

func (s *Snapshot) read(root, path string, run func(l loader, source *lang.Source, importers []string) *resource.Runs) *Reading {
	s.results.roots.Store(root, true)
	q := s.newQuery(root)
	own := ask[*file](q, aboutContent, path)
	if own.language.Grammar.IsData() {
		return q.readData(own)
	}
	l := loader{q, own.language.Modules}
	importers, hasOtherImporters := l.importers(path)
	reading := &Reading{depends: q.result}
	if len(importers) == 0 && !ask[*outline](q, aboutOutline, path).standsFree && !l.reachesPulumi(path) {
		return reading
	}
	source, err := own.parsed(len(importers) > 0)
	if err != nil {
		reading.Err = err
		return reading
	}
	reading.Runs = run(l, source, importers)
	if reading.Runs != nil {
		reading.Runs.Text, reading.Runs.HasOtherImporters = reading.textIn(s), hasOtherImporters
	}
	return reading
}

// recordAll runs files side by side, and leaves out those that cannot be read.
func (l loader) recordAll(paths []string) []*resource.Recording {
	return l.recordWith(loader.record, paths)
}

// recordUnlessFaulty keeps a fault in the run of one file from costing all others. That file's own reading has it.
func (l loader) recordUnlessFaulty(path string) *resource.Recording {
	defer func() { _ = recover() }()
	return l.record(path)
}

func (l loader) recordWith(record func(loader, string) *resource.Recording, paths []string) []*resource.Recording {
	queries := make([]*query, len(paths))
	recordings := make([]*resource.Recording, len(paths))
	parallel.Do(len(paths), func(i int) {
		queries[i] = l.snapshot.newQuery(l.root)
		recordings[i] = record(loader{queries[i], l.modules}, paths[i])
	})
	for _, q := range queries {
		l.used = append(l.used, q.used...)
		l.readsContent = l.readsContent || q.readsContent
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
		return resource.Record(source, eval.Whole(source.File), loader{q, l.modules})
	})
}

func runKey(path string) resultKey { return resultKey{what: "run", path: path} }

// MayNameKinds tells that of a file by itself, without parsing it.
func (s *Snapshot) MayNameKinds(path string) bool {
	own := s.file(path).outline()
	return own.reachesPulumi || own.standsFree
}

// Prepare parses a file ahead of its reading, if it may name a kind.
func (s *Snapshot) Prepare(path string) {
	if s.MayNameKinds(path) {
		_, _ = s.file(path).parsed(false) // the reading has the error
	}
}

// Outdates reports whether a reading would come out differently in this snapshot.
func (s *Snapshot) Outdates(reading *Reading) bool {
	for key, consulted := range reading.consulted.Range {
		if path, _ := key.(string); s.file(path) != consulted {
			return true
		}
	}
	return !s.upholds(reading.depends)
}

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
