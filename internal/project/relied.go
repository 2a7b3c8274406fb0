package project

import (
	"maps"
	"path/filepath"
	"slices"
)

// Relied lists the files whose change, coming or going would change the project, without its CRDs.
func (p *Project) Relied() []string {
	return slices.DeleteFunc(append(p.Files(), p.SnapshotFile, p.Schema), func(path string) bool { return path == "" })
}

// Above lists where the files that apply to a folder may come to lie, outside it.
func Above(folder string) (paths []string) {
	for at, below := filepath.Dir(folder), folder; at != below; at, below = filepath.Dir(at), at {
		for _, name := range OwnFiles {
			paths = append(paths, filepath.Join(at, name))
		}
	}
	return paths
}

// CRDFiles lists the paths that the settings name, and the files in which CRDs have been found so far.
func (w *Workspace) CRDFiles() (paths []string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	readings := slices.Collect(maps.Values(w.trees))
	for _, found := range w.searches {
		paths, readings = append(paths, found.paths...), append(readings, found.named)
	}
	for _, reading := range readings {
		for _, definition := range reading.last().definitions {
			paths = append(paths, definition.File)
		}
	}
	return slices.Compact(paths)
}

// Changes grows with each announced change of a settings file, a stack or a chart.
func (p *Project) Changes() int64 { return p.workspace.changes.Load() }
