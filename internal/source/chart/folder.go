package chart

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"pulumi-k8s-ls/internal/walk"
)

// maxOtherSize bounds a file that is only read in case it is a template.
const maxOtherSize = 1 << 20

// folderReader follows links, as Helm does.
type folderReader struct {
	found files
	left  int
	// isIgnored takes a name in the chart.
	isIgnored func(name string, isFolder bool) bool
}

func readFolder(root string) (files, error) {
	isIgnored := walk.IgnoredBy(root, ".helmignore")
	r := &folderReader{found: files{}, left: MaxSize}
	r.isIgnored = func(name string, isFolder bool) bool { return isIgnored(filepath.Join(root, name), isFolder) }
	return r.found, r.folder(walk.Resolved(root), "", nil)
}

// folder reads one under the name that it has in the chart. Within lists those whose links have led to it.
func (r *folderReader) folder(root, nameInChart string, within []string) error {
	isAbove := func(other string) bool { return walk.Contains(root, other) }
	if slices.ContainsFunc(within, isAbove) || len(within) > maxNesting {
		return nil
	}
	return fs.WalkDir(os.DirFS(root), ".", func(below string, entry fs.DirEntry, err error) error {
		onDisk, name := filepath.Join(root, below), path.Join(nameInChart, below)
		switch {
		case err != nil:
			return walk.Cause(err)
		case entry.IsDir() && (walk.IsForeign(below) || r.isIgnored(name, true)):
			return fs.SkipDir
		case entry.IsDir(), r.isIgnored(name, false):
			return nil
		case isOfUse(name) && walk.IsFolder(filepath.Dir(onDisk), entry): // a link to one
			return r.folder(walk.Resolved(onDisk), name, append(slices.Clip(within), filepath.Dir(onDisk)))
		}
		return r.file(onDisk, name)
	})
}

func (r *folderReader) file(onDisk, name string) error {
	limit := maxOtherSize
	if isOfUse(name) {
		limit = MaxSize
	}
	if content, err := walk.Read(onDisk, limit); err == nil { // one that cannot be read says nothing
		r.found.add(name, content)
	}
	if r.left -= len(r.found[name]); r.left < 0 {
		return walk.TooLarge(MaxSize)
	}
	return nil
}
