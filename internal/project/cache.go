package project

import (
	"sync"

	"pulumi-k8s-ls/internal/walk"
)

// fileCache keeps what was made of each file until the file changes. Its zero value is ready.
type fileCache[T any] struct{ entries sync.Map }

type cacheEntry[T any] struct {
	stamp walk.Stamp
	get   func() (T, error)
}

func (c *fileCache[T]) load(path string, read func(path string) (T, error)) (T, error) {
	fresh := &cacheEntry[T]{walk.StampOf(path), sync.OnceValues(func() (T, error) { return read(path) })}
	stored, _ := c.entries.LoadOrStore(path, fresh)
	entry, _ := stored.(*cacheEntry[T])
	if entry.stamp != fresh.stamp {
		c.entries.Store(path, fresh)
		entry = fresh
	}
	return entry.get()
}

// forget drops a file whose change was announced, since two quick writes may share a stamp.
func (c *fileCache[T]) forget(path string) (known bool) {
	_, known = c.entries.LoadAndDelete(path)
	return known
}
