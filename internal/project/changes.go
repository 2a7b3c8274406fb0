package project

import (
	"maps"
	"path/filepath"
	"slices"

	"pulumi-k8s-ls/internal/source/plugin"
	"pulumi-k8s-ls/internal/source/pulumifile"
	"pulumi-k8s-ls/internal/walk"
)

// Relied lists the files whose change, coming or going would change the project, without its CRDs.
func (p *Project) Relied() []string {
	paths := slices.Concat(p.Files(), []string{p.SnapshotFile, p.Schema, p.SDK.Folder, p.SDK.Manifest}, plugin.Paths(p.SDK.Version))
	return slices.DeleteFunc(paths, func(path string) bool { return path == "" })
}

// Above lists where the files that apply to a folder may come to lie, outside it.
func Above(folder string) (paths []string) {
	parent := filepath.Dir(folder)
	if parent == folder {
		return nil
	}
	for at := range walk.Upward(parent) {
		for _, name := range OwnFiles {
			paths = append(paths, filepath.Join(at, name))
		}
	}
	return paths
}

// Stamps has the paths that the settings name, the files in which CRDs have been found so far, and what was sought in caches,
// as they were when read.
func (w *Workspace) Stamps() map[string]walk.Stamp {
	w.mu.Lock()
	defer w.mu.Unlock()
	stamps := map[string]walk.Stamp{}
	for _, found := range w.searches {
		maps.Copy(stamps, found.all.Last().stamps)
		maps.Copy(stamps, found.named.Last().stamps)
	}
	w.outside.sought.Range(func(key, value any) bool {
		path, _ := key.(string)
		stamps[path], _ = value.(walk.Stamp)
		return true
	})
	return stamps
}

// Changes grows with each announced change of a settings file, a stack or a chart.
func (p *Project) Changes() int64 { return p.workspace.changes.Load() }

// Touched tells the workspace that a file or a folder was created, changed or deleted. It reports whether
// Open or Index may now give something else. If the CRDs turn out to have changed, that is told later.
func (w *Workspace) Touched(path string) (matters bool) {
	w.snapshots.forget(path)
	w.pulumiFiles.forget(path)
	w.crdFiles.forget(path)
	isSettings := w.settings.forget(path)
	isSchema := w.schemas.forget(path)
	isInChart := w.outside.touched(path)
	isOfSDK := isPartOfSDK(path)
	if isOfSDK {
		w.sdks.entries.Clear()
	}
	matters = isSettings || isSchema || isInChart || isOfSDK || mattersByName(path)
	if matters {
		w.changes.Add(1)
	}
	w.searchAgain(path)
	w.seekProvidersAgain(path)
	return matters
}

// mattersByName holds for the files that change a project by coming, before they have ever been read.
func mattersByName(path string) bool {
	name := filepath.Base(path)
	isOwn := slices.Contains(OwnFiles, name)
	isPulumis := slices.Contains(pulumifile.ProjectNames, name) || isStackFile(name)
	return isOwn || isPulumis || name == ".git"
}

// searchAgain repeats the searches for CRDs that a changed path bears on.
func (w *Workspace) searchAgain(path string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for root, tree := range w.trees {
		if root != "" && walk.IsOwnIn(root, path) {
			tree.Redo()
		}
	}
	overlaps := func(named string) bool { return walk.Contains(named, path) || walk.Contains(path, named) }
	for _, found := range w.searches {
		if slices.ContainsFunc(found.paths, overlaps) {
			found.named.Redo()
		}
	}
}
