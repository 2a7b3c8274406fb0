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
		j.value, j.ready = j.work(), true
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
