package project

import (
	"os"
	"sync"
	"time"
)

// stamp tells one content of a file from the next.
type stamp struct {
	modified time.Time
	size     int64
}

func stampOf(path string) stamp {
	info, err := os.Stat(path)
	if err != nil {
		return stamp{}
	}
	return stamp{info.ModTime(), info.Size()}
}

// fileCache keeps what was made of each file until the file changes. Its zero value is ready.
type fileCache[T any] struct{ entries sync.Map }

type cacheEntry[T any] struct {
	stamp stamp
	get   func() (T, error)
}

func (c *fileCache[T]) load(path string, read func(path string) (T, error)) (T, error) {
	fresh := &cacheEntry[T]{stampOf(path), sync.OnceValues(func() (T, error) { return read(path) })}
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
