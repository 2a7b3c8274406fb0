package workspace

import "pulumi-k8s-ls/internal/resource"

// Reading is the runs that bear on one file.
type Reading struct {
	// Runs is nil if the file has no part in anything that names a kind, or if Err is set.
	Runs *resource.Runs
	// Err is the limit that the file is beyond.
	Err error

	depends *result
}

// Read evaluates a source file, and the files below a root that import it. Without a root none is looked for.
func (s *Snapshot) Read(root, path string) *Reading {
	s.results.roots.Store(root, true)
	q := &query{s, root, &result{}}
	own := ask[*file](q, aboutContent, path)
	l, reading := loader{q, own.language.Modules}, &Reading{depends: q.result}
	var importers []string
	if !own.outline().generated {
		importers = l.importers(path)
	}
	if len(importers) == 0 && !l.matters(path) {
		return reading
	}
	if _, reading.Err = own.parsed(len(importers) > 0); reading.Err != nil {
		return reading
	}
	reading.Runs = &resource.Runs{Own: l.record(path)}
	for _, importer := range importers {
		if recording := l.record(importer); recording != nil {
			reading.Runs.Importers = append(reading.Runs.Importers, recording)
		}
	}
	return reading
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
