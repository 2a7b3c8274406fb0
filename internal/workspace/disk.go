package workspace

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"pulumi-k8s-ls/internal/lang/languages"
	"pulumi-k8s-ls/internal/walk"
)

// disk holds what has been read of the disk, each thing as it was when it was first asked for.
type disk struct {
	files   cache[string, *file]
	folders cache[string, *folder]
	trees   cache[string, *tree]
}

type folder struct {
	stamp walk.Stamp
	names []string
	files map[string]bool
}

func readFolder(path string) *folder {
	f := &folder{stamp: walk.StampOf(path), files: map[string]bool{}}
	entries, _ := os.ReadDir(path) // what cannot be listed holds no module
	for _, entry := range entries {
		f.names = append(f.names, entry.Name())
		f.files[entry.Name()] = !walk.IsFolder(path, entry)
	}
	return f
}

// tree is the user's own files below a root.
type tree struct {
	sources []string
	// manifests lists the files that describe packages, by their names.
	manifests map[string][]string
	// stamps has those of the folders that lead to a file.
	stamps map[string]walk.Stamp
	// isPartial means that a limit ended the listing.
	isPartial bool
}

// maxListed bounds the files and folders of a tree, and maxSources its source files.
const (
	maxListed  = 200_000
	maxSources = 20_000
)

var errPartialTree = fmt.Errorf("it has more than the limit of %d sources or %d files, so what the rest import and load is not seen", maxSources, maxListed)

func readTree(root string) *tree {
	t := &tree{manifests: map[string][]string{}, stamps: map[string]walk.Stamp{root: walk.StampOf(root)}}
	seen := 0
	walk.Tree(root, walk.Visitor{
		Stop: func() bool {
			seen++
			t.isPartial = seen > maxListed || len(t.sources) >= maxSources
			return t.isPartial
		},
		File: func(path string) { t.add(root, path) },
	})
	return t
}

func (t *tree) add(root, path string) {
	for folder := range walk.Upward(filepath.Dir(path)) {
		isStamped := t.stamps[folder] != walk.Stamp{}
		if isStamped || len(folder) <= len(root) {
			break
		}
		t.stamps[folder] = walk.StampOf(folder)
	}
	if languages.ByPath(path) != nil {
		t.sources = append(t.sources, path)
	}
	if name := filepath.Base(path); slices.Contains(languages.Manifests, name) {
		t.manifests[name] = append(t.manifests[name], path)
	}
}

func (t *tree) isCurrent(root string, changed []string) bool {
	for path, known := range t.stamps {
		if walk.StampOf(path) != known {
			return false
		}
	}
	return !slices.ContainsFunc(changed, func(path string) bool {
		_, isInKnownFolder := t.stamps[filepath.Dir(path)]
		escapesStamps := !isInKnownFolder || filepath.Base(path) == ".gitignore"
		return escapesStamps && walk.IsOwnIn(root, path)
	})
}

func (d *disk) file(path string) *file { return d.files.get(path, fileOnDisk) }

func (d *disk) folder(path string) *folder { return d.folders.get(path, readFolder) }

func (d *disk) tree(root string) *tree { return d.trees.get(root, readTree) }

func (d *disk) isFile(path string) bool {
	return filepath.IsAbs(path) && d.folder(filepath.Dir(path)).files[filepath.Base(path)]
}

func (d *disk) stamps() map[string]walk.Stamp {
	stamps := map[string]walk.Stamp{}
	for _, t := range d.trees.ready {
		maps.Copy(stamps, t.stamps)
	}
	for path, f := range d.folders.ready {
		stamps[path] = f.stamp
	}
	for path, f := range d.files.ready {
		stamps[path] = f.stamp
	}
	return stamps
}

func (d *disk) refreshed(changed []string) (fresh *disk, differs bool) {
	fresh = &disk{}
	isChanged, holdsChange := map[string]bool{}, map[string]bool{}
	for _, path := range changed {
		isChanged[path] = true
		holdsChange[filepath.Dir(path)] = true
	}
	filesKept := d.files.keepIn(&fresh.files, func(path string, f *file) bool {
		return !isChanged[path] && walk.StampOf(path) == f.stamp
	})
	foldersKept := d.folders.keepIn(&fresh.folders, func(path string, f *folder) bool {
		return !holdsChange[path] && walk.StampOf(path) == f.stamp
	})
	treesKept := d.trees.keepIn(&fresh.trees, func(root string, t *tree) bool { return t.isCurrent(root, changed) })
	return fresh, !filesKept || !foldersKept || !treesKept
}
