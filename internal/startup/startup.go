// Package startup puts off the first collection of garbage, so that the linked modules initialize, and a file of usual size
// is answered, without any. Importing it is enough.
//
// Go initializes packages in the order of their paths, each as soon as its imports are done. This one imports so little
// that its turn comes before that of any which needs the network packages, as the large ones do.
package startup

import (
	"runtime"
	"runtime/debug"
)

// firstPercent makes 40 MB of the 4 MB at which the runtime would first collect.
const firstPercent = 1000

func init() {
	runtime.MemProfileRate = 0 // a linked module brings the profiler, whose samples nothing here reads
	usual := debug.SetGCPercent(firstPercent)
	garbage := new(*byte) // one without pointers might share its block with something that lives on
	runtime.AddCleanup(garbage, func(percent int) { debug.SetGCPercent(percent) }, usual)
}
