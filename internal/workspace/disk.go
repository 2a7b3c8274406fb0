package workspace

import (
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"

	"pulumi-k8s-ls/internal/lang/languages"
	"pulumi-k8s-ls/internal/walk"
)

// disk holds what has been read of the disk, each thing as it was when it was first asked for.
type disk struct {
	files   cache[string, *file]
	folders cache[string, *folder]
	trees   cache[string, *tree]
}

// cache works out the value of each key once.
type cache[K comparable, V any] struct{ values sync.Map }

func (c *cache[K, V]) get(key K, work func(K) V) V {
	stored, known := c.values.Load(key)
	if !known {
		stored, _ = c.values.LoadOrStore(key, &cached[V]{})
	}
	entry, _ := stored.(*cached[V])
	entry.once.Do(func() {
		entry.value = work(key)
		entry.ready.Store(true)
	})
	return entry.value
}

type cached[V any] struct {
	once  sync.Once
	value V
	ready atomic.Bool
}

// keepIn copies the values that are still good to another cache, and reports whether those were all.
func (c *cache[K, V]) keepIn(other *cache[K, V], isGood func(K, V) bool) (all bool) {
	all = true
	c.values.Range(func(key, stored any) bool {
		typed, _ := key.(K)
		if entry, _ := stored.(*cached[V]); entry.ready.Load() && isGood(typed, entry.value) {
			other.values.Store(key, entry)
		} else {
			all = false
		}
		return true
	})
	return all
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
		f.names, f.files[entry.Name()] = append(f.names, entry.Name()), !entry.IsDir()
	}
	return f
}

// tree is the user's own files below a root.
type tree struct {
	sources []string
	// manifests lists the other files by their names.
	manifests map[string][]string
	stamps    map[string]walk.Stamp
}

// maxListed bounds the files and folders of a tree, and maxSources its source files.
const (
	maxListed  = 200_000
	maxSources = 20_000
)

func readTree(root string) *tree {
	t, seen := &tree{manifests: map[string][]string{}, stamps: map[string]walk.Stamp{root: walk.StampOf(root)}}, 0
	walk.Tree(root, walk.Visitor{
		Stop: func() bool {
			seen++
			return seen > maxListed || len(t.sources) >= maxSources
		},
		File: func(path string) {
			for at := filepath.Dir(path); len(at) > len(root) && t.stamps[at] == (walk.Stamp{}); at = filepath.Dir(at) {
				t.stamps[at] = walk.StampOf(at)
			}
			name := filepath.Base(path)
			if languages.ByPath(path) != nil {
				t.sources = append(t.sources, path)
			}
			if slices.Contains(languages.Manifests, name) {
				t.manifests[name] = append(t.manifests[name], path)
			}
		},
	})
	return t
}

func (t *tree) isCurrent(root string, changed []string) bool {
	for path, known := range t.stamps {
		if walk.StampOf(path) != known {
			return false
		}
	}
	return !slices.ContainsFunc(changed, func(path string) bool {
		_, isInKnownFolder := t.stamps[filepath.Dir(path)]
		return walk.Contains(root, path) && !walk.IsForeign(path[len(root):]) && (!isInKnownFolder || filepath.Base(path) == ".gitignore")
	})
}

func (d *disk) file(path string) *file { return d.files.get(path, fileOnDisk) }

func (d *disk) folder(path string) *folder { return d.folders.get(path, readFolder) }

func (d *disk) tree(root string) *tree { return d.trees.get(root, readTree) }

func (d *disk) isFile(path string) bool {
	return filepath.IsAbs(path) && d.folder(filepath.Dir(path)).files[filepath.Base(path)]
}

func (d *disk) refreshed(changed []string) (fresh *disk, differs bool) {
	fresh = &disk{}
	isChanged, holdsChange := map[string]bool{}, map[string]bool{}
	for _, path := range changed {
		isChanged[path], holdsChange[filepath.Dir(path)] = true, true
	}
	filesKept := d.files.keepIn(&fresh.files, func(path string, f *file) bool { return !isChanged[path] && walk.StampOf(path) == f.stamp })
	foldersKept := d.folders.keepIn(&fresh.folders, func(path string, f *folder) bool {
		return !holdsChange[path] && walk.StampOf(path) == f.stamp
	})
	treesKept := d.trees.keepIn(&fresh.trees, func(root string, t *tree) bool { return t.isCurrent(root, changed) })
	return fresh, !filesKept || !foldersKept || !treesKept
}
