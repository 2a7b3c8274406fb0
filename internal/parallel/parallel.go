// Package parallel spreads work over the cores.
package parallel

import (
	"cmp"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"
)

// Each does a number of jobs, in order, and returns the first error. A panic in another goroutine becomes one, since no
// caller could recover from it. A single job runs in the caller's goroutine.
//
// Each goroutine does many jobs, since a new one would have to grow its stack again.
func Each(count int, job func(i int) error) error {
	if count == 1 {
		return job(0)
	}
	failures := make([]error, count)
	var taken atomic.Int64
	var workers sync.WaitGroup
	for range min(count, runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			for i := int(taken.Add(1)) - 1; i < count; i = int(taken.Add(1)) - 1 {
				failures[i] = withoutPanic(job, i)
			}
		})
	}
	workers.Wait()
	return cmp.Or(failures...)
}

// Do is Each for jobs that cannot fail. One that panics does so in the caller's goroutine.
func Do(count int, job func(i int)) {
	err := Each(count, func(i int) error {
		job(i)
		return nil
	})
	if err != nil {
		panic(err)
	}
}

func withoutPanic(job func(i int) error, i int) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error: %v", cause)
		}
	}()
	return job(i)
}
