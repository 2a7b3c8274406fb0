package project

import (
	"fmt"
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

// job is slow work. With a workspace in the background mode nobody waits for it; otherwise the first caller does it.
type job[T any] struct {
	workspace *Workspace
	work      func() T
	// same, if set, keeps a result that equals the last from counting as news.
	same func(a, b T) bool

	mu                    sync.Mutex
	value                 T
	ready, running, again bool
}

// result starts the work if it has never run, and returns the last value.
func (j *job[T]) result() (T, bool) {
	j.mu.Lock()
	defer j.mu.Unlock()
	switch {
	case j.ready || j.running:
	case j.workspace.Changed == nil:
		j.value, j.ready = j.work(), true
	default:
		j.running = true
		go j.run(0)
	}
	return j.value, j.ready
}

// settle lets a burst of file changes cost one run.
const settle = 100 * time.Millisecond

// redo runs the work again in the background, if it has been asked for before. Until then the last value stands.
func (j *job[T]) redo() {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.again = j.running; j.ready && !j.running {
		j.running = true
		go j.run(settle)
	}
}

func (j *job[T]) run(delay time.Duration) {
	for again := true; again; delay = settle {
		time.Sleep(delay)
		value, ok := j.guarded()
		j.mu.Lock()
		differs := ok && (j.same == nil || !j.same(j.value, value))
		isNews := differs || !j.ready
		if j.ready = true; differs {
			j.value = value
		}
		again, j.running, j.again = j.again, j.again, false
		j.mu.Unlock()
		if isNews {
			j.workspace.Changed()
		}
	}
}

func (j *job[T]) guarded() (value T, ok bool) {
	defer func() {
		if cause := recover(); cause != nil {
			j.workspace.notice(fmt.Sprintf("internal error while reading the project: %v", cause))
		}
	}()
	return j.work(), true
}

func (w *Workspace) notice(message string) {
	if w.Notice != nil {
		w.Notice(message)
	}
}
