// Package parallel spreads work over the cores.
package parallel

import (
	"fmt"
	"runtime"

	"golang.org/x/sync/errgroup"
)

// Each does a number of jobs, and returns the first error. A panic in another goroutine becomes one, since no caller
// could recover from it. A single job runs in the caller's goroutine.
func Each(count int, job func(i int) error) error {
	if count == 1 {
		return job(0)
	}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range count {
		group.Go(func() (err error) {
			defer func() {
				if cause := recover(); cause != nil {
					err = fmt.Errorf("internal error: %v", cause)
				}
			}()
			return job(i)
		})
	}
	return group.Wait()
}
