package project

import (
	"slices"
	"sync"

	"pulumi-k8s-ls/internal/walk"
)

// fileCache keeps what was made of each file until the file changes. Its zero value is ready.
type fileCache[T any] struct{ entries sync.Map }

type cacheEntry[T any] struct {
	stamps []walk.Stamp
	get    func() (T, error)
}

func (c *fileCache[T]) load(path string, read func(path string) (T, error)) (T, error) {
	return c.loadWith(path, nil, read)
}

// loadWith is load for what is also made of other files.
func (c *fileCache[T]) loadWith(path string, others []string, read func(path string) (T, error)) (T, error) {
	stamps := []walk.Stamp{walk.StampOf(path)}
	for _, other := range others {
		stamps = append(stamps, walk.StampOf(other))
	}
	fresh := &cacheEntry[T]{stamps, sync.OnceValues(func() (T, error) { return read(path) })}
	stored, _ := c.entries.LoadOrStore(path, fresh)
	entry, _ := stored.(*cacheEntry[T])
	if !slices.Equal(entry.stamps, fresh.stamps) {
		c.entries.Store(path, fresh)
		entry = fresh
	}
	return entry.get()
}

// stampOf is a file's stamp from when it was read. It is zero for one that has been forgotten since.
func (c *fileCache[T]) stampOf(path string) walk.Stamp {
	stored, _ := c.entries.Load(path)
	if entry, isKnown := stored.(*cacheEntry[T]); isKnown {
		return entry.stamps[0]
	}
	return walk.Stamp{}
}

// forget drops a file whose change was announced, since two quick writes may share a stamp.
func (c *fileCache[T]) forget(path string) (known bool) {
	_, known = c.entries.LoadAndDelete(path)
	return known
}
