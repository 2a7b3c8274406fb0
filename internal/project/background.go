package project

import (
	"fmt"
	"sync"
	"time"
)

// backgroundJob is a job that nobody waits for. Its last value stands until the workspace is told of a new one.
type backgroundJob[T any] struct {
	workspace *Workspace

	mu sync.Mutex
	task[T]
	ready, running, again bool
}

func (j *backgroundJob[T]) Result() T {
	value, _ := j.start()
	return value
}

func (j *backgroundJob[T]) IsPending() bool {
	_, ready := j.start()
	return !ready
}

func (j *backgroundJob[T]) start() (last T, ready bool) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if !j.ready && !j.running {
		j.running = true
		go j.run(0)
	}
	return j.value, j.ready
}

func (j *backgroundJob[T]) Last() T {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.value
}

// settle lets a burst of file changes cost one run.
const settle = 100 * time.Millisecond

func (j *backgroundJob[T]) Redo() {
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

func (j *backgroundJob[T]) run(delay time.Duration) {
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
func (j *backgroundJob[T]) finish(value T, succeeded bool) (isNews, again bool) {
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

func (j *backgroundJob[T]) guarded() (value T, ok bool) {
	defer func() {
		if cause := recover(); cause != nil {
			j.workspace.notice(fmt.Sprintf("internal error while reading the project: %v", cause))
		}
	}()
	return j.work(), true
}
