package project

import (
	"fmt"
	"sync"
	"time"
)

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
		j.value = j.work()
		j.ready = true
	default:
		j.running = true
		go j.run(0)
	}
	return j.value, j.ready
}

// last is result without starting anything.
func (j *job[T]) last() T {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.value
}

// settle lets a burst of file changes cost one run.
const settle = 100 * time.Millisecond

// redo runs the work again in the background, if it has been asked for before. Until then the last value stands.
func (j *job[T]) redo() {
	j.mu.Lock()
	defer j.mu.Unlock()
	switch {
	case j.running:
		j.again = true
	case j.ready:
		j.running = true
		go j.run(settle)
	}
}

func (j *job[T]) run(delay time.Duration) {
	for {
		time.Sleep(delay)
		isNews, again := j.finish(j.guarded())
		if isNews {
			j.workspace.Changed()
		}
		if !again {
			return
		}
		delay = settle
	}
}

// finish keeps the value of a run that succeeded. The first run is news even if it failed, since it ends the wait.
func (j *job[T]) finish(value T, succeeded bool) (isNews, again bool) {
	j.mu.Lock()
	defer j.mu.Unlock()
	differs := succeeded && (j.same == nil || !j.same(j.value, value))
	if differs {
		j.value = value
	}
	isNews = differs || !j.ready
	j.ready = true
	j.running = j.again
	j.again = false
	return isNews, j.running
}

func (j *job[T]) guarded() (value T, ok bool) {
	defer func() {
		if cause := recover(); cause != nil {
			j.workspace.notice(fmt.Sprintf("internal error while reading the project: %v", cause))
		}
	}()
	return j.work(), true
}
