package project

import "sync"

// job is slow work, whose result is kept. Its methods have capitals, since the linter takes those of a generic interface for unused otherwise.
type job[T any] interface {
	// Result starts the work if it has never run, and returns the last value.
	Result() T
	// Last is Result without starting anything.
	Last() T
	// IsPending reports whether Result would give a value that only holds a place.
	IsPending() bool
	// Redo has the work done again, if it has been asked for before.
	Redo()
}

// task is what a job does.
type task[T any] struct {
	work func() T
	// value stands until the work has given one.
	value T
	// same, if set, keeps a result that equals the last from counting as news.
	same func(a, b T) bool
}

func newJob[T any](w *Workspace, t task[T]) job[T] {
	if w.Changed == nil {
		return &awaitedJob[T]{task: t}
	}
	return &backgroundJob[T]{task: t, workspace: w}
}

// awaitedJob is done by its first caller.
type awaitedJob[T any] struct {
	mu sync.Mutex
	task[T]
	ready bool
}

func (j *awaitedJob[T]) Result() T {
	j.mu.Lock()
	defer j.mu.Unlock()
	if !j.ready {
		j.value = j.work()
		j.ready = true
	}
	return j.value
}

func (j *awaitedJob[T]) Last() T {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.value
}

func (*awaitedJob[T]) IsPending() bool { return false }

func (j *awaitedJob[T]) Redo() {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.ready = false
}
